"""Published figures on cycles by age, for the ages and people that a charting study leaves out.

From Li et al. 2023, doi 10.1038/s41746-023-00848-1, at the middle of each age group.
"""

import numpy as np

_AGES = (17.5, 22, 27, 32, 37, 42, 47, 51)
_MEAN_AT_37 = 28.3  # days; puts the mean over all groups near the study's 28.7
_MEAN_AGAINST_37 = (1.63, 1.43, 1.12, 0.56, 0, -0.49, -0.33, 2.02)
_DEVIATIONS = (5.33, 5.07, 4.70, 4.28, 3.79, 3.99, 5.42, 11.19)

COHORT_AGES = (20, 42)  # of the people whose cycles the model is fitted on
_PUBLISHED_ALONE = (16, 48)  # beyond these ages the cohort has no say


def mean_length(age: float) -> float:
    """In days."""
    return _MEAN_AT_37 + float(np.interp(age, _AGES, _MEAN_AGAINST_37))


def deviation(age: float) -> float:
    """The standard deviation of one person's cycles in days, pooled over people."""
    return float(np.interp(age, _AGES, _DEVIATIONS))


def beyond_cohort(age: float) -> float:
    """From 0 at the cohort's ages to 1 for teenagers and around menopause."""
    return float(np.interp(age, sorted(COHORT_AGES + _PUBLISHED_ALONE), (1, 0, 0, 1)))
