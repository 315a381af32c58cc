import csv

from inference.studies.kit import Study
from tracker.studies import outlook


def table(folder, name):
    return list(csv.DictReader((folder / f"{name}.csv").read_text().splitlines()))


def test_the_app_beats_her_overall_rate_and_a_cycle_day_average(tmp_path):
    outlook.run(Study(quick=True, folder=tmp_path, show=len))
    brier = {row["Forecast"]: float(row["All 40"]) for row in table(tmp_path, "brier")}
    assert brier["The app"] < min(brier["Her overall rate"], brier["Cycle-day average"])


def test_a_premenstrual_rise_in_daily_ratings_is_forecast(tmp_path):
    days = (*range(-7, 0), *range(4, 11))
    rows = (f"a,{cycle},{day},1,{5 if day < 0 else 1}" for cycle in (1, 2) for day in days)
    (tmp_path / "ratings.csv").write_text("\n".join(["subject,cycle,day,item,drsp_score", *rows]))
    outlook.run(Study(files=(tmp_path / "ratings.csv",), folder=tmp_path, show=len))
    rated = table(tmp_path, "weeks")[0]
    assert float(rated["Forecast before"]) > 0.5 > 0.2 > float(rated["Forecast after"])
