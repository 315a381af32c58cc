import datetime as dt
from dataclasses import dataclass

import pytest
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from tracker.store import create_book
from ui.kit.session import Session
from ui.kit.work import finish_background_work
from ui.workspace import Workspace


@dataclass
class Clock:
    today: dt.date = dt.date(2026, 5, 14)

    def __call__(self):
        return self.today


class User:
    """Finds things by what they say, as a person or a screen reader would."""

    def __init__(self, qtbot, qapp):
        self.qtbot, self.qapp = qtbot, qapp

    def wait(self):
        for _ in range(3):
            finish_background_work()
            self.qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def find(self, within, name, kind=QWidget):
        shown = [w for w in within.findChildren(kind) if w.isVisible()]
        found = [w for w in shown if w.accessibleName() == name]
        assert found, (
            f"no {name!r} among {[w.accessibleName() for w in shown if w.accessibleName()]}"
        )
        return found[0]

    def click(self, within, name):
        self.qtbot.mouseClick(self.find(within, name, QAbstractButton), Qt.MouseButton.LeftButton)
        self.wait()

    def reads(self, within):
        return "\n".join(w.text() for w in within.findChildren(QLabel) if w.isVisible())


@pytest.fixture(autouse=True)
def british_locale():
    QLocale.setDefault(QLocale("en_GB"))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def user(qtbot, qapp):
    return User(qtbot, qapp)


@pytest.fixture
def open_workspace(user, home, clock):
    """Opens the unlocked window on a real store that holds the given log."""
    opened = []

    def open_workspace(log=None, size=(1372, 880)):
        book, _ = create_book(home / str(len(opened)), None)
        if log is not None:
            book.edit("Fill", lambda _: log)
        workspace = Workspace(Session(book, clock))
        opened.append(workspace)
        workspace.resize(*size)
        workspace.show()
        workspace.activateWindow()
        user.wait()
        return workspace

    yield open_workspace
    for workspace in opened:
        user.wait()
        workspace.session.close()
        workspace.session.deleteLater()
        workspace.deleteLater()
    user.wait()
