"""The forecast's bars as one pyqtgraph item, whose own bars cannot have round corners."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ui.kit.theme import colour, font, scaled

BAR_SHARE = 0.74  # of each day's width


class RoundedBars(pg.GraphicsObject):  # type: ignore[misc]
    """Bar n stands at x = n, with a height from 0 to 1. A band lies behind the strong ones."""

    def __init__(self, heights: list[float], strong: list[bool], labels: list[str]) -> None:
        super().__init__()
        self._bars = list(zip(heights, strong, labels, strict=True))

    def boundingRect(self) -> QRectF:
        return QRectF(-0.5, 0, len(self._bars), 1)

    def paint(self, painter: QPainter, *_: object) -> None:
        area = painter.transform().mapRect(self.boundingRect())
        painter.resetTransform()  # corners and text are measured in pixels
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font("small", strong=True))
        pitch, headroom = area.width() / len(self._bars), scaled(24)
        inside = [index for index, (_, strong, _) in enumerate(self._bars) if strong]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour("period_soft"))
        band = QRectF(
            area.left() + inside[0] * pitch, area.top() + 1, len(inside) * pitch, area.height() - 1
        )
        painter.drawRoundedRect(band, 9, 9)
        for index, (height, strong, text) in enumerate(self._bars):
            tall, wide = max(height * (area.height() - headroom - 3), 2.5), pitch * BAR_SHARE
            corner = QPointF(
                area.left() + index * pitch + (pitch - wide) / 2, area.bottom() - 3 - tall
            )
            bar = QRectF(corner.x(), corner.y(), wide, tall)
            radius = min(6, wide / 3, tall / 2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("period" if strong else "period_faint"))
            painter.drawRoundedRect(bar, radius, radius)
            painter.setPen(colour("muted"))
            above = QRectF(bar.center().x() - pitch, bar.top() - headroom, 2 * pitch, headroom - 2)
            painter.drawText(
                above, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, text
            )
