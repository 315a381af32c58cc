"""Learns from her own log when each symptom comes.

A symptom's log odds are a level that may drift, plus three smooth curves: by days since her
period began, until the next, and from ovulation. Each curve's size is learned from her log, so
that one without support shrinks to nothing, and the whole is weighed against no pattern at all.
"""

from dataclasses import dataclass

import numpy as np

from inference.arrays import Array
from inference.symptoms.diary import Days, Diary
from inference.symptoms.network import sigmoid

REACH = 30  # days; every curve is zero this far from its anchor
HALF_LIFE = 540  # days, of an entry's weight
PATTERN_PENALTY = 1.5  # in log evidence, for having chosen the curves' sizes to fit
LARGEST_STEP = 2.5  # in log odds; Newton's method overshoots for rare symptoms
STEPS = 8


def _curves(knots: tuple[int, ...], sizes: tuple[float, ...]) -> Array:
    """(2 × REACH + 1, curves): straight between knots, where standard normal coefficients give
    each knot its size as a standard deviation, and neighbouring knots similar values."""
    free = np.flatnonzero(sizes)
    positions = np.arange(-REACH, REACH + 1)
    tents = np.array([np.interp(positions, knots, row) for row in np.diag(sizes)[free]]).T
    curves: Array = tents @ np.linalg.cholesky(0.75 ** abs(free[:, None] - free))
    return curves


_CURVES = (
    _curves((0, 1, 2, 3, 4, 6, 9, 14, 21), (1, 1, 0.9, 0.8, 0.7, 0.5, 0.35, 0.25, 0)),
    _curves((1, 2, 3, 4, 6, 8, 11, 15), (1, 1, 0.9, 0.8, 0.7, 0.55, 0.4, 0)),
    _curves((-7, -4, -2, -1, 0, 1, 2, 4, 7), (0, 0.4, 0.8, 1, 1, 1, 0.8, 0.4, 0)),
)
_DRIFT_AGES = np.array((0, 45, 120, 270, 730))  # days ago; the level moves between these

# Each coefficient's group: the level, its drift, then each anchor's curve.
_GROUPS = np.repeat(np.arange(5), (1, len(_DRIFT_AGES) - 1, *(c.shape[1] for c in _CURVES)))
_FLAT = int((_GROUPS < 2).sum())
_USUAL_LEVEL = -2.0  # log odds
_FIRST_VARIANCES = np.array((1.5, 0.05, 2.0, 2.0, 2.0))


@dataclass(frozen=True)
class Timings:
    """What her log says of each symptom. The last axis of every array is the symptom."""

    level: Array  # log odds now, away from every anchor
    curves: tuple[Array, ...]  # per anchor, (2 × REACH + 1, symptoms), in log odds
    flat_rate: Array  # her rate now, if there is no pattern
    patterned: Array  # p(there is a pattern | her log)
    persistence: Array  # how much of one day's surprise carries into the next

    def chances(self, since: Days, until: Days, from_ovulation: Days) -> Array:
        """(..., symptoms): p(she has it) on days at these places in a cycle."""
        log_odds = self.level
        for curve, position in zip(self.curves, (since, until, from_ovulation), strict=True):
            log_odds = log_odds + curve.take(_rows(position), 0)
        return self.flat_rate + self.patterned * (sigmoid(log_odds) - self.flat_rate)


def _rows(position: Days) -> Array:
    return position.clip(-REACH, REACH) + REACH


def learn_timings(diary: Diary, before: int) -> Timings:
    """From the days before this one."""
    days = np.flatnonzero(diary.evidence[:before])
    cycle, age = diary.cycle[days], before - 1 - days
    places = (days - diary.starts[cycle], diary.ends[cycle] - days, days - diary.ovulations[cycle])
    drift = ((age[:, None] - _DRIFT_AGES[:-1]) / np.diff(_DRIFT_AGES)).clip(0, 1)
    curves = (curve[_rows(place)] for curve, place in zip(_CURVES, places, strict=True))
    design = np.column_stack([np.ones(len(days)), drift, *curves]).astype(np.float32)
    had = diary.had[days].T.astype(np.float32)
    weights = (diary.evidence[days] * 0.5 ** (age / HALF_LIFE)).astype(np.float32)
    next_known = np.float32((np.diff(days) == 1) * np.minimum(weights[1:], weights[:-1]))

    full = _regress(design, had, weights, next_known)
    flat = _regress(design[:, :_FLAT], had, weights, next_known, full.persistence)
    patterned = sigmoid(full.log_evidence - flat.log_evidence - PATTERN_PENALTY)
    expected = flat.chances + patterned[:, None] * (full.chances - flat.chances)
    fitted = (curve @ full.coefficients.T[n == _GROUPS] for n, curve in enumerate(_CURVES, 2))
    return Timings(
        np.float32(_USUAL_LEVEL + full.coefficients[:, 0]),
        tuple(np.float32(curve) for curve in fitted),
        np.float32(sigmoid(_USUAL_LEVEL + flat.coefficients[:, 0])),
        np.float32(patterned),
        _persistence(had - expected, next_known),
    )


@dataclass(frozen=True)
class _Regression:
    coefficients: Array  # (symptoms, columns)
    chances: Array  # (symptoms, days)
    log_evidence: Array  # (symptoms,), by Laplace's method
    persistence: Array  # (symptoms,)


def _regress(
    design: Array, had: Array, weights: Array, next_known: Array, persistence: Array = None
) -> _Regression:
    """Logistic regressions of `had` (symptoms, days) on `design` (days, columns).

    Newton steps alternate with MacKay's update of each group's prior variance. Days in a run
    are not separate evidence, so they are discounted by `persistence`, learned unless given.
    """
    symptoms, columns = len(had), design.shape[1]
    groups = _GROUPS[:columns]
    members = np.eye(groups[-1] + 1)[groups]
    first = _FIRST_VARIANCES[: members.shape[1]]
    variances = np.tile(first, (symptoms, 1))
    coefficients = np.zeros((symptoms, columns))
    carried = np.zeros(symptoms) if persistence is None else persistence
    for step in range(STEPS + 1):
        log_odds = _USUAL_LEVEL + np.float32(coefficients) @ design.T
        chances = sigmoid(log_odds)
        surprise = had - chances
        settled = step >= 2
        if settled and persistence is None:
            carried = _persistence(surprise, next_known)
        counts = weights * ((1 - carried) / (1 + carried)).astype(np.float32)[:, None]
        precisions = 1 / variances[:, groups]
        curvature = (design.T * (counts * chances * (1 - chances))[:, None]) @ design
        curvature = curvature + precisions[:, None] * np.eye(columns)
        if step == STEPS:
            break
        covariance = np.linalg.inv(curvature)
        slope = (counts * surprise) @ design - precisions * coefficients
        move = (covariance @ slope[..., None])[..., 0]
        largest = abs(np.float32(move) @ design.T).max(1, keepdims=True, initial=LARGEST_STEP)
        coefficients = coefficients + move * LARGEST_STEP / largest
        if settled and step < STEPS - 1:
            determined = (1 - precisions * covariance.diagonal(0, 1, 2)) @ members
            learned = (coefficients**2 @ members + 0.02 * first) / (determined + 0.02)
            variances[:, 1:] = learned[:, 1:].clip(1e-3, 25)
    fit = (counts * (had * log_odds - np.log1p(np.exp(log_odds)))).sum(1)
    prior = (np.log(precisions) - precisions * coefficients**2).sum(1)
    log_evidence = fit + (prior - np.linalg.slogdet(curvature)[1]) / 2
    return _Regression(coefficients, chances, log_evidence, carried)


def _persistence(surprise: Array, next_known: Array) -> Array:
    """(symptoms,): the correlation of surprises on consecutive days, shrunk toward none."""
    earlier, later = surprise[:, :-1], surprise[:, 1:]
    spread = (earlier**2 + later**2) @ next_known / 2
    return ((earlier * later) @ next_known / (spread + 1)).clip(0, 0.9)
