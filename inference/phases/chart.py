"""A cycle's daily signs, and the rule by which people read a temperature chart."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from inference.arrays import Flags, Floats, Ints

MUCUS_KINDS = 5  # dry, sticky, creamy, watery, egg white
LOW_READINGS, HIGH_READINGS = 6, 3
CLEAR_RISE = 0.2  # °C


@dataclass(frozen=True)
class Chart:
    """Arrays of (..., days), from a cycle's first day. NaN is not logged."""

    temperature: Floats  # °C, without the readings that she marked as disturbed
    mucus: Floats  # 0 dry to 4 egg white
    lh: Floats  # 0 negative, 1 positive

    def __len__(self) -> int:
        return int(self.lh.shape[-1])

    @property
    def is_blank(self) -> bool:
        return bool(np.isnan([self.temperature, self.mucus, self.lh]).all())

    def each(self, change: Callable[[Floats], Floats]) -> "Chart":
        return Chart(change(self.temperature), change(self.mucus), change(self.lh))

    def before(self, day: int) -> "Chart":
        return self.each(lambda values: values[..., :day])

    @classmethod
    def blank(cls, days: int) -> "Chart":
        return cls(*np.full((3, days), np.nan))


@dataclass(frozen=True)
class Shift:
    day: int  # of the first high reading, from 0
    cover_line: float  # °C


Rule = Callable[[Floats], Shift | None]


def three_over_six(temperature: Floats) -> Shift | None:
    """The paper's rule: the first three readings in a row above the mean of the six before."""
    days, low, high = _runs(temperature)
    lines = low.mean(1)
    return _first(days, lines, _above(high, lines)[:, :HIGH_READINGS].min(1) > 0)


def covered_shift(temperature: Floats) -> Shift | None:
    """The stricter rule of people who chart, whose cover line lies on the highest of the six.

    The third high reading must clear it by 0.2 °C, or else a fourth must lie above it too.
    """
    days, low, high = _runs(temperature)
    lines = low.max(1)
    above = _above(high, lines)
    confirmed = (above[:, HIGH_READINGS - 1] >= CLEAR_RISE) | (above[:, HIGH_READINGS] > 0)
    return _first(days, lines, (above[:, :HIGH_READINGS].min(1) > 0) & confirmed)


def _runs(temperature: Floats) -> tuple[Ints, Floats, Floats]:
    """For each reading that has six before it: its day, those six, and it with the next three."""
    days = np.flatnonzero(~np.isnan(temperature))
    width = LOW_READINGS + HIGH_READINGS + 1
    runs = sliding_window_view(np.append(temperature[days], np.full(width, np.nan)), width)
    return days[LOW_READINGS:], runs[:, :LOW_READINGS], runs[:, LOW_READINGS:]


def _above(high: Floats, lines: Floats) -> Floats:
    return (high - lines[:, None]).round(6)


def _first(days: Ints, lines: Floats, met: Flags) -> Shift | None:
    run = int(met.argmax())
    return Shift(int(days[run]), float(lines[run])) if met[run] else None
