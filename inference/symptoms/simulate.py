"""Simulated daily logs: the paper's periodic ones, and lifelike ones to train the network on."""

from dataclasses import dataclass

import numpy as np

from inference.arrays import Array
from inference.cohort import Cohort
from inference.errors import InputError
from inference.symptoms.daily_logs import DAYS
from inference.symptoms.diary import cycle_positions
from inference.symptoms.model import CATEGORIES
from inference.symptoms.viterbi import Logged

# Dissertation Table 5.1: the share of people who track a category, and of all days that log it.
TRACKED_BY = {"pain": 0.767, "emotion": 0.649, "energy": 0.584}
LOGGED_ON = {"pain": 0.072, "emotion": 0.100, "energy": 0.105}

# How often a category rises with the period, before it and around ovulation. Our assumption.
TIMINGS = {"pain": (0.75, 0.4, 0.15), "emotion": (0.3, 0.5, 0.1), "energy": (0.35, 0.3, 0.1)}


@dataclass(frozen=True)
class Simulated:
    happened: Logged
    logged: Logged


def split_people(cohort: Cohort) -> tuple[Cohort, Cohort]:
    """Those to simulate from, and every third by name, who are left out to test on."""
    ordered = sorted(cohort, key=lambda person: person.name)
    if len(ordered) < 3:
        return cohort, ()
    return tuple(person for n, person in enumerate(ordered) if n % 3), tuple(ordered[::3])


def periodic(
    people: int, symptoms: int, adherence: Array, rng: np.random.Generator, days: int = DAYS
) -> Simulated:
    """Section 5.2.7: runs of 2 to 4 days, with 28 / n to 28 / n + 2 days between for symptom n."""
    happened = np.zeros((days, people, symptoms), bool)
    for symptom in range(symptoms):
        gap = 28 // (symptom + 1)
        runs = rng.integers(2, 5, (people, days // gap + 1))
        lengths = runs + gap + rng.integers(0, 3, runs.shape)
        first = rng.integers(0, 5, people)
        cycle, since, _ = cycle_positions(lengths, -first, days)
        happened[..., symptom] = (since >= 0) & (since < runs[np.arange(people), cycle])
    return Simulated(happened, happened & (rng.random(happened.shape) < adherence))


def spells(
    share: Array, mean_days: Array, shape: tuple[int, ...], rng: np.random.Generator
) -> Array:
    """(days, ...): on for about `share` of the days, in runs that last `mean_days` on average."""
    stop = 1 / mean_days
    begin = stop * share / (1 - share)
    draws = rng.random(shape)
    on = [draws[0] < share]
    for draw in draws[1:]:
        on.append(draw < np.where(on[-1], 1 - stop, begin))
    return np.array(on)


def lifelike(real: Cohort, people: int, rng: np.random.Generator, days: int = DAYS) -> Simulated:
    """Bleeding and then each of `CATEGORIES`, on cycles resampled from real people's."""
    lengths, periods = _resampled(real, people, days // 15 + 2, rng)
    from_first_day = rng.random(people) < 0.3  # many begin to log with a period
    elapsed = np.where(from_first_day, 0, rng.integers(0, lengths[:, 0]))
    cycle, since, until = cycle_positions(lengths, elapsed, days)
    bleeding = since < periods[np.arange(people), cycle]

    lapse_share = np.where(rng.random(people) < 0.25, rng.beta(2, 6, people), 0)
    present = ~spells(lapse_share, rng.uniform(7, 45, people), (days, people), rng)
    careful = rng.random(people) < 0.45
    adherence = np.where(careful, 1, rng.beta(8, 2, people))
    happened, logged = [bleeding], [bleeding & present & (rng.random((days, people)) < adherence)]
    for category in CATEGORIES:
        tracks = rng.random(people) < TRACKED_BY[category]
        tracked = present & (rng.random((days, people)) < rng.beta(4, 2, people)) & tracks
        felt = _category(category, since, until, tracked, rng) & tracks
        happened.append(felt)
        logged.append(felt & tracked)
    return Simulated(np.stack(happened, -1), np.stack(logged, -1))


def _resampled(
    real: Cohort, people: int, cycles: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Cycle and period lengths, (people, cycles), each person's a variation on a real one's."""
    flows = [np.array([len(flow) for flow in person.flows if flow]) for person in real]
    donors = [flow for flow in flows if len(flow)]
    if not donors:
        raise InputError("Simulating daily logs needs cycles with a flow column that is filled in.")
    lengths, periods = np.empty((2, people, cycles), np.int64)
    counts = np.array([min(len(person.lengths), 12) for person in real])
    for row, index in enumerate(rng.choice(len(real), people, p=counts / counts.sum())):
        flow = flows[index] if len(flows[index]) > 3 else donors[rng.integers(len(donors))]
        lengths[row] = rng.choice(real[index].lengths, cycles)
        periods[row] = rng.choice(flow, cycles)
    # The real cohorts were recruited for regular cycles, so a few people get far longer ones.
    stretch = np.where(rng.random(people) < 0.04, rng.uniform(1.1, 2, people), 1)
    shifted = lengths * stretch[:, None] + rng.normal(0, 0.8, (people, 1))
    lengths = np.rint(shifted + rng.normal(0, 0.5, lengths.shape)).astype(np.int64).clip(15)
    periods += rng.choice([-1, 0, 1], (people, 1), p=[0.1, 0.8, 0.1])
    return lengths, periods.clip(1, lengths - 5)


def _category(
    category: str, since: Array, until: Array, tracked: Array, rng: np.random.Generator
) -> Array:
    """(days, people): any mix of the three timings, or none, over a background at random."""
    people = since.shape[1]
    windows = (
        since < rng.integers(1, 5, people),
        until <= rng.integers(1, 9, people),
        abs(until - rng.integers(12, 17, people)) <= rng.integers(0, 3, people),
    )
    timed = np.zeros(since.shape, bool)
    for window, share in zip(windows, TIMINGS[category], strict=True):
        strength = rng.beta(2.5, 2, people) * (rng.random(people) < share)
        timed |= window & (rng.random(since.shape) < strength)
    # The background makes up the rest of the rate in Table 5.1, and differs widely by person.
    covered = (timed & tracked).mean()
    rest = np.clip((LOGGED_ON[category] - covered) / (tracked.mean() - covered), 0.01, 0.5)
    share = rng.beta(0.6, 0.6 * (1 - rest) / rest, people).clip(max=0.95)
    run_days = rng.choice([1, 1.5, 3], people) / (1 - share)
    return timed | spells(share, run_days, since.shape, rng)
