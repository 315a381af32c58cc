"""A short table of words."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from ui.kit.theme import GUTTER, TIGHT
from ui.kit.widgets import Role, label

WIDEST_CELL = 24  # characters; a column takes room for its longest text, up to this


def text_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(GUTTER)
    grid.setVerticalSpacing(TIGHT)
    for line, cells in enumerate((header, *rows)):
        role: Role = "body" if line else "section"
        for place, text in enumerate(cells):
            grid.addWidget(label(text, role), line, place, Qt.AlignmentFlag.AlignTop)
            share = min(len(text), WIDEST_CELL)
            grid.setColumnStretch(place, max(grid.columnStretch(place), share))
    return grid
