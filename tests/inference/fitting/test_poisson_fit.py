from dataclasses import astuple, replace

import numpy as np
import pytest

from inference.cycles import poisson_monte_carlo as twin
from inference.cycles.poisson import PAPER_START, Population, bundled, simulate
from inference.errors import InputError
from inference.fitting.poisson import fit_population, log_likelihood

TRUTH = Population(kappa=100, gamma=3.2, alpha=1.5, beta=9)


@pytest.fixture(scope="module")
def ragged():
    """More people than the fit samples, with 1 to 14 cycles each."""
    rng = np.random.default_rng(0)
    lengths = simulate(TRUTH, 20_000, 14, rng).lengths
    return lengths * (np.arange(14) <= rng.integers(14, size=(20_000, 1)))


def test_known_values_are_recovered_from_histories_of_differing_lengths(ragged):
    found = fit_population(ragged)
    assert found.converged
    assert astuple(found.population) == pytest.approx(astuple(TRUTH), rel=0.06)


def test_the_fit_is_a_maximum_whatever_the_start(ragged):
    lengths = ragged[:600]
    best = fit_population(lengths)
    for start in Population(60, 2, 0.01, 0.1), Population(60, 2, 1, 1):  # Appendix B.2.1
        other = fit_population(lengths, start).population
        assert astuple(other) == pytest.approx(astuple(best.population), rel=0.02)
    for name, value in vars(best.population).items():
        for factor in 0.97, 1.03:
            nudged = replace(best.population, **{name: value * factor})
            assert log_likelihood(nudged, lengths) < best.log_likelihood


def test_the_likelihood_agrees_with_the_papers_monte_carlo_estimate():
    draws = twin.draw(PAPER_START, np.random.default_rng(0), samples=30_000, most_skips=8)
    slow = twin.log_likelihood(draws, [28, 31, 60, 27]) + twin.log_likelihood(draws, [35])
    fast = log_likelihood(PAPER_START, np.array([[28, 31, 60, 27], [35, 0, 0, 0]]))
    assert fast == pytest.approx(slow, abs=0.02)


@pytest.mark.parametrize(
    "lengths", [[[28] * 6] * 5, [[28], [28]], [[28, 29, 3650], [1, 30, 28], [27, 28, 29]]]
)
def test_a_degenerate_cohort_still_gets_a_better_fit_than_the_start(lengths):
    found = fit_population(np.array(lengths))
    assert found.log_likelihood > log_likelihood(PAPER_START, np.array(lengths))


def test_one_person_is_not_a_population():
    with pytest.raises(InputError, match="at least two people"):
        fit_population(np.array([[28, 29, 30]]))


def test_the_bundled_skip_prior_lengthens_cycles_as_at_clue():
    skips = simulate(bundled(), 50_000, 10, np.random.default_rng(0)).skips
    assert 29.73 * (1 + skips.mean()) == pytest.approx(30.71, abs=0.03)
