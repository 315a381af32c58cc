"""The facts in the report for the doctor."""

from tracker.report.contents import DEFAULT_TOPICS, Report, default_selection, report

__all__ = ["DEFAULT_TOPICS", "Report", "default_selection", "report"]
