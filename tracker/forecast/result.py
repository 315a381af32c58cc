"""What a forecast says."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tracker.spans import Span


@dataclass(frozen=True)
class Daily:
    """A chance for each of a run of days."""

    first: dt.date
    chances: NDArray[np.float64]  # (days,)

    def on(self, date: dt.date) -> float:
        offset = (date - self.first).days
        return float(self.chances[offset]) if 0 <= offset < len(self.chances) else 0.0


@dataclass(frozen=True)
class Timing(Daily):
    """When one event falls. Its chances add up to 1."""

    date: dt.date  # the median
    window: tuple[dt.date, dt.date]  # a short run that holds about 80%, both ends included


@dataclass(frozen=True)
class Doubt:
    """A finished cycle that looks as if it hides a period, and that she has not spoken of."""

    start: dt.date
    length: int
    probability: float
    likely_starts: tuple[dt.date, ...]


@dataclass(frozen=True)
class Forecast:
    status: Literal["forecast", "no_history", "paused"]
    today: dt.date
    cycle_start: dt.date | None = None  # the first day of the last logged period
    paused_by: Span | None = None  # None while paused: a positive pregnancy test
    next_period: Timing | None = None
    later_periods: tuple[Timing, ...] = ()  # the five after the next
    bleeding: Daily | None = None  # the chance of bleeding, from today on
    first_window: tuple[dt.date, dt.date] | None = None  # as forecast on the cycle's first day
    alert: Literal["missed_log", "late"] | None = None
    missed_log_probability: float | None = None
    missed_start: dt.date | None = None  # when an unlogged period most likely began
    doubts: tuple[Doubt, ...] = ()  # newest first
