"""The experiments of dissertation ch. 5, on daily logs from files or from simulation."""

from inference.cohort import Cohort
from inference.studies.kit import Study
from inference.studies.simulated import cohort_for
from inference.studies.symptoms.flow import report_flow
from inference.studies.symptoms.periodic import report_adherence, report_optimisers
from inference.studies.symptoms.prediction import report_prediction
from inference.symptoms.daily_logs import DailyLogs, read_daily_logs
from inference.symptoms.model import CATEGORIES
from inference.symptoms.simulate import lifelike, split_people


def run(study: Study) -> None:
    logs = read_daily_logs(study.files)
    if logs is None:
        cohort = cohort_for(study, people=300)
        report_flow(study, *split_people(cohort))
        logs = _simulated(study, cohort)
    study.say(logs.description)
    report_prediction(study, logs)
    report_optimisers(study)
    report_adherence(study)


def _simulated(study: Study, cohort: Cohort) -> DailyLogs:
    people = 60 if study.quick else 6000
    return DailyLogs(
        lifelike(cohort, people, study.rng).logged,
        ("bleeding", *CATEGORIES),
        f"The daily logs below are simulated: {people:,} people on those cycles, resampled.",
    )
