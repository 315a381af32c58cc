"""Cervical mucus: the chance of each kind by the days since ovulation."""

from functools import cache

import numpy as np

from inference.arrays import Floats
from inference.chances import normalised
from inference.phases.chart import MUCUS_KINDS
from inference.phases.paths import around

FIRST, LAST = -9, 4  # days since ovulation; those further out share the nearest stage
WEIGHT = 0.6  # one day's mucus is much like the last, so each counts for less than a full day
SLIP = 1.0  # days; the spread of a whole cycle's mucus about its usual timing
UNRELATED = 0.05  # the chance that a cycle's mucus says nothing of its ovulation
PRIOR_DAYS = 10  # what the population counts for at each stage


def log_ratios(mucus: Floats, table: Floats) -> Floats:
    """(..., days): log p(mucus | ovulation that day) / p(mucus | ovulation is far off).

    `table` is (stages, kinds): p(kind | stage).
    """
    daily = _one_hot(mucus) @ np.log(table / table[0]).T
    ratios = WEIGHT * around(mucus.shape[-1], FIRST, LAST).total(daily)
    return np.log((1 - UNRELATED) * np.exp(ratios) @ _slips(mucus.shape[-1]) + UNRELATED)


def learn(mucus: Floats, ovulation: Floats, anyone: Floats) -> Floats:
    """Her own table, from (cycles, days) entries and p(ovulation that day)."""
    stages = around(mucus.shape[1], FIRST, LAST).occupancy(ovulation)
    counts = np.tensordot(stages, _one_hot(mucus), ((0, 1), (0, 1)))
    return normalised(counts + PRIOR_DAYS * anyone, 1)


@cache
def _slips(days: int) -> Floats:
    """(days, days): p(the day that the mucus is timed from | the day of ovulation)."""
    apart = np.arange(days) - np.arange(days)[:, None]
    return normalised(np.exp(-((apart / SLIP) ** 2) / 2), 0)


def _one_hot(mucus: Floats) -> Floats:
    return np.where(mucus[..., None] == np.arange(MUCUS_KINDS), 1.0, 0.0)
