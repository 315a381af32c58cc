"""Rows from another app's SQLite file, which is opened in memory and not trusted."""

import sqlite3
from contextlib import closing
from itertools import islice

from tracker.importing import limits
from tracker.importing.errors import damaged
from tracker.importing.files import File

SQLITE_MAGIC = b"SQLite format 3\0"

Tables = dict[str, list[dict[str, object]]]


def read_tables(file: File, *names: str) -> Tables:
    """Those of these tables that the file has, with all names in lower case."""
    if not file.head.startswith(SQLITE_MAGIC):
        return {}
    # Bytes 18 and 19 may ask for a write-ahead log, which a database in memory cannot have.
    data = file.data[:18] + b"\1\1" + file.data[20:]
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(data)
            database.text_factory = lambda text: text.decode(errors="replace")
            database.execute("PRAGMA trusted_schema = OFF")
            # Views could run without end.
            listed = database.execute("SELECT lower(name) FROM sqlite_master WHERE type = 'table'")
            present = {name for (name,) in listed}
            return {name: _rows(database, name) for name in names if name in present}
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        raise damaged(file.name) from error


def _rows(database: sqlite3.Connection, table: str) -> list[dict[str, object]]:
    cursor = database.execute(f"SELECT * FROM {table}")
    columns = [column[0].lower() for column in cursor.description]
    rows = [dict(zip(columns, row, strict=True)) for row in islice(cursor, limits.MOST_ENTRIES + 1)]
    limits.check_count(len(rows))
    return rows
