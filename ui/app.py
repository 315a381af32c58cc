"""Starts Qt and shows the window. Whatever the first paint does not need comes after it."""

from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QTimer, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from ui.desktop.crashes import keep_crashes_private
from ui.desktop.instance import Instance
from ui.desktop.signals import quit_on_signals
from ui.window import Window

AFTER_FIRST_PAINT_MS = 300


def run(folder: Path, *, hidden: bool = False) -> None:
    """Returns when she quits, or at once if Tidebook is already running on this folder."""
    keep_crashes_private()
    app = QApplication(["tidebook"])
    instance = Instance(folder)
    if not instance.claim():
        if not hidden:
            instance.call_first()
        return
    quit_on_signals(app)
    app.setDesktopFileName("tidebook")
    app.setWindowIcon(QIcon(str(files("assets") / "icons/tidebook.svg")))
    install_translations(app, Path(str(files("assets") / "translations")))

    window = Window(folder)
    instance.called.connect(window.present)
    app.aboutToQuit.connect(window.close)
    if not hidden:
        window.show()
    QTimer.singleShot(AFTER_FIRST_PAINT_MS, window, lambda: _join_desktop(window, hidden))
    app.exec()
    instance.release()


def install_translations(app: QApplication, folder: Path) -> None:
    """Uses a bundled tidebook_LANGUAGE.qm for the system's language, and Qt's own words with it."""
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, place in (("tidebook", str(folder)), ("qtbase", qt_folder)):
        translator = QTranslator(app)
        if not translator.load(QLocale(), name, "_", place):
            return
        app.installTranslator(translator)


def _join_desktop(window: Window, hidden: bool) -> None:
    from ui.desktop.presence import Presence

    presence = Presence(window, stays=hidden)
    if hidden and not window.isVisible() and not presence.tray.isVisible():
        window.showMinimized()  # with no tray, the taskbar is the way back to it
