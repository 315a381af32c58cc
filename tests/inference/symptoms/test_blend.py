import numpy as np

from inference.symptoms.blend import _Reading
from inference.symptoms.diary import Diary
from inference.symptoms.model import bundled


def test_a_trial_of_the_network_knows_nothing_after_its_day():
    day, starts = np.arange(112), np.arange(0, 112, 28)
    logged, bleeding = day >= 0, day % 28 < 4

    def chances(had):
        diary = Diary(had[:, None], logged, logged, bleeding, starts, starts + 28, starts + 14)
        return _Reading(diary, np.array([0]), bundled()).chances(np.array([60, 100]), draws=4)

    steady, worse = chances(day % 28 < 2), chances((day % 28 < 2) | (day > 60))
    assert np.array_equal(steady[0], worse[0]) and worse[1].mean() > steady[1].mean()
