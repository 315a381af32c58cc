"""A distribution over days, put as a date and a window."""

import numpy as np
from numpy.typing import NDArray

COVERAGE = 0.8


def median(chances: NDArray[np.float64]) -> int:
    """The index of the median of `chances` (days,)."""
    return int(np.searchsorted(np.cumsum(chances), chances.sum() / 2))


def window(chances: NDArray[np.float64]) -> tuple[int, int]:
    """The first and last index of the shortest run of days that holds about 80%.

    Days are whole, so a run that must reach 80% holds more on average. This one may stop a day
    short, if that is nearer.
    """
    before = np.concatenate([[0], np.cumsum(chances)]) / chances.sum()
    stops = np.searchsorted(before, before + COVERAGE)
    enough = int((stops - np.arange(len(before)))[stops < len(before)].min())
    runs = []
    for days in {max(enough - 1, 1), enough}:
        held = before[days:] - before[:-days]
        first = int(held.argmax())
        runs.append((held[first] <= 0.5, abs(held[first] - COVERAGE), first, first + days - 1))
    return min(runs)[2:]
