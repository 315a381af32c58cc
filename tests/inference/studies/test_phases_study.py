import csv

import numpy as np
import pytest

from inference.studies import phases
from inference.studies.kit import Study
from inference.studies.phases.orders import AHEAD, APP, STATIC, Fold


def test_a_days_score_is_the_one_given_five_days_before_and_ties_count_half():
    chances = np.zeros((11, 11))
    chances[8 - AHEAD, 8], chances[9 - AHEAD, 9], chances[10, 10] = 0.5, 0.7, 0.9
    fold = Fold(
        ovulation=8, usual=8, length=11, chances={"one": chances, "flat": np.ones((11, 11))}
    )
    assert (fold.auc("one"), fold.auc("flat")) == pytest.approx((0.9, 0.5))
    assert fold.roc("one")[[5, 15]].tolist() == [0, 1]
    assert fold.roc("flat").mean() == pytest.approx(0.5)


def test_the_study_runs_on_a_simulated_cohort_and_says_so(tmp_path):
    phases.run(Study(folder=tmp_path, quick=True, show=lambda text: None))
    with (tmp_path / "orders.csv").open(encoding="utf-8") as file:
        aucs = {row["Model"]: float(row["Mean AUC"]) for row in csv.DictReader(file)}
    assert aucs[STATIC] < 0.6 < aucs["Order 9"] and aucs[APP] > 0.8
    assert "Those days are simulated" in (tmp_path / "report.md").read_text(encoding="utf-8")
    assert {path.stem for path in tmp_path.glob("*.png")} == {"roc", "anomalous-cycle", "phases"}
