"""The little that the window must know while the log is locked. None of it is about her health."""

import datetime as dt
from pathlib import Path
from typing import Annotated, Any

import msgspec
from PySide6.QtCore import QFileDevice, QIODevice, QSaveFile

from ui.kit.theme import Scheme

FILE_NAME = "window.json"


class Preferences(msgspec.Struct, frozen=True, omit_defaults=True):
    theme: Scheme | None = None
    text_percent: Annotated[int, msgspec.Meta(ge=80, le=200)] = 100
    size: tuple[int, int] = (1372, 880)
    maximised: bool = False
    daily_at: dt.time | None = None
    # The last days dealt with. They move on every day, whether or not anything was due.
    daily_done: dt.date | None = None
    morning_done: dt.date | None = None
    demo: bool = False


def read_preferences(folder: Path) -> Preferences:
    try:
        return msgspec.json.decode((folder / FILE_NAME).read_bytes(), type=Preferences)
    except (OSError, msgspec.DecodeError):
        return Preferences()


def change_preferences(folder: Path, **changes: Any) -> None:
    """Does its best: nothing here is worth stopping her for, on a full disk say."""
    before = read_preferences(folder)
    after = msgspec.structs.replace(before, **changes)
    file = QSaveFile(str(folder / FILE_NAME))
    if after != before and file.open(QIODevice.OpenModeFlag.WriteOnly):
        file.setPermissions(QFileDevice.Permission.ReadOwner | QFileDevice.Permission.WriteOwner)
        file.write(msgspec.json.encode(after))
        file.commit()
