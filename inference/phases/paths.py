"""Exact inference over the ways that a cycle can run.

Phases only move forward, so a whole history is fixed by where its boundaries fall. Such a path
puts each day in one stage, and there are few enough paths to weigh every one, at any time order.
"""

from functools import cache

import numpy as np

from inference.arrays import Floats, Ints


class Paths:
    def __init__(self, stages: Ints) -> None:
        """`stages` is (paths, days): the stage of each day on each path, counted from 0."""
        self.stages = stages
        self._one_hot = np.eye(stages.max() + 1)[stages].reshape(len(stages), -1)

    def total(self, daily: Floats) -> Floats:
        """(..., days, stages) to (..., paths): sums finite terms, such as log likelihoods."""
        totals = daily.reshape(-1, self._one_hot.shape[1]) @ self._one_hot.T
        return totals.reshape(*daily.shape[:-2], len(self.stages))

    def occupancy(self, chances: Floats) -> Floats:
        """(..., paths) to (..., days, stages): p(stage on each day), from p(path)."""
        return (chances @ self._one_hot).reshape(*chances.shape[:-1], self.stages.shape[1], -1)


@cache
def around(days: int, first: int, last: int) -> Paths:
    """A path per day of ovulation. Its stages are the days since, held within `first`..`last`."""
    since = np.arange(days) - np.arange(days)[:, None]
    return Paths(since.clip(first, last) - first)
