"""The phase models' share of a forecast, and the paper's network at each order."""

import datetime as dt
import timeit
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np

from inference.cycles import personal
from inference.cycles.grid import predictive
from inference.cycles.running import SHORTEST
from inference.phases import network, simulate
from inference.phases.network import Labelled
from inference.phases.population import bundled
from tracker.cycles import cycles_of
from tracker.forecast.fertility.running import Signs
from tracker.log import Log
from tracker.sample import sample_log

TODAY = dt.date(2026, 5, 14)
CHARTS, DAYS = 30, 35


def _report(name: str, work: Callable[[], object]) -> None:
    print(f"{name}: {1000 * median(timeit.repeat(work, number=1, repeat=21)):.2f} ms")


def _read_signs(log: Log) -> Callable[[], object]:
    cycles, lengths = cycles_of(log), predictive(personal.grid(30), [28, 29, 27, 28])
    start = cycles[-1].start
    today = (TODAY - start).days
    table = np.zeros((today // SHORTEST + 1, len(lengths)))
    table[0, today:] = lengths[today:]

    def work() -> object:
        signs = Signs(log, cycles, start, TODAY, lengths, np.ones(today))
        return signs.fertility(signs.weigh(table), table)

    return work


def _learn_and_infer(cycles: list[Labelled], order: int) -> object:
    learned = network.learn(cycles[1:], range(1, order + 1), DAYS)
    return network.phase_chances(learned, network.unrolled(cycles[0].signs, DAYS))


def main() -> None:
    for years in (4, 40):
        _report(f"Signs in a forecast, {years} years", _read_signs(sample_log(TODAY, years)))
    rng = np.random.default_rng(0)
    lengths = rng.integers(26, DAYS + 1, CHARTS)
    charts = simulate.charts(rng, bundled(), lengths, lengths - 14, simulate.Troubles())
    cycles = [Labelled(network.observed(chart, 5), 5, len(chart) - 14) for chart in charts]
    for order in (1, 9, DAYS - 1):
        _report(
            f"Learning and inference at order {order}", partial(_learn_and_infer, cycles, order)
        )


if __name__ == "__main__":
    main()
