"""How the models' benchmarks time a piece of work."""

import timeit
from collections.abc import Callable
from statistics import median


def report(name: str, work: Callable[[], object], runs: int = 21) -> None:
    """Prints the median, which passes over a first run that builds tables."""
    print(f"{name}: {1000 * median(timeit.repeat(work, number=1, repeat=runs)):.3f} ms")
