"""The page she opens each morning."""

import datetime as dt

from ui.kit.page import Page


class TodayPage(Page):
    def refresh(self) -> None: ...

    def open_day(self, date: dt.date) -> None: ...

    def start_search(self) -> None: ...
