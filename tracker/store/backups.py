"""Automatic backups in one folder: finding, writing, thinning and rewriting them."""

import datetime as dt
import re
from collections.abc import Callable, Collection, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast, get_args

from tracker.errors import TidebookError
from tracker.files import drafting, using
from tracker.store.sealed import envelope_in, unseal

Reason = Literal["automatic", "manual", "import", "restore", "migration"]

TIME = "%Y-%m-%d-%H%M%S-%f"  # in UTC
NAME = re.compile(rf"backup-([-\d]{{24}})-({'|'.join(get_args(Reason))})\.tidebook")

KEPT_NEWEST = 3
KEPT_FOR_A_REASON = 10


@dataclass(frozen=True)
class Backup:
    path: Path
    made: dt.datetime  # aware
    reason: Reason  # the last three are what it came before


def backups_in(folder: Path, key_ids: Collection[str] | None = None) -> list[Backup]:
    """Newest first. Logs may share a folder, and the keys tell which are whose."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if name := NAME.fullmatch(path.name):
                with suppress(ValueError):
                    found.append(Backup(path, _instant(name[1]), cast(Reason, name[2])))
    if key_ids is not None:
        found = [b for b in found if (e := envelope_in(b.path)) and e.id in key_ids]
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def _instant(text: str) -> dt.datetime:
    year, month, day, time, microsecond = text.split("-")
    return dt.datetime.fromisoformat(f"{year}{month}{day}T{time}.{microsecond}Z")


def add_backup(folder: Path, data: bytes, secret: bytes, reason: Reason) -> Backup:
    made = dt.datetime.now(dt.UTC)
    path = folder / f"backup-{made:{TIME}}-{reason}.tidebook"
    write_verified(path, data, secret)
    return Backup(path, made, reason)


def write_verified(path: Path, data: bytes, secret: bytes) -> None:
    """The file gets its name only after it has been read back and opened."""
    with drafting(path, replace=True) as draft:
        draft.write_bytes(data)
        unseal(draft.read_bytes(), secret)


def thin(backups: list[Backup], now: dt.datetime) -> None:
    for backup in set(backups) - worth_keeping(backups, now):
        with suppress(TidebookError), using(backup.path):
            backup.path.unlink()


def worth_keeping(backups: list[Backup], now: dt.datetime) -> set[Backup]:
    """Of backups given newest first: one a day for a week, then one a week, month and year."""

    def period(backup: Backup) -> Hashable:
        age, date = (now - backup.made).days, backup.made.date()
        if age < 7:
            return date
        if age < 35:
            return "week", date.isocalendar()[:2]
        return (date.year, date.month) if age < 365 else date.year

    for_a_reason = [b for b in backups if b.reason != "automatic" and (now - b.made).days < 90]
    return {
        *[backup for backup in backups if backup.made <= now][:KEPT_NEWEST],
        *for_a_reason[:KEPT_FOR_A_REASON],
        *_first_of_each(backups, period),
    }


def _first_of_each(backups: list[Backup], group: Callable[[Backup], Hashable]) -> Iterable[Backup]:
    return {group(backup): backup for backup in reversed(backups)}.values()
