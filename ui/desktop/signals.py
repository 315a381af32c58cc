"""Lets Ctrl+C and a shutdown close the window properly."""

import os
import signal
import sys

from PySide6.QtCore import QCoreApplication, QSocketNotifier


def quit_on_signals(app: QCoreApplication) -> None:
    """Python runs no handler while Qt waits for events, so a pipe wakes it, with no polling."""
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        return
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    signal.set_wakeup_fd(writing)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: None)

    def leave() -> None:
        os.read(reading, 1)
        app.quit()

    QSocketNotifier(reading, QSocketNotifier.Type.Read, app).activated.connect(lambda: leave())
