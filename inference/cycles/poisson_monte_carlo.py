"""Chapter 4's own estimator, which samples the prior: the slow twin that checks the grid.

It follows the paper's equations one by one and shares no arithmetic with the grid.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp, softmax
from scipy.stats import poisson

from inference.arrays import Floats
from inference.cycles.poisson import MOST_SKIPS, Population
from inference.cycles.variability import Lengths


@dataclass(frozen=True)
class Draws:
    """Samples of one person's parameters from the population."""

    means: Floats  # (samples, skips): rate × (s + 1), in days
    skip_chances: Floats  # (samples, skips): p(s | skip rate)


def draw(
    population: Population,
    rng: np.random.Generator,
    samples: int = 1000,
    most_skips: int = MOST_SKIPS,
) -> Draws:
    """The paper's M samples, with up to S skips."""
    rates = rng.gamma(population.kappa, 1 / population.gamma, (samples, 1))
    skips = np.arange(most_skips + 1)
    weights = rng.beta(population.alpha, population.beta, (samples, 1)) ** skips
    return Draws(rates * (skips + 1), weights / weights.sum(axis=1, keepdims=True))


def log_likelihood(draws: Draws, lengths: Lengths) -> float:
    """log p(lengths), equation 4.5."""
    return float(logsumexp(_log_likelihoods(draws, lengths)) - np.log(len(draws.means)))


def predict(
    draws: Draws, lengths: Lengths, horizon: int, current_day: int = 0, *, skips: bool = True
) -> Floats:
    """(skips, horizon + 1): p(s, next length | lengths, length > current day), 4.12 and 4.19."""
    weights = softmax(_log_likelihoods(draws, lengths))[:, None]
    weights = weights * draws.skip_chances if skips else weights
    means = draws.means[:, : weights.shape[1]]
    joint = np.zeros((weights.shape[1], horizon + 1))
    for length in range(current_day + 1, horizon + 1):
        joint[:, length] = (weights * poisson.pmf(length, means)).sum(axis=0)
    return joint / float(joint.sum())


def _log_likelihoods(draws: Draws, lengths: Lengths) -> Floats:
    """(samples,): log p(lengths | rate, skip rate), equation 4.6."""
    total = np.zeros(len(draws.means))
    for length in lengths:
        total += logsumexp(poisson.logpmf(length, draws.means), b=draws.skip_chances, axis=1)
    return total
