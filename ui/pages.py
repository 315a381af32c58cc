"""The window's pages. Each is imported and built when she first opens it."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from tracker.settings import Settings
from ui.kit.language import tr
from ui.kit.page import Page
from ui.kit.session import Session


@dataclass(frozen=True)
class Entry:
    title: str
    icon: str
    module: str
    class_name: str
    listed: Callable[[Settings], bool] = lambda settings: True

    def build(self, session: Session) -> Page:
        page: Page = getattr(import_module(self.module), self.class_name)(session)
        return page


def page_entries() -> dict[str, Entry]:
    return {
        "today": Entry(tr("Today"), "sun", "ui.today.page", "TodayPage"),
        "outlook": Entry(tr("Outlook"), "telescope", "ui.outlook.page", "OutlookPage"),
        "fertility": Entry(
            tr("Fertility"),
            "thermometer",
            "ui.fertility.page",
            "FertilityPage",
            lambda s: s.fertility,
        ),
        "history": Entry(tr("History"), "history", "ui.history.page", "HistoryPage"),
        "insights": Entry(tr("Insights"), "chart-line", "ui.insights.page", "InsightsPage"),
        "report": Entry(tr("Report"), "file-text", "ui.report.page", "ReportPage"),
        "life": Entry(tr("Life changes"), "route", "ui.life.page", "LifePage"),
        "data": Entry(tr("Your data"), "database", "ui.data.page", "DataPage"),
        "settings": Entry(tr("Settings"), "settings", "ui.settings.page", "SettingsPage"),
        "why": Entry(tr("Why this forecast?"), "sun", "ui.today.why", "WhyPage", lambda s: False),
        "tracking": Entry(
            tr("What to track"), "settings", "ui.tracking.page", "TrackingPage", lambda s: False
        ),
    }
