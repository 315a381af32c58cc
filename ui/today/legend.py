"""The key under the calendar. It lists only what is on show."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ui.kit.language import tr
from ui.kit.layouts import Wrap
from ui.kit.theme import GUTTER, colour, font, scaled
from ui.today.day_cell import Marks, paint_ground, paint_symbols


class Key(QWidget):
    def __init__(self, text: str, sample: Marks) -> None:
        super().__init__()
        self._text, self._sample = text, sample
        self.setAccessibleName(text)

    def sizeHint(self) -> QSize:
        return QSize(
            scaled(20) + QFontMetrics(font("small")).horizontalAdvance(self._text), scaled(18)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        size, middle = scaled(13), self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_ground(painter, QRectF(0.5, middle - size / 2, size, size), self._sample)
            paint_symbols(painter, QPointF(scaled(3), middle), size + 2, self._sample)
            painter.setFont(font("small"))
            painter.setPen(colour("muted"))
            painter.drawText(
                self.rect().adjusted(scaled(19), 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self._text
            )


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._keys = {
            "period": Key(tr("Period"), Marks(period=True)),
            "bleeding_chance": Key(tr("Chance of bleeding"), Marks(bleeding_chance=0.5)),
            "break_day": Key(tr("Break day"), Marks(break_day=True)),
            "other_bleeding": Key(tr("Bleeding outside a period"), Marks(flow="light")),
            "spotting": Key(tr("Spotting"), Marks(flow="spotting")),
            "none": Key(tr("No bleeding"), Marks(flow="none")),
            "entries": Key(tr("Something logged"), Marks(entries=1)),
            "symptom_likely": Key(tr("Symptom likely"), Marks(symptom_likely=True)),
            "fertile_chance": Key(
                tr("More likely fertile; any day can be"), Marks(fertile_chance=0.9)
            ),
        }
        self.setLayout(Wrap(*self._keys.values(), spacing=GUTTER, line_spacing=2))

    def explain(self, shown: Sequence[Marks]) -> None:
        for name, key in self._keys.items():
            used = any(marks.flow == name or getattr(marks, name, False) for marks in shown)
            key.setHidden(not used)
