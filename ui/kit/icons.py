"""Lucide icons in the theme's colours."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from assets import read_asset
from ui.kit.theme import colour


def icon(name: str, ink: str = "muted", pixels: int = 72) -> QIcon:
    return _rendered(name, colour(ink).name(), pixels)


@cache
def _rendered(name: str, ink: str, pixels: int) -> QIcon:
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    drawing = read_asset(f"icons/{name}.svg").replace(b"currentColor", ink.encode())
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter)
    return QIcon(pixmap)
