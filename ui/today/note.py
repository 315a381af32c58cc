"""The day's note, saved as she types."""

import datetime as dt

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit

from tracker import edits
from ui.kit.language import tr
from ui.kit.session import Session
from ui.kit.theme import scaled

SAVE_WITHIN_MS = 300


class NoteField(QPlainTextEdit):
    def __init__(self, session: Session) -> None:
        super().__init__(placeholderText=tr("Anything else about this day"), tabChangesFocus=True)
        self._session = session
        self._date = session.today
        self._unsaved = False
        self.setAccessibleName(tr("Note"))
        self._timer = QTimer(self, singleShot=True, interval=SAVE_WITHIN_MS)
        self._timer.timeout.connect(self.save)
        self.textChanged.connect(self._on_typed)
        session.closing.connect(self.save)

    def show_day(self, date: dt.date) -> None:
        self.setFixedHeight(scaled(96))
        if self._unsaved and date == self._date:
            return
        self.save()
        note = self._session.log.day(date).note
        if date != self._date or note != self._text():
            self.blockSignals(True)
            self.setPlainText(note)
            self.blockSignals(False)
        self._date, self._unsaved = date, False

    def save(self) -> None:
        """If this fails, her words stay in the field, and the next key tries again."""
        self._timer.stop()
        if self._unsaved:
            date, today, note = self._date, self._session.today, self._text()
            self._unsaved = not self._session.edit(
                tr("Write a note"),
                lambda log: edits.set_fields(log, date, today, note=note),
                merge=("note", date),
            )

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.save()
        super().focusOutEvent(event)

    def _text(self) -> str:
        # toPlainText() would turn her no-break spaces into plain ones.
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def _on_typed(self) -> None:
        self._unsaved = True
        if not self._timer.isActive():
            self._timer.start()
