"""Notices that she has walked away."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer, Signal

from ui.kit.session import CLOCK_CHECK_MS

_TYPE = QEvent.Type
INPUT = {_TYPE.KeyPress, _TYPE.MouseButtonPress, _TYPE.MouseMove, _TYPE.Wheel, _TYPE.TouchBegin}


class IdleWatch(QObject):
    """An event filter for a QWindow. It goes by the wall clock, so that sleep counts as idle."""

    expired = Signal()

    def __init__(self, parent: QObject, now: Callable[[], float] = time.time) -> None:
        super().__init__(parent)
        self.now = now
        self._last_input = now()
        self._minutes = 0
        self._tick = QTimer(self, interval=CLOCK_CHECK_MS)
        self._tick.timeout.connect(self.check)

    def allow(self, minutes: int) -> None:
        """Sets how long she may be idle, where 0 is for ever."""
        if minutes == self._minutes:
            return
        self._minutes, self._last_input = minutes, self.now()
        if minutes:
            self._tick.start()
        else:
            self._tick.stop()

    def check(self) -> bool:
        too_long = 0 < self._minutes * 60 <= self.now() - self._last_input
        if too_long:
            self.allow(0)
            self.expired.emit()
        return too_long

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in INPUT:
            if self.check():  # the first touch after waking must not count as being there
                return True
            self._last_input = self.now()
        return False
