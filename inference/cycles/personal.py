"""The personal model: her own centre, spread and skip rate."""

from dataclasses import replace
from functools import cache

import numpy as np

from inference.cycles.grid import DAYS, Floats, Grid


@cache
def _base() -> Grid:
    pairs = [(c, s) for s in 0.04 * 1.35 ** np.arange(11) for c in np.arange(1.8, 5, s * 0.7)]
    centre, spread = np.array(pairs).T
    x = np.log(np.maximum(np.arange(DAYS) - 10, 1e-9))
    f = (1 + ((x - centre[:, None]) / spread[:, None]) ** 2 / 6) ** -3.5 / np.exp(x)
    f[:, :11] = 0
    f /= f.sum(axis=1, keepdims=True)
    main = np.exp(-0.5 * ((centre - 2.92) / 0.15) ** 2)
    main *= np.exp(-0.5 * ((np.log(spread / 0.12) - 1.3 * (centre - 2.92)) / 0.4) ** 2) * spread
    broad = np.exp(-0.5 * ((centre - 3.3) / 0.7) ** 2 - 0.5 * np.log(spread / 0.2) ** 2) * spread
    prior = 0.98 * main / main.sum() + 0.02 * broad / broad.sum()
    rates = np.array([0.04, 0.12, 0.26])
    skips = (1 - rates[:, None]) * rates[:, None] ** np.arange(25)

    @cache
    def totals(length: int) -> Floats:
        return np.array([f[:, length], (f[:, : length + 1] * f[:, length::-1]).sum(axis=1)])

    return Grid(np.array([[0.45], [0.48], [0.07]]) * prior, skips, f, totals, 0.01)


def grid(age: float | None, long_cycles: bool = False) -> Grid:
    return replace(_base())


def unsettled() -> Floats:
    return _base().prior.sum(axis=0)
