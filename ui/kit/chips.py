"""Chips: one click says yes, another takes it back."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from ui.kit.icons import icon
from ui.kit.layouts import Wrap
from ui.kit.theme import colour, font, scaled
from ui.kit.widgets import literal

T = TypeVar("T")


class Chip(QAbstractButton):
    """Keeps its width when ticked, so that its neighbours never move under the pointer."""

    def __init__(self, text: str, on_click: Callable[[bool], object], ink: str = "accent") -> None:
        super().__init__()
        self._label, self._ink = text, ink
        self.setText(literal(text))
        self.setAccessibleName(text)
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: on_click(self.isChecked()))

    def sizeHint(self) -> QSize:
        return QSize(QFontMetrics(font()).horizontalAdvance(self._label) + scaled(30), scaled(32))

    def paintEvent(self, event: QPaintEvent) -> None:
        ticked = self.isChecked()
        fill = self._ink if ticked else "accent_soft" if self.underMouse() else "card"
        text_ink = f"on_{self._ink}" if ticked else "text" if self.isEnabled() else "outline"
        edge = QPen(colour(self._ink if ticked else "soft_outline"), 1)
        shape = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QPen(colour("text"), 2))
                ring = shape.adjusted(0.5, 0.5, -0.5, -0.5)
                painter.drawRoundedRect(ring, ring.height() / 2, ring.height() / 2)
                shape.adjust(3, 3, -3, -3)
            painter.setPen(edge)
            painter.setBrush(colour(fill))
            painter.drawRoundedRect(shape, shape.height() / 2, shape.height() / 2)
            area = self.rect().adjusted(scaled(20 if ticked else 7), 0, -scaled(7), 0)
            if ticked:
                size = scaled(13)
                place = QRect(scaled(7), (self.height() - size) // 2, size, size)
                icon("check", text_ink).paint(painter, place)
            painter.setFont(font())
            painter.setPen(colour(text_ink))
            text = painter.fontMetrics().elidedText(
                self._label, Qt.TextElideMode.ElideRight, area.width()
            )
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)


class Choice(QWidget, Generic[T]):
    """Chips of which at most one is ticked. Unticking it chooses None."""

    def __init__(
        self,
        name: str,
        options: Mapping[T, str],
        on_choice: Callable[[T | None], object],
        inks: Mapping[T, str] | None = None,
    ) -> None:
        super().__init__()
        self._on_choice = on_choice
        self.chips = {
            value: self._chip(value, text, (inks or {}).get(value, "accent"))
            for value, text in options.items()
        }
        for value, chip in self.chips.items():
            chip.setAccessibleName(f"{name}: {options[value]}")
        self.setLayout(Wrap(*self.chips.values()))

    def show_value(self, chosen: T | None) -> None:
        for value, chip in self.chips.items():
            chip.setChecked(value == chosen)

    def _chip(self, value: T, text: str, ink: str) -> Chip:
        def choose(ticked: bool) -> None:
            self.show_value(value if ticked else None)
            self._on_choice(value if ticked else None)

        return Chip(text, choose, ink)
