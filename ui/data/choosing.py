"""Choosing dates and topics, for an export or an erasure."""

from PySide6.QtWidgets import QWidget

from tracker.errors import TidebookError
from tracker.selection import Selection
from ui.kit.chips import Chip
from ui.kit.fields import DateField, Select, captioned
from ui.kit.language import tr
from ui.kit.layouts import Wrap, column, holding, row
from ui.kit.session import Session
from ui.kit.theme import GAP, TIGHT, scaled
from ui.kit.widgets import Button, label
from ui.kit.words import topic_names


class SelectionFields(QWidget):
    def __init__(self, session: Session, *, ticked: bool) -> None:
        super().__init__()
        formats, today = session.formats, session.today
        self._first = DateField(tr("From"), formats, next(iter(session.log.days), today), today)
        self._last = DateField(tr("To"), formats, today, today)
        between = holding(row(captioned(self._first), captioned(self._last)))
        between.hide()
        dates = {False: tr("All dates"), True: tr("Some dates")}
        self._limited = Select(tr("Dates"), dates, between.setVisible)
        self._limited.setMinimumWidth(scaled(130))
        self._chips = {topic: Chip(name, lambda _: None) for topic, name in topic_names().items()}
        self._tick(ticked)
        topics = Wrap(
            *self._chips.values(),
            Button(tr("Tick all"), lambda: self._tick(True), "link"),
            Button(tr("Tick none"), lambda: self._tick(False), "link"),
        )
        self.setLayout(
            column(
                Wrap(holding(captioned(self._limited)), between, spacing=GAP),
                column(label(tr("Topics"), "section"), topics, spacing=TIGHT),
            )
        )
        self.setFocusProxy(self._limited)

    def selection(self) -> Selection:
        topics = frozenset(topic for topic, chip in self._chips.items() if chip.isChecked())
        if not topics:
            raise TidebookError("Tick at least one topic first.")
        if self._limited.value:
            return Selection(self._first.value, self._last.value, topics)
        return Selection(topics=topics)

    def _tick(self, ticked: bool) -> None:
        for chip in self._chips.values():
            chip.setChecked(ticked)
