"""How a day's bleeding and a chosen symptom are drawn. Flow differs by height, not by colour."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.day import Flow
from ui.kit.theme import colour, font, scaled

Mark = Callable[[QPainter, QRectF], object]

HEIGHTS: dict[Flow, float] = {"light": 0.36, "medium": 0.68, "heavy": 1.0, "unspecified": 0.68}
SHOWN_FLOWS: tuple[Flow, ...] = ("spotting", "light", "medium", "heavy", "unspecified")


def fill(painter: QPainter, place: QRectF, ink: QColor, radius: float = 3) -> None:
    radius = min(radius, place.width() / 2, place.height() / 2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    painter.drawRoundedRect(place, radius, radius)


def paint_flow(painter: QPainter, cell: QRectF, flow: Flow | None, ink: QColor) -> None:
    """A bar for an amount, a hollow one where she gave no amount, and a sliver for spotting."""
    if flow is None or flow == "none":
        return
    bar = QRectF(cell)
    bar.setTop(cell.bottom() - cell.height() * HEIGHTS.get(flow, 0.14))
    if flow == "spotting":
        bar.adjust(cell.width() / 4, 0, -cell.width() / 4, 0)
    if flow != "unspecified":
        fill(painter, bar, ink)
        return
    wash = QColor(ink)
    wash.setAlphaF(0.35)
    painter.setPen(QPen(ink, 1.2))
    painter.setBrush(wash)
    painter.drawRoundedRect(bar.adjusted(0.6, 0.6, -0.6, -0.6), 2, 2)


def paint_symptom(painter: QPainter, centre: QPointF) -> None:
    painter.setPen(QPen(colour("card"), 1))
    painter.setBrush(colour("accent"))
    painter.drawEllipse(centre, scaled(4), scaled(4))


class Key(QWidget):
    """One entry of a legend."""

    def __init__(self, text: str, mark: Mark) -> None:
        super().__init__()
        self._mark = mark
        self.set_text(text)

    def set_text(self, text: str) -> None:
        self.setAccessibleName(text)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        text = QFontMetrics(font("small")).horizontalAdvance(self.accessibleName())
        return QSize(text + scaled(30), scaled(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._mark(painter, QRectF(0, scaled(2), scaled(13), scaled(15)))
            painter.setFont(font("small"))
            painter.setPen(colour("muted"))
            area = self.rect().adjusted(scaled(19), 0, 0, 0)
            text = painter.fontMetrics().elidedText(
                self.accessibleName(), Qt.TextElideMode.ElideRight, area.width()
            )
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
