"""What `tidebook fit` hands to a model's fitter, and what it gets back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from inference.cohort import Cohort, read_cohort
from inference.errors import InputError

Item = TypeVar("Item")


@dataclass(frozen=True, kw_only=True)
class Job:
    """What fits and studies have in common."""

    files: tuple[Path, ...] = ()
    seed: int = 0
    quick: bool = False  # a small, rough run, to try things out

    def cohort(self) -> Cohort:
        if not self.files:
            raise InputError("Name a cohort file: a CSV with person and length columns.")
        return read_cohort(self.files)

    def progress(self, steps: Iterable[Item], label: str) -> Iterable[Item]:
        """The same steps, with a progress bar if standard error is a terminal."""
        bar: Iterable[Item] = tqdm(steps, desc=label, leave=False, disable=None)
        return bar

    def describe(self, cohort: Cohort) -> str:
        cycles = sum(len(person.lengths) for person in cohort)
        source = ", ".join(path.name for path in self.files) or "Simulation"
        return f"{source}: {len(cohort):,} people, {cycles:,} cycles"


@dataclass(frozen=True, kw_only=True)
class FitJob(Job):
    clue_skips: bool = False  # take the skip prior from Clue's figures rather than the cohort


@dataclass(frozen=True)
class Fitted:
    values: object  # a dataclass or Struct for .json, a mapping of arrays for .npz
    data: str  # what it was fitted on
    summary: Mapping[str, object] = field(default_factory=dict)  # printed, a line each
    notes: tuple[str, ...] = ()  # what was set rather than learned, and from where
