"""Whether and how two groups of people differ (dissertation, section 3.2.4)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from inference.arrays import Flags, Floats, Ints

RESAMPLES = 100_000
RARELY, ALMOST_ALWAYS = 0.05, 0.95  # the two ends of a symptom's proportion of cycles
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Estimate:
    """A statistic with its 95% bootstrap interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, value: float, resampled: ArrayLike) -> "Estimate":
        low, high = np.percentile(np.asarray(resampled), [2.5, 97.5])
        return cls(float(value), float(low), float(high))

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f}, {self.high:.3f})"


@dataclass(frozen=True)
class KolmogorovSmirnov:
    distance: Estimate  # the largest gap between the two cumulative distributions
    p_value: float


@dataclass(frozen=True)
class Contrast:
    """How much more often something holds in the first group than in the second."""

    shares: tuple[float, float]
    odds_ratio: Estimate
    share_ratio: Estimate  # what Tables A.11 and A.12 print as an odds ratio


def kolmogorov_smirnov(
    first: ArrayLike, second: ArrayLike, rng: np.random.Generator, resamples: int = RESAMPLES
) -> KolmogorovSmirnov:
    """The two-sample test. Ties, which whole days are full of, make its p-value cautious."""
    from scipy.stats import ks_2samp

    samples = np.asarray(first), np.asarray(second)
    values = np.union1d(*samples)
    counts = [np.bincount(values.searchsorted(each), minlength=len(values)) for each in samples]

    def resampled(count: Ints, times: int) -> Floats:
        # Drawing counts of the distinct values is the same bootstrap, at any sample size.
        total = int(count.sum())
        return np.cumsum(rng.multinomial(total, count / total, size=times) / total, axis=1)

    batch = max(1, _CELLS_AT_ONCE // len(values))
    distances = [
        np.abs(resampled(counts[0], times) - resampled(counts[1], times)).max(axis=1)
        for times in np.diff([*range(0, resamples, batch), resamples])
    ]
    test = ks_2samp(*samples, method="asymp")
    return KolmogorovSmirnov(
        Estimate.of(test.statistic, np.concatenate(distances)), float(test.pvalue)
    )


def contrast(
    first: Flags,
    second: Flags,
    rng: np.random.Generator,
    resamples: int = RESAMPLES,
) -> Contrast:
    """Compares two groups on a yes or no for each person.

    Half a person is added to each answer (Haldane and Anscombe), so that a small group in
    which nobody says yes still gives a finite ratio. Its resamples use that share too, or
    they would all agree and claim certainty.
    """
    smoothed = []  # for each group: its own share, then those of its resamples
    for group in first, second:
        share = (group.sum() + 0.5) / (len(group) + 1)
        drawn = (rng.binomial(len(group), share, resamples) + 0.5) / (len(group) + 1)
        smoothed.append(np.append(share, drawn))
    shares = smoothed[0] / smoothed[1]
    odds = shares * (1 - smoothed[1]) / (1 - smoothed[0])
    return Contrast(
        (float(first.mean()), float(second.mean())),
        Estimate.of(odds[0], odds[1:]),
        Estimate.of(shares[0], shares[1:]),
    )
