"""The backdrop to everything before the log: one card, above a still sea."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLayout, QWidget

from assets import read_asset
from ui.kit.forms import Form
from ui.kit.layouts import STRETCH, clear, column, holding, row, scrolling
from ui.kit.theme import GAP, GUTTER, PAD, colour, scaled
from ui.kit.widgets import Card, label

# Far to near: the level and height as shares of the window, crests across it, phase, opacity.
WAVES = (
    (0.60, 0.030, 1.1, 0.6, 0.07),
    (0.69, 0.034, 1.4, 3.1, 0.10),
    (0.79, 0.036, 0.9, 5.0, 0.15),
    (0.89, 0.030, 1.2, 1.9, 0.24),
)


class Picture(QWidget):
    """A decorative icon, in the accent colour unless it has its own."""

    def __init__(self, name: str, size: int) -> None:
        super().__init__()
        self._drawing, self._size = read_asset(f"icons/{name}.svg"), size

    def sizeHint(self) -> QSize:
        return QSize(scaled(self._size), scaled(self._size))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = scaled(self._size)
        drawing = self._drawing.replace(b"currentColor", colour("accent").name().encode())
        with QPainter(self) as painter:
            QSvgRenderer(drawing).render(painter, QRectF(0, (self.height() - side) / 2, side, side))


class Stage(QWidget):
    """Shows one step at a time, as wide as the step asks or as the window allows."""

    def __init__(self) -> None:
        super().__init__()
        self.step = Form()
        self._card = Card(self.step)
        self._width = 0
        brand = row(
            STRETCH, Picture("tidebook", 36), label("Tidebook", "brand", wrap=False), STRETCH
        )
        self._card.column.setContentsMargins(*[PAD + GAP] * 4)
        self._centre = holding(column(brand, self._card, spacing=PAD))
        across = row(STRETCH, spacing=0)
        across.addWidget(self._centre, 1000)
        across.addStretch(1)
        down = column(spacing=0, margin=GUTTER)
        down.addStretch(2)
        down.addLayout(across)
        down.addStretch(3)
        self._area = scrolling(down)
        self.setLayout(column(self._area))

    def show_step(self, step: Form, width: int = 520) -> None:
        clear(self._card.column)
        self.step, self._width = step, width
        self._fit()
        self._card.column.addWidget(step)
        step.show()
        step.setFocus()
        self._area.verticalScrollBar().setValue(0)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = self.width(), self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for level, swell, crests, phase, opacity in WAVES:
                crest = [
                    QPointF(
                        width * x,
                        height * (level + swell * math.sin(phase + math.tau * crests * x)),
                    )
                    for x in (step / 80 for step in range(81))
                ]
                painter.setBrush(colour("accent", opacity))
                painter.drawPolygon(QPolygonF([*crest, QPointF(width, height), QPointF(0, height)]))

    def _fit(self) -> None:
        self._centre.setMaximumWidth(scaled(self._width))


def point(icon: str, text: str) -> QLayout:
    """One line of a list, with an icon for its bullet."""
    line = row(Picture(icon, 18), spacing=GAP)
    line.addWidget(label(text), 1)
    return line
