"""From chances by day to dates."""

import datetime as dt

import numpy as np

from inference.cycles.grid import Floats
from inference.cycles.summary import median, window
from tracker.forecast.result import Timing

NEGLIGIBLE = 1e-9


def timing(first: dt.date, chances: Floats) -> Timing:
    """When an event falls, from its relative chances on each day from `first`."""
    chances = chances / chances.sum()
    chances = chances[: np.flatnonzero(chances > NEGLIGIBLE)[-1] + 1]
    date, opens, closes = (first + dt.timedelta(day) for day in (median(chances), *window(chances)))
    return Timing(first, chances, date, (opens, closes))
