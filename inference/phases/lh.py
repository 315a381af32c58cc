"""LH tests: a surge of a few days that begins about a day before ovulation, and strays.

A stray run before the real surge is a surge that failed, so of two surges the second is favoured.
The figures here are set, not fitted: no open charts of LH tests are known.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from inference.arrays import Flags, Floats
from inference.phases.paths import Paths, around

DAYS_TO_OVULATION = {-1: 0.02, 0: 0.16, 1: 0.6, 2: 0.18, 3: 0.04}  # from the surge's first day
SURGE_DAYS = np.array([0.08, 0.42, 0.32, 0.13, 0.05])  # p(0, 1, ... days); 0 slips between tests
SENSITIVITY = 0.95
GOES_ON = np.array([0.4, SENSITIVITY, 0.1])  # after a positive: before, in and after the surge
UNLOGGED_IN_SURGE = 0.05  # before her last positive test, for someone who logs no negative ones
# A failed surge puts ovulation off, which the calendar cannot know, so a later run must win easily.
LATE_SHARE = 0.005  # strays after the surge, against those before it
PRIOR_TESTS = 40  # what the population's rates of strays count for


@dataclass(frozen=True)
class Strays:
    """The chance that a test begins a run of positives that is not the surge."""

    before: float = 0.003
    after: float = before * LATE_SHARE


def log_ratios(lh: Floats, strays: Strays) -> Floats:
    """(..., days): log p(tests | ovulation that day) / p(tests | no surge)."""
    by_stage = np.array([strays.before, SENSITIVITY, strays.after])
    positive = np.where(_follows_positive(lh)[..., None], GOES_ON, by_stage)
    daily = np.log(np.where(lh[..., None] == 1, positive, 1 - positive))
    daily[np.isnan(lh)] = 0
    daily[_presumed_negative(lh), 1] = np.log(UNLOGGED_IN_SURGE)
    surges, given_ovulation = _surges(lh.shape[-1])
    return np.log(np.exp(surges.total(daily - daily[..., :1])) @ given_ovulation)


def learn(lh: Floats, ovulation: Floats) -> Strays:
    """Her rates of strays from (cycles, days) tests and p(ovulation that day), short by p(none)."""
    since = around(lh.shape[1], -4, 3).occupancy(ovulation)
    fresh = ~_follows_positive(lh)
    tested = fresh & (~np.isnan(lh) | _presumed_negative(lh))

    def rate(prior: float, days: Floats) -> float:
        begun = (days * (fresh & (lh == 1))).sum()
        return float((prior * PRIOR_TESTS + begun) / (PRIOR_TESTS + (days * tested).sum()))

    before = rate(Strays.before, 1 - since[..., 1:].sum(-1))
    return Strays(before, rate(min(before, Strays.before) * LATE_SHARE, since[..., -1]))


def _follows_positive(lh: Floats) -> Flags:
    follows = np.zeros(lh.shape, dtype=bool)
    follows[..., 1:] = lh[..., :-1] == 1
    return follows


def _presumed_negative(lh: Floats) -> Flags:
    positive_to_come = np.logical_or.accumulate(lh[..., ::-1] == 1, -1)[..., ::-1]
    presumed: Flags = np.isnan(lh) & positive_to_come & ~(lh == 0).any(-1, keepdims=True)
    return presumed


@cache
def _surges(days: int) -> tuple[Paths, Floats]:
    """A path per surge, through before, during and after; and p(surge | ovulation day)."""
    onsets = np.arange(-max(DAYS_TO_OVULATION), days - min(DAYS_TO_OVULATION))
    onset, lasts = (grid.ravel() for grid in np.meshgrid(onsets, np.arange(len(SURGE_DAYS))))
    since = np.arange(days) - onset[:, None]
    stages = (since >= 0).astype(np.int64) + (since >= lasts[:, None])
    waits = sum(chance * (since == wait) for wait, chance in DAYS_TO_OVULATION.items())
    return Paths(stages), waits * SURGE_DAYS[lasts, None]
