"""One log's files. Nothing is held open between uses, so any system lets a file be replaced."""

import datetime as dt
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from tracker.files import DRAFTS, drafting, using, write_file
from tracker.store.backups import backups_in
from tracker.store.cipher import Damaged, Database, connect, exclusive
from tracker.store.keys import ID_BYTES, Envelope, Key, read_envelope
from tracker.store.records import Contents, to_snapshot
from tracker.store.schema import migrate, write_rows
from tracker.store.sealed import envelope_in

OTHERS = "others"  # holds the folders of further logs on the same login


class Folder:
    """Whatever changes a file here expects `locked` to be held."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / "log.db"
        self.journal = path / "log.db-journal"
        self.backups = path / "backups"
        self.damaged = path / "damaged"
        self.keychain_mark = path / "in-keychain"

    @property
    def has_log(self) -> bool:
        """A log whose file has vanished still counts while it has a backup."""
        with using(self.path):
            return self.database.exists() or bool(backups_in(self.backups))

    @property
    def top(self) -> "Folder":
        """The data folder, which is this one unless this is a further log."""
        further = self.path.parent.name == OTHERS and self.path.name.startswith("log-")
        return Folder(self.path.parent.parent) if further else self

    def logs(self) -> list["Folder"]:
        """The first log, then any further ones."""
        with using(self.path):
            further = map(Folder, sorted(self.path.glob(f"{OTHERS}/log-*")))
            return [folder for folder in (self, *further) if folder.has_log]

    @contextmanager
    def locked(self) -> Iterator[None]:
        with using(self.path), exclusive(self.path / "log.lock"):
            yield

    def stamp(self) -> bytes:
        """The key's id, then bytes that every commit changes, as it encrypts page 1 afresh."""
        try:
            with self.database.open("rb", buffering=0) as file:
                return file.read(2 * ID_BYTES)
        except FileNotFoundError:
            return b""

    def key_id(self) -> str:
        return self.stamp()[:ID_BYTES].hex()

    def key_files(self) -> list[Path]:
        return list(self.path.glob(f"log-{'[0-9a-f]' * 2 * ID_BYTES}.key"))

    def key_file(self, id: str) -> Path:
        return self.path / f"log-{id}.key"

    def envelopes(self) -> list[Envelope]:
        """The log's envelope, of which each backup has a spare. If the log is damaged, all."""
        id, found = self.key_id(), {}
        for envelope in filter(None, self._all_envelopes()):
            if envelope.id == id:
                return [envelope]
            found[envelope.id] = envelope
        return list(found.values())

    def _all_envelopes(self) -> Iterator[Envelope | None]:
        yield from (read_envelope(path.read_bytes()) for path in self.key_files())
        yield from (envelope_in(backup.path) for backup in backups_in(self.backups))

    def connect(self, key: Key) -> AbstractContextManager[Database]:
        if self.key_id() != key.id:
            raise Damaged
        return connect(self.database, key.secret, bytes.fromhex(key.id))

    def rebuild(self, contents: Contents, key: Key) -> None:
        """Writes the log afresh. One rename moves it from the old file and key to the new."""
        self.keep_envelope(key)
        with drafting(self.database, replace=True) as draft:
            with connect(draft, key.secret, bytes.fromhex(key.id)) as db:
                db.execute("PRAGMA journal_mode = MEMORY")
                db.execute("PRAGMA synchronous = OFF")  # the draft is synced once, at the end
                migrate(db)
                write_rows(db, to_snapshot(contents).tables)
            # The old file's journal must never be played into the new one.
            self.journal.unlink(missing_ok=True)

    def keep_envelope(self, key: Key) -> None:
        path = self.key_file(key.id)
        if not path.exists() or path.read_bytes() != key.envelope.text:
            write_file(path, key.envelope.text, replace=True)

    def sweep(self, key: Key) -> None:
        """Clears away replaced keys, and whatever a crash left half written."""
        drafts = (*self.path.glob(DRAFTS), *self.backups.glob(DRAFTS))
        for path in {*drafts, *self.key_files()} - {self.key_file(key.id)}:
            with suppress(OSError):
                path.unlink()

    def set_aside(self) -> None:
        """Copies the damaged file, so that there is no moment without a log."""
        if self.database.exists():
            self.damaged.mkdir(0o700, exist_ok=True)
            name = f"{dt.datetime.now(dt.UTC):%Y-%m-%d-%H%M%S-%f}"
            for path in filter(Path.exists, (self.database, self.journal)):
                write_file(self.damaged / f"{name}-{path.name}", path.read_bytes())

    def delete_damaged(self) -> None:
        if self.damaged.exists():
            shutil.rmtree(self.damaged)

    def delete(self) -> None:
        """Only Tidebook's own files go, since she may have named a folder that holds others."""
        self.delete_damaged()
        backups = [backup.path for backup in backups_in(self.backups)]
        drafts = (*self.path.glob(DRAFTS), *self.backups.glob(DRAFTS))
        for path in (*backups, *drafts, self.database, self.journal, *self.key_files()):
            path.unlink(missing_ok=True)
        with suppress(OSError):
            self.backups.rmdir()
