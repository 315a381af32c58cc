"""Keeps her entries out of whatever the system records when something goes wrong."""

import sys
import threading
import traceback
from types import TracebackType


def report(kind: type[BaseException], _: object, trace: TracebackType | None) -> None:
    """Where a bug struck, without the exception's message, which may quote the log."""
    if sys.stderr:
        print(*traceback.format_tb(trace), kind.__name__, sep="", file=sys.stderr)


def keep_crashes_private() -> None:
    # Desktops keep a program's standard error in the system's journal.
    sys.excepthook = report
    threading.excepthook = lambda error: report(error.exc_type, None, error.exc_traceback)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold the key
