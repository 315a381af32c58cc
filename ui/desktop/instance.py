"""One window for each data folder. Qt's usual way to arrange this needs its network module."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, Signal


class Instance(QObject):
    """The first launch holds a lock and watches a file. Later ones write to it and leave."""

    called = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._bell = folder / "window.bell"
        self._lock = QLockFile(str(folder / "window.lock"))
        self._lock.setStaleLockTime(0)  # stale only once its process has gone, however old

    def claim(self) -> bool:
        """Whether this launch should open the window."""
        # Opening the log explains a folder that cannot be written, so here it stops nothing.
        with suppress(OSError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            self._bell.touch(0o600, exist_ok=False)
        if not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            return False
        if self._bell.exists():
            QFileSystemWatcher([str(self._bell)], self).fileChanged.connect(self.called)
        return True

    def call_first(self) -> None:
        self._bell.touch()

    def release(self) -> None:
        self._lock.unlock()
