"""Names for arrays, and what lets one piece of maths run on NumPy or torch."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Array = Any  # a NumPy array of any type, or a torch tensor


def namespace(array: Array) -> Any:
    """The array API for this array. NumPy has it built in, and its wrapper is slow to import."""
    if isinstance(array, np.ndarray | np.generic):
        return np
    from array_api_compat import array_namespace

    return array_namespace(array)
