"""What the days between logged periods say of a period that went unlogged."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from inference.arrays import Floats

# What a day holds.
BLANK = 0
ENTRY = 1  # something, but nothing on bleeding
DRY = 2  # her word that there was no period
SOME_BLOOD = 3  # spotting, or flow that started no period: it may have been one after all
PERIOD = 4

BLEEDING = np.array([1, 1, 0.95, 0.8, 0.5])  # the chance of bleeding on a period's first days
SPAN = len(BLEEDING)
# The chance of such a day during an unlogged period, against outside one, by what it holds.
DURING_A_PERIOD = np.array([1, 0.1, 0.01, 1, 1])
NEVER_LOGS_IT = 0.002  # that she logs other things right through a period, and not the period
STRONGEST_SILENCE = 50  # about 1 / a careful logger's skip rate
RHYTHM_DAYS = 90

LOGGED_LATE = 2.0  # for each period that is never logged, one more is assumed to be logged late
DENIED = 1e-15  # the ratio for a day by which she has said that none came; a later word can undo it
IN_A_BREAK = 12  # makes up for the usual skip rate, since no period is logged in a break
OFTEN_LONG = 0.25  # the ratio for every day, in perimenopause or if her cycles are often long
STARTS_AFTER_NONE = 0.3  # a period may still start today after she has logged "none"
# The chance of an unlogged period at which she is asked, and the same where asking would nag.
LIKELY, NEARLY_CERTAIN = 0.5, 0.95
LAPSE = 6  # a ratio above this takes a silence that is most unlike her


def silence_ratio(days: NDArray[np.int8]) -> float:
    """How much likelier a period-long silence is during an unlogged period than it is for her.

    `days` lead up to the time in question. It is 1 for someone who logs only her periods.
    """
    between = days[-RHYTHM_DAYS:]
    between = between[between != PERIOD] != BLANK
    if len(between) < 2 * SPAN:
        return 1.0
    seen = float(np.mean(~sliding_window_view(between, SPAN).any(axis=1)))
    # Someone who logs every few days is only ever one entry away from such a silence.
    by_chance = float(1 - between.mean()) ** (SPAN / 2)
    return 1 / max(seen, by_chance, 1 / STRONGEST_SILENCE)


def unlogged_ratios(days: NDArray[np.int8], silence: float) -> Floats:
    """(days,): the likelihood ratio of her log if an unlogged period began on each day.

    What follows the last day is not known, so a silence that reaches it counts in part.
    """
    ahead = sliding_window_view(np.append(days, np.full(SPAN - 1, BLANK)), SPAN)
    ratios = (1 - BLEEDING * (1 - DURING_A_PERIOD[ahead])).prod(axis=1)
    ratios = np.where((ahead == DRY).any(axis=1), ratios, np.maximum(ratios, NEVER_LOGS_IT))
    seen = np.minimum(np.arange(len(days), 0, -1), SPAN) / SPAN
    return np.where((ahead == BLANK).all(axis=1), silence**seen, ratios)


def shows_a_lapse(ratios: Floats) -> bool:
    return bool((ratios > LAPSE).any())
