"""The tables of temperature and mucus that Symul and others published in 2019."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from inference.arrays import Floats, Ints
from inference.cohort_table import read_table
from inference.errors import InputError

CURVE = "delta_BBT_summary_sympto.csv"
SHIFTS = "temperature_shift_distribution_sympto.csv"
MUCUS = "cervical_mucus_distribution_kindara.csv"
WET_KINDS, AMOUNTS = ("sticky", "creamy", "watery", "eggwhite"), ("little", "medium", "lots")


@dataclass(frozen=True)
class SignTables:
    """Days count back from the next period, so that -1 is a cycle's last."""

    temperature_days: Ints
    temperature_quartiles: Floats  # (days, 3), in °C above the cycle's lower quartile
    shifts: Floats  # °C
    shift_shares: Floats
    mucus_days: Ints
    mucus: Floats  # (days, kinds): the share of cycles with each kind logged


def read_sign_tables(paths: Sequence[Path]) -> tuple[SignTables | None, tuple[Path, ...]]:
    """The tables in whichever of the paths is a folder, and the paths that are not."""
    folders = [path for path in paths if path.is_dir()]
    files = tuple(path for path in paths if path not in folders)
    if not folders:
        return None, files
    if len(folders) > 1:
        raise InputError("Name one folder of sign tables, not several.")
    curve = _columns(folders[0] / CURVE, "cycleday", "p.25", "median", "p.75")
    shifts = _columns(folders[0] / SHIFTS, "temperature_shifts", "fraction_of_cycles")
    wet = [f"{kind}_{amount}" for kind in WET_KINDS for amount in AMOUNTS]
    mucus = _columns(folders[0] / MUCUS, "cycleday", "nothing", *wet)
    by_kind = mucus[:, 2:].reshape(len(mucus), len(WET_KINDS), -1).sum(2)
    tables = SignTables(
        curve[:, 0].astype(np.int64),
        curve[:, 1:],
        shifts[:, 0],
        shifts[:, 1],
        mucus[:, 0].astype(np.int64),
        np.column_stack([mucus[:, 1], by_kind]),
    )
    return tables, files


def _columns(path: Path, *names: str) -> Floats:
    table = read_table(path, dict.fromkeys(names, _number), required=names)
    return np.array([table.columns[name] for name in names]).T


def _number(cell: str) -> float:
    with suppress(ValueError):
        if math.isfinite(value := float(cell)):
            return value
    raise ValueError("a number")
