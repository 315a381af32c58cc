"""How good a chance was of something that did or did not happen."""

import numpy as np
from scipy.stats import rankdata

from inference.arrays import Array


def auc(happened: Array, chances: Array) -> float:
    """The chance that a day with it outranks a day without; NaN unless there are both."""
    happened = happened.ravel()
    with_it, without = int(happened.sum()), int((~happened).sum())
    if not with_it or not without:
        return np.nan
    ranks = rankdata(chances.ravel())
    return float((ranks[happened].sum() / with_it - (with_it + 1) / 2) / without)


def log_loss(happened: Array, chances: Array) -> float:
    return float(-np.log(np.where(happened, chances, 1 - chances)).mean())
