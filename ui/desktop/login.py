"""Starting at login, in each desktop's own way."""

import os
import plistlib
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QSettings

from tracker.errors import TidebookError

RUN_KEY = r"HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Run"


class LoginItem(Protocol):
    def is_on(self) -> bool: ...

    def set(self, command: list[str] | None) -> None:
        """Has the desktop run a command at login, or with None, stop."""


@dataclass(frozen=True)
class LoginFile:
    """Linux and macOS each read a folder of small files."""

    path: Path
    describe: Callable[[list[str]], bytes]

    def is_on(self) -> bool:
        return self.path.exists()

    def set(self, command: list[str] | None) -> None:
        try:
            if command:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.write_bytes(self.describe(command))
            else:
                self.path.unlink(missing_ok=True)
        except OSError as error:
            raise TidebookError(
                "Starting at login could not be changed: {reason}.", reason=error.strerror
            ) from error


@dataclass(frozen=True)
class LoginValue:
    """Windows reads the values of one registry key."""

    key: QSettings

    def is_on(self) -> bool:
        return self.key.contains("Tidebook")

    def set(self, command: list[str] | None) -> None:
        if command:
            self.key.setValue("Tidebook", subprocess.list2cmdline(command))
        else:
            self.key.remove("Tidebook")
        self.key.sync()


def desktop_entry(command: list[str]) -> bytes:
    # The format escapes twice: once inside the quotes, and once more as a string value.
    escaped = (re.sub(r'(["`$\\])', r"\\\1", word) for word in command)
    line = " ".join(f'"{word}"' for word in escaped).replace("\\", "\\\\").replace("%", "%%")
    return os.fsencode(f"[Desktop Entry]\nType=Application\nName=Tidebook\nExec={line}\n")


def launch_agent(command: list[str]) -> bytes:
    return plistlib.dumps({"Label": "tidebook", "ProgramArguments": command, "RunAtLoad": True})


def login_item() -> LoginItem:
    if sys.platform == "win32":
        return LoginValue(QSettings(RUN_KEY, QSettings.Format.NativeFormat))
    if sys.platform == "darwin":
        return LoginFile(Path.home() / "Library/LaunchAgents/tidebook.plist", launch_agent)
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return LoginFile(config / "autostart/tidebook.desktop", desktop_entry)


def login_command(folder: Path) -> list[str]:
    """What starts this installation of Tidebook out of sight."""
    # -P keeps whatever lies in the folder that login starts in from being imported.
    interpreter = ["-P", "-c", "from ui.commands import main; main()"]
    program, frozen = Path(sys.executable), getattr(sys, "frozen", False)
    if sys.platform == "win32":  # the twin that opens no console
        program = program.with_name("tidebook-window.exe" if frozen else "pythonw.exe")
    return [
        str(program),
        *([] if frozen else interpreter),
        "--data-dir",
        str(folder.resolve()),
        "background",
    ]
