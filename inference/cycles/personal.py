"""The personal model: chapter 4's hierarchy, with her own centre, spread and skip rate.

Functions that take `Array` run on NumPy or torch.
"""

import math
from dataclasses import dataclass, fields, replace
from functools import cache, partial

import numpy as np

from inference.arrays import Array, namespace
from inference.cycles import ages
from inference.cycles.grid import DAYS, Floats, Grid
from inference.cycles.poisson import skip_chances, skip_points
from inference.cycles.shapes import (
    MOST_SKIPS,
    OFFSET,
    USUAL_SPREAD,
    Shapes,
    bump,
    centre_of,
    length_chances,
    moments,
    shape_points,
    skip_table,
    total_chances,
)
from inference.errors import InputError
from inference.parameters import read_parameters

REFERENCE_AGE = 30
SKIP_RATES = 4

# Set rather than learned, since a cohort of regular, careful charters cannot show them.
PUBLISHED_SHARE = 0.03  # of people at the cohort's ages who follow the published figures instead
UNKNOWN_AGE_SHARE = 0.1  # the same, when she may be of any age
BROAD_SHARE = 0.01  # of people whose cycles may be anything, such as a steady 60 days
LONG_SHARE = 0.02  # of people whose cycles are long and irregular, as in PCOS
OFTEN_LONG_SHARE = 0.7  # the same, of those who say that theirs are often long
RESTART_BEYOND_COHORT = 0.01  # added for teenagers and around menopause, when cycles change
AWAY = 0.005  # the chance of logging no period for months
SKEW_FADES_AT = 36  # days
UNSETTLED_AGE = 50  # whose prior stands for cycles that are changing


@dataclass(frozen=True)
class Population:
    """Centres and spreads are of log(length − 10 days)."""

    centre: Array = 2.95  # the usual one at the reference age
    centre_width: Array = 0.15  # its standard deviation between people
    centre_per_decade: Array = 0.0
    spread: Array = 0.1  # the usual one at the usual centre
    spread_width: Array = 0.3  # the standard deviation of its log, given her centre
    spread_per_decade: Array = 0.0
    coupling: Array = 1.0  # longer cycles vary more: the log spread's slope against the centre
    curvature: Array = 0.0  # and its curvature
    tail: Array = 6.0  # degrees of freedom
    skew: Array = 0.0  # at the usual spread
    skew_growth: Array = 0.0  # irregular cycles run long rather than short
    restart: Array = 0.01  # the chance of a lasting change, each cycle
    skip_alpha: Array = 2.0  # her skip rate is drawn from this Beta
    skip_beta: Array = 20.0

    def check(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            lowest = 0 if field.name in POSITIVE else -math.inf
            if not lowest < value < (1 if field.name == "restart" else math.inf):
                raise InputError(f"{field.name} is out of range.")


POSITIVE = ("centre_width", "spread", "spread_width", "tail", "restart", "skip_alpha", "skip_beta")


def skews(population: Population, shapes: Shapes) -> Array:
    xp = namespace(shapes.spreads)
    irregularity = xp.tanh(xp.log(shapes.spreads / USUAL_SPREAD))
    # The skew comes from a floor under ordinary cycles, which long ones are far above.
    near_floor = (1 - xp.tanh((shapes.centres - centre_of(SKEW_FADES_AT)) / 0.3)) / 2
    return (population.skew + population.skew_growth * irregularity) * near_floor


def lengths_of(population: Population, shapes: Shapes, days: int = DAYS) -> Array:
    """(shapes, days): p(a true cycle lasts d days | shape)."""
    skew = skews(population, shapes)
    return length_chances(shapes.centres, shapes.spreads, population.tail, skew, days)


def skip_prior(
    population: Population, shapes: Shapes, count: int = SKIP_RATES
) -> tuple[Array, Array]:
    """The chance of each skip rate (rates,), and p(s | rate) (rates, skips)."""
    xp = namespace(shapes.centres)
    one = xp.ones((), dtype=xp.float64)
    rates, logs = skip_points(population.skip_alpha * one, population.skip_beta * one, count)
    return xp.exp(logs), skip_table(skip_chances(rates, MOST_SKIPS).T, AWAY)


def _published(population: Population, shapes: Shapes, age: float) -> Array:
    """People differ in spread by about half, so the usual one lies below the pooled figure."""
    mean, width = ages.mean_length(age), 0.5
    spread = ages.deviation(age) * math.exp(-(width**2)) / (mean - OFFSET)
    spread /= 1 + spread  # heavy tails give a wide shape far more deviation than spread
    # The figure is a mean, and a skewed shape's lies above its centre.
    lean = 2 * shapes.spreads * namespace(shapes.spreads).sinh(skews(population, shapes))
    return bump(shapes, centre_of(mean) - lean - spread**2, 0.2, math.log(spread), width)


def _long(shapes: Shapes) -> Array:
    return bump(shapes, centre_of(48), 0.45, math.log(0.38), 0.4)


def shape_prior(population: Population, shapes: Shapes, age: float | None) -> Array:
    """(shapes,): p(shape | age)."""
    xp, p = namespace(shapes.centres), population
    years = REFERENCE_AGE if age is None else age
    decades = (min(max(years, ages.COHORT_AGES[0]), ages.COHORT_AGES[1]) - REFERENCE_AGE) / 10
    above = shapes.centres - p.centre
    log_spread = xp.log(p.spread * xp.ones_like(above)) + p.spread_per_decade * decades
    log_spread = log_spread + p.coupling * above + p.curvature * above**2
    centre = p.centre + p.centre_per_decade * decades
    cohort = bump(shapes, centre, p.centre_width, log_spread, p.spread_width)

    share = UNKNOWN_AGE_SHARE if age is None else max(ages.beyond_cohort(age), PUBLISHED_SHARE)
    usual = (1 - share) * cohort + share * _published(p, shapes, years)
    broad = bump(shapes, centre_of(40), 0.7, math.log(0.06), 0.7)
    return (1 - BROAD_SHARE - LONG_SHARE) * usual + BROAD_SHARE * broad + LONG_SHARE * _long(shapes)


def restart_at(population: Population, age: float | None) -> Array:
    return population.restart + RESTART_BEYOND_COHORT * ages.beyond_cohort(age or REFERENCE_AGE)


class Model:
    """A population's grids. They differ by age only in the prior, so share their tables."""

    def __init__(self, population: Population, fineness: int = 1) -> None:
        population.check()
        self.population, self.shapes = population, shape_points(fineness)
        self._rates, skips = skip_prior(population, self.shapes, SKIP_RATES * fineness)
        lengths = lengths_of(population, self.shapes)
        totals = cache(partial(total_chances, lengths, *moments(lengths)))
        self._tables = Grid(np.empty(0), skips, lengths, totals)
        self.grid = cache(self._grid)
        self.unsettled: Floats = shape_prior(population, self.shapes, UNSETTLED_AGE)

    def _grid(self, age: float | None, long_cycles: bool = False) -> Grid:
        prior = shape_prior(self.population, self.shapes, age)
        if long_cycles:
            prior = (1 - OFTEN_LONG_SHARE) * prior + OFTEN_LONG_SHARE * _long(self.shapes)
        restart = restart_at(self.population, age)
        return replace(self._tables, prior=np.outer(self._rates, prior), restart=restart)


@cache
def bundled() -> Model:
    return Model(read_parameters("personal", Population))


def grid(age: float | None, long_cycles: bool = False) -> Grid:
    """The bundled model for someone of this age in years."""
    return bundled().grid(age, long_cycles)
