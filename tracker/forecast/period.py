"""The forecast: her finished cycles, then the running one, then what to tell her."""

import datetime as dt
from collections.abc import Sequence
from typing import Literal

import numpy as np

from inference.cycles.grid import LONGEST, Floats
from inference.cycles.period_lengths import period_length, still_bleeding
from inference.cycles.running import later_starts, pooled, running
from inference.cycles.summary import median
from tracker.answers import MISSED_PERIOD, NO, YES
from tracker.cycles import Cycle, cycles_of
from tracker.forecast.evidence import unlogged_evidence
from tracker.forecast.history import REMEMBERED, Model, looking_back, moments
from tracker.forecast.paused import counted_from, interruptions, paused
from tracker.forecast.questions import uncertain_bleed
from tracker.forecast.record import past_forecasts
from tracker.forecast.result import Daily, Forecast, Timing
from tracker.forecast.timing import timing
from tracker.log import Log
from tracker.periods import MOST_DRY_DAYS

__all__ = ["forecast", "past_forecasts"]

LATER_PERIODS = 5
ASK_ABOVE = 0.5  # the chance of an unlogged period at which she is asked
STARTS_AFTER_NONE = 0.3  # a period may still start today after she has logged "none"
RECENT_PERIODS = 12


def forecast(log: Log, today: dt.date, model: Model = "personal") -> Forecast:
    """The forecast from the entries up to `today`."""
    log = log.until(today)
    cycles = cycles_of(log)
    if pause := paused(log, cycles, today):
        return pause
    if not cycles:
        return Forecast("no_history", today)

    cycle = cycles[-1]
    history = list(moments(log, cycles[-REMEMBERED - 1 :], today, model))
    belief = pooled(history[-1].grid, history[-1].belief)
    lengths = belief.weights @ belief.lengths
    usual = median(lengths)
    since = counted_from(log, cycle)
    first_window = timing(since, lengths).window

    # A cycle that has run for over a year is taken to have run for one.
    origin = max(since, today - dt.timedelta(LONGEST))
    elapsed = max((today - origin).days, 0)
    answers = log.answers_to(MISSED_PERIOD, cycle.start)
    admitted = [(a.on - origin).days for a in answers if a.choice == YES and a.on > origin]
    now = running(belief, unlogged_evidence(log, cycle.start, origin, elapsed), admitted)
    table = now.table
    if log.day(today).flow == "none":
        table[:, elapsed] *= STARTS_AFTER_NONE
        table /= table.sum()

    skips = table.sum(axis=1)
    known = int(np.flatnonzero(skips)[0])
    spans = interruptions(log, cycle)
    alert: Literal["missed_log", "late"] | None = None
    if not spans and today > first_window[1]:
        denied = any(a.choice == NO and (today - a.on).days < usual for a in answers)
        if skips[known + 1 :].sum() > ASK_ABOVE and not denied:
            alert = "missed_log"
        elif not known:
            alert = "late"

    assumed = table.copy()
    if alert == "missed_log":
        assumed[: known + 1] = 0
    elif not any(span.kind == "break" for span in spans):
        assumed[known + 1 :] = 0
    assumes_unlogged = bool(assumed[1:].sum() > assumed[0].sum())
    ahead = assumed[:, elapsed:].sum(axis=0) / assumed.sum()
    first = max(today, origin)
    later = later_starts(belief, ahead, None if assumes_unlogged else elapsed, LATER_PERIODS)
    periods = [timing(first, chances) for chances in (ahead, *later)]

    hidden = now.starts[known + 1 :].sum(axis=0)
    period_days = _period_length(cycles, today)
    considered, doubts = looking_back(log, history)
    return Forecast(
        "forecast",
        today,
        cycle.start,
        next_period=periods[0],
        later_periods=tuple(periods[1:]),
        bleeding=_bleeding(log, cycle, today, periods, period_days),
        first_window=first_window,
        alert=alert,
        missed_log_probability=min(float(skips[1:].sum()), 1.0),
        missed_start=origin + dt.timedelta(median(hidden)) if alert == "missed_log" else None,
        doubts=doubts,
        considered=considered,
        usual_length=usual,
        usual_period_days=median(period_days),
        widened_by=history[-1].widened_by,
        counted_from=since,
        assumes_unlogged=assumes_unlogged,
        uncertain_bleed=uncertain_bleed(log, today),
    )


def _period_length(cycles: Sequence[Cycle], today: dt.date) -> Floats:
    return period_length(
        [
            cycle.period_days
            for cycle in cycles[-RECENT_PERIODS:]
            if cycle.period_known
            and cycle.left_out in (None, "hides_period")
            and (today - cycle.period_end).days > MOST_DRY_DAYS
        ]
    )


def _bleeding(
    log: Log, cycle: Cycle, today: dt.date, periods: Sequence[Timing], period_days: Floats
) -> Daily:
    """The chance of bleeding on each day, up to where a seventh period would begin to matter."""
    chances = np.zeros((periods[-1].window[1] - today).days + median(period_days) + 1)

    def add(offset: int, values: Floats) -> None:
        part = values[: max(len(chances) - offset, 0)]
        chances[offset : offset + len(part)] += part

    for period in periods:
        add((period.first - today).days, np.convolve(period.chances, still_bleeding(period_days)))
    since_end = (cycle.period_end + dt.timedelta(day) for day in range(1, MOST_DRY_DAYS + 2))
    if not any(log.day(date).flow in ("none", "spotting") for date in since_end):
        add(0, still_bleeding(period_days, cycle.period_days)[(today - cycle.start).days :])
    if log.day(today).flow is not None:
        chances[0] = log.day(today).has_flow
    return Daily(today, np.minimum(chances, 1))
