"""Lets one piece of maths run on NumPy or torch."""

from typing import Any

import numpy as np

Array = Any


def namespace(array: Array) -> Any:
    """The array API for this array. NumPy has it built in, and its wrapper is slow to import."""
    if isinstance(array, np.ndarray | np.generic):
        return np
    from array_api_compat import array_namespace

    return array_namespace(array)
