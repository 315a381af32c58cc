"""What her finished cycles say of her next one."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Literal

import numpy as np

from inference.cycles import personal
from inference.cycles.grid import (
    LONGEST,
    Floats,
    Grid,
    Step,
    doubled_chances,
    next_length,
    renewed,
    updated,
)
from inference.cycles.running import evidence_ratios, hidden_starts
from inference.cycles.summary import median
from tracker.cycles import Cycle
from tracker.forecast.evidence import unlogged_evidence
from tracker.forecast.result import Considered, Doubt
from tracker.log import Log
from tracker.periods import SHORTEST_CYCLE
from tracker.spans import SpanKind

Model = Literal["personal", "poisson"]

REMEMBERED = 36  # cycles; older ones no longer move the forecast
# The chance that her cycles have changed, for each of the first cycles after a disturbance.
SETTLING = (0.7, 0.35, 0.15)
PERIMENOPAUSE = 0.2  # the same, for every cycle
AFTER_A_GAP = 0.3
MOST_DATES = 3  # a cycle that hides more periods than this gets no guess at their dates


@dataclass(frozen=True)
class Moment:
    """What was believed on a cycle's first day, and what the cycle then showed."""

    cycle: Cycle
    grid: Grid
    belief: Floats  # (rates, shapes)
    step: Step
    widened_by: SpanKind | None


def _grid(log: Log, date: dt.date, model: Model) -> Grid:
    if model == "poisson":
        grid: Grid = import_module("inference.cycles.poisson").grid()
        return grid
    born = log.settings.birth_year
    return personal.grid(date.year - born if born else None, log.settings.long_cycles)


def moments(log: Log, cycles: Sequence[Cycle], today: dt.date, model: Model) -> Iterator[Moment]:
    """Walks through consecutive cycles, learning from each."""
    belief = None
    unsettled_by: SpanKind | None = None
    settling: list[float] = []
    after_gap = False
    for cycle in cycles:
        grid = _grid(log, cycle.start, model)
        restart, fresh, widened_by = grid.restart, grid.prior.sum(axis=0), None
        if cycle.left_out not in (None, "marked", "hides_period"):
            unsettled_by = cycle.left_out
            # A break from tracking leaves her cycles as they were, but for the time that passed.
            settling = [AFTER_A_GAP] if unsettled_by == "break" else [SETTLING[0], *SETTLING]
        if model == "personal":
            if settling:
                restart, fresh, widened_by = (
                    settling.pop(0),
                    personal.bundled().unsettled,
                    unsettled_by,
                )
            elif log.span_on(cycle.end or today, "perimenopause"):
                restart, fresh, widened_by = (
                    PERIMENOPAUSE,
                    personal.bundled().unsettled,
                    "perimenopause",
                )
            elif after_gap:
                restart = AFTER_A_GAP
        belief = renewed(grid.prior if belief is None else belief, restart, fresh)
        step = Step(_totals(log, cycle, grid, belief), restart, fresh)
        yield Moment(cycle, grid, belief, step, widened_by)
        belief = updated(grid, belief, step.totals)
        after_gap = (cycle.length or 0) > LONGEST


def _totals(log: Log, cycle: Cycle, grid: Grid, belief: Floats) -> Floats | None:
    """(skips, shapes): p(the cycle's length, its days and her answers | s, shape)."""
    length = cycle.length or 0
    if cycle.left_out not in (None, "hides_period") or not SHORTEST_CYCLE <= length <= LONGEST:
        return None
    totals = grid.totals(length)
    if cycle.confirmed or length < 2 * SHORTEST_CYCLE + 5:
        return None if cycle.excluded else totals[:1]
    evidence = unlogged_evidence(log, cycle.start, cycle.start, length)
    ratios = evidence_ratios(next_length(grid, belief), evidence, len(totals) - 1)
    ratios[0] = not cycle.excluded
    return totals * ratios[:, None]


def looking_back(
    log: Log, history: Sequence[Moment]
) -> tuple[tuple[Considered, ...], tuple[Doubt, ...]]:
    """Her finished cycles, and the doubtful among them, newest first."""
    grid = history[-1].grid
    joints = doubled_chances(grid, [m.belief for m in history], [m.step for m in history])
    considered, doubts = [], []
    for moment, joint in zip(history[-2::-1], joints[-2::-1], strict=True):
        cycle, length = moment.cycle, moment.cycle.length or 0
        skips = joint.sum(axis=1)
        is_gap = length > LONGEST and cycle.counts and not cycle.confirmed
        considered.append(Considered(cycle, 1.0 if is_gap else float(skips[1:].sum())))
        if considered[-1].looks_doubled and cycle.counts:
            dates = () if is_gap else _likely_starts(log, moment, joint)
            doubts.append(Doubt(cycle.start, length, considered[-1].doubled, dates))
    return tuple(considered), tuple(doubts)


def _likely_starts(log: Log, moment: Moment, joint: Floats) -> tuple[dt.date, ...]:
    start, length = moment.cycle.start, moment.cycle.length or 0
    skips = 1 + int(np.argmax(joint[1:].sum(axis=1)))
    if skips > MOST_DATES:
        return ()
    evidence = unlogged_evidence(log, start, start, length)
    starts = hidden_starts(joint[skips] / joint[skips].sum() @ moment.grid.lengths, evidence, skips)
    return tuple(start + dt.timedelta(median(chances)) for chances in starts)
