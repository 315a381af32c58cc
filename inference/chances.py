"""Arithmetic on chances and their logs. SciPy has some of it, but is too slow to import."""

import numpy as np

from inference.arrays import Floats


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
