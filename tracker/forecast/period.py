"""The forecast: her finished cycles, then the running one, then what to tell her."""

import datetime as dt
from collections.abc import Sequence
from typing import Literal

import numpy as np

from inference.cycles.evidence import ASK_ABOVE, LOGGED_LATE, STARTS_AFTER_NONE
from inference.cycles.grid import LONGEST, Floats
from inference.cycles.running import later_starts, pooled, running
from inference.cycles.summary import median
from tracker.answers import MISSED_PERIOD, NO, YES, Answer
from tracker.cycles import cycles_of
from tracker.forecast.bleeding import bleeding_chances, her_period_length
from tracker.forecast.evidence import unlogged_evidence
from tracker.forecast.fertility.running import Signs
from tracker.forecast.history import REMEMBERED, Model, looking_back, moments
from tracker.forecast.paused import counted_from, interruptions, paused
from tracker.forecast.questions import uncertain_bleed
from tracker.forecast.record import past_forecasts
from tracker.forecast.result import Forecast, Timing
from tracker.forecast.timing import timing
from tracker.log import Log

__all__ = ["forecast", "past_forecasts"]

LATER_PERIODS = 5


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
    since = counted_from(log, cycle)
    first = timing(since, lengths)

    # A cycle that has run for over a year is taken to have run for one.
    origin = max(since, today - dt.timedelta(LONGEST))
    elapsed = max((today - origin).days, 0)
    answers = log.answers_to(MISSED_PERIOD, cycle.start)
    evidence = LOGGED_LATE * unlogged_evidence(log, cycle.start, origin, elapsed)
    admitted = [(a.on - origin).days for a in answers if a.choice == YES and a.on > origin]
    by_calendar = running(belief, evidence, admitted)
    if log.day(today).flow == "none":
        by_calendar[:, elapsed] *= STARTS_AFTER_NONE
        by_calendar /= by_calendar.sum()
    signs = Signs(log, cycles, origin, today, lengths, evidence)
    table = signs.weigh(by_calendar)

    skips = table.sum(axis=1)
    known = int(np.flatnonzero(skips)[0])  # unlogged periods that she has told of
    spans = interruptions(log, cycle)
    alert = None if spans else _alert(skips, known, first, answers, today)
    assumed = table.copy()
    if alert == "missed_log":
        assumed[: known + 1] = 0
    elif not any(span.kind == "break" for span in spans):
        assumed[known + 1 :] = 0
    assumes_unlogged = bool(assumed[1:].sum() > assumed[0].sum())

    ahead = assumed[:, elapsed:].sum(axis=0) / assumed.sum()
    later = later_starts(belief, ahead, None if assumes_unlogged else elapsed, LATER_PERIODS)
    periods = [timing(max(today, origin), chances) for chances in (ahead, *later)]
    period_days = her_period_length(cycles, today)
    considered, doubts = looking_back(log, history)
    return Forecast(
        "forecast",
        today,
        cycle.start,
        next_period=periods[0],
        later_periods=tuple(periods[1:]),
        bleeding=bleeding_chances(log, cycle, today, periods, period_days),
        first_window=first.window,
        alert=alert,
        missed_log_probability=min(float(skips[1:].sum()), 1.0),
        missed_start=timing(origin, signs.began(assumed)).date if alert == "missed_log" else None,
        doubts=doubts,
        considered=considered,
        usual_length=median(lengths),
        usual_period_days=median(period_days),
        widened_by=history[-1].widened_by,
        counted_from=since,
        assumes_unlogged=assumes_unlogged,
        uncertain_bleed=uncertain_bleed(log, today),
        fertility=signs.fertility(assumed, by_calendar),
    )


def _alert(
    skips: Floats, known: int, first: Timing, answers: Sequence[Answer], today: dt.date
) -> Literal["missed_log", "late"] | None:
    """`first` is the forecast as on the cycle's first day."""
    # Once she has answered, only the period after that one is worth asking about.
    usual = first.date - first.first
    denied = any(answer.choice == NO and today - answer.on < usual for answer in answers)
    if skips[known + 1 :].sum() > ASK_ABOVE and today > first.date and not denied:
        return "missed_log"
    return "late" if today > first.window[1] and not known else None
