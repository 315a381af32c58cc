"""How much one person's cycles and symptoms vary (dissertation, sections 3.2.1 to 3.2.3).

Lengths are in days, oldest first. A CLD is the difference between two consecutive lengths.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from inference.arrays import Flags, Ints

HIGHLY_VARIABLE_ABOVE = 9  # days of median CLD
ARTEFACT_EXCESS = 10  # days by which a CLD passes her median

Lengths = Sequence[int] | Ints
Symptom = TypeVar("Symptom", bound=Hashable)


def differences(lengths: Lengths) -> Ints:
    """(cycles - 1,): the CLDs of equation 3.1."""
    return np.abs(np.diff(np.asarray(lengths, dtype=np.int64)))


def median_difference(lengths: Lengths) -> float | None:
    """Her median CLD, or None with fewer than two cycles."""
    return float(np.median(differences(lengths))) if len(lengths) > 1 else None


def is_highly_variable(lengths: Lengths) -> bool:
    """Whether she is in the "consistently highly variable" group."""
    return (median_difference(lengths) or 0) > HIGHLY_VARIABLE_ABOVE


def artefacts(lengths: Lengths) -> Flags:
    """(cycles,): the longer cycle of each pair whose CLD is 10 or more over her median."""
    flagged = np.zeros(len(lengths), dtype=np.bool_)
    if (median := median_difference(lengths)) is not None:
        steps = np.diff(np.asarray(lengths, dtype=np.float64))
        flagged[1:] |= steps >= median + ARTEFACT_EXCESS
        flagged[:-1] |= -steps >= median + ARTEFACT_EXCESS
    return flagged


def symptom_proportions(
    cycles: Iterable[Collection[tuple[str, Symptom]]],
) -> dict[tuple[str, Symptom], float]:
    """Equation 3.2: the cycles with a symptom, out of those with anything in its category.

    Each cycle holds the (category, symptom) pairs logged in it. The result has every pair
    that she ever logged; any other symptom in those categories has a proportion of 0.
    """
    with_symptom: Counter[tuple[str, Symptom]] = Counter()
    with_category: Counter[str] = Counter()
    for logged in cycles:
        with_symptom.update(set(logged))
        with_category.update({category for category, _ in logged})
    return {pair: count / with_category[pair[0]] for pair, count in with_symptom.items()}
