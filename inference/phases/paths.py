"""Exact inference over the ways that a cycle can run.

Phases only move forward, so a whole history is fixed by where its boundaries fall. Such a path
puts each day in one stage, and there are few enough paths to weigh every one, at any time order.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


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


def normalised(weights: Floats, axis: int | tuple[int, ...] | None = None) -> Floats:
    total: Floats = weights.sum(axis, keepdims=True)
    return weights / np.where(total > 0, total, 1)


def scaled_exp(logs: Floats, axis: int | tuple[int, ...] | None = None) -> tuple[Floats, Floats]:
    """exp(logs) over its largest value, and the log of that value with `axis` kept."""
    top = np.nan_to_num(logs.max(axis, keepdims=True), neginf=0)
    return np.exp(logs - top), top


def safe_log(weights: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(weights)


def quantile(chances: Floats, share: float) -> int:
    """The first index by which `share` of the total has been reached."""
    return int(np.searchsorted(chances.cumsum(), share * chances.sum()))


def variation(first: Floats, second: Floats) -> Floats:
    """The total variation between distributions along the last axis, from 0 to 1."""
    distance: Floats = np.abs(first - second).sum(-1) / 2
    return distance
