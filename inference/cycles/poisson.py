"""The model of dissertation chapter 4, integrated on a grid.

Each person has a mean cycle length (her rate) from a Gamma, and a chance of not logging a
period (her skip rate) from a Beta. A logged cycle hides s periods, with s truncated geometric,
and its length is Poisson((s + 1) × rate). Functions that take `Array` run on NumPy or torch.
"""

import math
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import numpy as np
from array_api_compat import array_namespace
from numpy.typing import NDArray

from inference.errors import InputError
from inference.parameters import read_parameters

Array = Any
MOST_SKIPS = 100  # the paper's S
_PRIOR_REACH = 8  # standard deviations either side of the mean that the rates cover
_SPACING = 1.15  # between rates, in posterior standard deviations: an error of about 1e-6


@dataclass(frozen=True)
class Population:
    """The four hyperparameters: rate ~ Gamma(kappa, gamma) and skip rate ~ Beta(alpha, beta)."""

    kappa: float
    gamma: float  # per day
    alpha: float
    beta: float

    def __post_init__(self) -> None:
        for field in fields(self):
            if not 0 < getattr(self, field.name) < math.inf:
                raise InputError(f"{field.name} must be a positive number.")

    @property
    def mean_rate(self) -> float:
        return self.kappa / self.gamma

    @property
    def mean_skip_rate(self) -> float:
        return self.alpha / (self.alpha + self.beta)


PAPER_START = Population(kappa=180, gamma=6, alpha=2, beta=20)  # Appendix B.1.2; not a fit


@dataclass(frozen=True)
class Simulation:
    rates: NDArray[np.float64]  # (people,) days
    skip_rates: NDArray[np.float64]  # (people,)
    skips: NDArray[np.int64]  # (people, cycles): periods hidden in each logged cycle
    lengths: NDArray[np.int64]  # (people, cycles) days


@cache
def bundled() -> Population:
    return read_parameters("poisson", Population)


def simulate(
    population: Population, people: int, cycles: int, rng: np.random.Generator
) -> Simulation:
    """Draws a cohort by the generative process of section 4.2.3."""
    rates = rng.gamma(population.kappa, 1 / population.gamma, people)
    skip_rates = rng.beta(population.alpha, population.beta, people)
    chances = np.clip(skip_rates, 1e-300, 1 - 1e-12)[:, None]
    # A geometric has no memory, so wrapping it round truncates it exactly.
    skips = (rng.geometric(1 - chances, (people, cycles)) - 1) % (MOST_SKIPS + 1)
    lengths = np.maximum(rng.poisson(rates[:, None] * (skips + 1)), 1)
    return Simulation(rates, skip_rates, skips, lengths)


def rate_points(population: Population, cycles: int, fineness: int = 1) -> NDArray[np.float64]:
    """(rates,) in days, close enough to resolve her rate after that many cycles.

    They are evenly spaced in the square root, in which the posterior is nearly normal with
    the same spread, 1 / (2 sqrt(gamma + cycles)), wherever it lies.
    """
    centre, reach = math.sqrt(population.mean_rate), _PRIOR_REACH / math.sqrt(4 * population.gamma)
    step = _SPACING / math.sqrt(4 * (population.gamma + cycles)) / fineness
    return np.arange(max(centre - reach, step / 2), centre + reach, step) ** 2


def rate_log_prior(rates: Array, kappa: Array, gamma: Array) -> Array:
    """(rates,): log p(rate) of equation 4.3, for points evenly spaced in the square root."""
    xp = array_namespace(rates)
    density = (kappa - 0.5) * xp.log(rates) - gamma * rates
    density = density - xp.max(density)
    return density - xp.log(xp.sum(xp.exp(density)))


def skip_point_count(cycles: int) -> int:
    """How many skip rates it takes to resolve hers after that many cycles."""
    return 4 + math.ceil(math.sqrt(cycles))


def skip_points(alpha: Array, beta: Array, count: int) -> tuple[Array, Array]:
    """Skip rates (count,) and their log prior (count,), standing for the Beta of equation 4.4.

    This is Gauss–Jacobi quadrature, exact for a likelihood that is a polynomial of degree
    under 2 × count, as ours nearly is. Unlike SciPy's, it can be differentiated by torch.
    """
    xp = array_namespace(alpha, beta)
    k = xp.arange(1, count, dtype=xp.float64)
    total = alpha + beta
    # The Beta's continued fraction, whose terms make up the bidiagonal root of its Jacobi matrix.
    odd = (k + alpha) * (k + total - 1) / ((2 * k + total - 1) * (2 * k + total))
    even = k * (k + beta - 1) / ((2 * k + total - 2) * (2 * k + total - 1))
    diagonal = xp.sqrt(xp.concat([xp.reshape(alpha / total, (1,)), odd]))
    below = xp.sqrt(xp.concat([even, xp.ones(1, dtype=xp.float64)]))
    root = (
        xp.eye(count, dtype=xp.float64) * diagonal + xp.eye(count, k=-1, dtype=xp.float64) * below
    )
    points, vectors = xp.linalg.eigh(root @ root.T)
    return points, xp.log(vectors[0] ** 2 + 1e-300)


def skip_chances(skip_rates: Array, most_skips: int = MOST_SKIPS) -> Array:
    """(skips, skip rates): p(s | skip rate), the truncated geometric of equation 4.2."""
    xp = array_namespace(skip_rates)
    skips = xp.arange(most_skips + 1, dtype=xp.float64)[:, None]
    weights = xp.exp(skips * xp.log(xp.clip(skip_rates, min=1e-300)))
    return weights / xp.sum(weights, axis=0)


def length_chances(
    lengths: NDArray[np.int64], rates: NDArray[np.float64], most_skips: int = MOST_SKIPS
) -> NDArray[np.float64]:
    """(lengths, rates, skips): p(length | rate, s), the Poisson of equation 4.1."""
    means = rates[:, None] * np.arange(1, most_skips + 2)
    log_factorials = np.array([math.lgamma(length + 1) for length in lengths])
    return np.exp(lengths[:, None, None] * np.log(means) - means - log_factorials[:, None, None])
