"""From chances by day to dates."""

import datetime as dt

import numpy as np

from inference.arrays import Floats
from inference.cycles.summary import median, window
from tracker.forecast.result import Timing

NEGLIGIBLE = 1e-9


def timing(first: dt.date, chances: Floats, elapsed: int = 0) -> Timing:
    """When an event falls, from its relative chances on each day from `first`.

    That day is `elapsed` days into the cycle.
    """
    chances = chances / chances.sum()
    chances = chances[: np.flatnonzero(chances > NEGLIGIBLE)[-1] + 1]
    days = median(chances), *window(chances, elapsed)
    date, opens, closes = (first + dt.timedelta(day) for day in days)
    return Timing(first, chances, date, (opens, closes))
