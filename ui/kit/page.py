"""What every page has in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ui.kit.layouts import STRETCH, Item, column, holding, row, scrolling
from ui.kit.session import Session
from ui.kit.theme import GUTTER
from ui.kit.widgets import label

WIDEST_CONTENT = 1180  # pixels; lines any longer are hard to read


class Page(QWidget):
    """Refreshes after a change if it is on screen, and otherwise when it next is."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._stale = True
        session.settled.connect(self._on_settled)

    def refresh(self) -> None:
        raise NotImplementedError

    def lay_out(self, title: str, *items: Item) -> None:
        """The usual arrangement: a title over one scrolling column of cards."""
        self.setAccessibleName(title)
        content = holding(column(label(title, "headline"), *items, STRETCH, spacing=GUTTER))
        content.setMaximumWidth(WIDEST_CONTENT)
        inset = row(content, spacing=0)
        inset.setContentsMargins(0, GUTTER, GUTTER, GUTTER)
        self.scroll_area = scrolling(inset)
        self.setLayout(column(self.scroll_area))

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def _on_settled(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()
