"""What probably happened, given what was logged (dissertation 5.2.6, Algorithm 1).

What is logged is what happened times whether she tracked it. A state is one of the 2^S sets of
symptoms that a day can hold, and each state keeps one surviving history with its hidden state.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from inference.arrays import Array, Flags
from inference.symptoms.network import LAYERS, UNITS, Network, sigmoid, step

Logged = Flags  # (days, people, symptoms)

SUREST = 1e-6  # no transition is less likely, so that every log has a path


@dataclass(frozen=True)
class Survivors:
    """The histories that end in each state on one day."""

    weights: Array  # (states, people): p(history | logged so far), over the survivors
    previous: Array  # (states, people): each one's state the day before
    hidden: list[Array]  # per layer (states × people, units), having read this day
    tomorrow: Array  # (symptoms, states, people): p(happens tomorrow | history)


def all_states(symptoms: int) -> Flags:
    """(states, symptoms): bit s of a state's number says whether symptom s happened."""
    return (np.arange(2**symptoms)[:, None] >> np.arange(symptoms) & 1).astype(bool)


def over_states(absent: Array, present: Array) -> Array:
    """Multiplies each symptom's factor, (symptoms, ...), into one per state, (states, ...)."""
    product = np.array((absent[0], present[0]))
    for symptom in range(1, len(present)):
        product = np.concatenate((product * absent[symptom], product * present[symptom]))
    return product


def emissions(logged: Logged, adherence: Array) -> Array:
    """(days, states, people): p(what she logged | the state)."""
    seen = np.ascontiguousarray(logged.transpose(2, 0, 1))
    tracked = adherence.astype(np.float32).T[:, None]
    return over_states(np.float32(~seen), np.where(seen, tracked, 1 - tracked)).swapaxes(0, 1)


def survivors(
    network: Network, logged: Logged, adherence: Array, first_day: Array = 0.5
) -> Iterator[Survivors]:
    """The forward pass, a day at a time. `adherence` and `first_day` are (people, symptoms)."""
    _, people, symptoms = logged.shape
    states = np.repeat(all_states(symptoms), people, axis=0).astype(np.float32)
    hidden = [np.zeros((people, UNITS), np.float32)] * LAYERS
    chances = np.broadcast_to(np.float32(first_day), (people, symptoms)).T[:, None]
    weights, everyone = np.ones((1, people), np.float32), np.arange(people)
    for emission in emissions(logged, adherence):
        moves = over_states(1 - chances, chances) * weights  # (to, from, people)
        previous, weights = moves.argmax(1), moves.max(1) * emission
        weights /= weights.sum(0)
        rows = (previous * people + everyone).ravel()
        log_odds, hidden = step(network, states, [layer.take(rows, 0) for layer in hidden])
        chances = SUREST + (1 - 2 * SUREST) * sigmoid(log_odds.T.reshape(symptoms, -1, people))
        yield Survivors(weights, previous, hidden, chances)


def trace_back(previous: list[Array], last: Array, symptoms: int) -> Logged:
    """The backward pass: the histories that end in the states `last`, (people,)."""
    path, everyone = [last], np.arange(len(last))
    for pointers in previous[:0:-1]:
        path.append(pointers[path[-1], everyone])
    happened: Logged = all_states(symptoms)[np.array(path[::-1])]
    return happened


def viterbi_path(
    network: Network, logged: Logged, adherence: Array, first_day: Array = 0.5
) -> Logged:
    """What most likely happened."""
    previous = []
    for day in survivors(network, logged, adherence, first_day):
        previous.append(day.previous)
    return trace_back(previous, day.weights.argmax(0), network.symptoms)
