"""Reads the CSV files that cohorts come in, and names the row and the reason when it cannot."""

import csv
import re
import unicodedata
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NoReturn, TextIO

import numpy as np

from inference.arrays import Ints
from inference.errors import InputError

# Turns a cell into a value, or raises ValueError with what it should have been.
Parser = Callable[[str], Any]

SEPARATORS = ",;\t|"
MOST_TITLE_ROWS = 20
NOT_RECORDED = frozenset({"", "na", "n/a", "nan", "null"})


@dataclass(frozen=True)
class Table:
    path: Path
    rows: "array[int]"  # each record's row in the file, counted from 1
    columns: dict[str, list[Any]]  # only those that the file has

    def refuse(self, record: int, reason: str) -> NoReturn:
        raise _refusal(self.path, self.rows[record], reason)


def distinct(paths: Iterable[Path]) -> list[Path]:
    """A file that is named twice counts once."""
    return list({path.resolve(): path for path in paths}.values())


def by_person(table: Table, times: Ints, repeat: str) -> tuple[list[str], Ints, list[int]]:
    """The names, the records in order of person and time, and where each person begins.

    A person's second record of one time is refused, in the words of `repeat`.
    """
    persons = table.columns["person"]
    names = {name: index for index, name in enumerate(dict.fromkeys(persons))}
    people = np.array([names[name] for name in persons])
    order = np.lexsort((times, people))
    same_person = np.diff(people[order]) == 0
    for record in order[1:][same_person & (np.diff(times[order]) == 0)]:
        table.refuse(record, f"person {persons[record]!r} {repeat.format(times[record])}")
    return list(names), order, [0, *(np.flatnonzero(~same_person) + 1).tolist(), len(order)]


def read_table(path: Path, parsers: Mapping[str, Parser], required: Collection[str]) -> Table:
    """The columns named in `parsers`, parsed. Other columns and empty rows are passed over."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            table = _read(path, file, parsers, required)
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not UTF-8 text; save it as CSV UTF-8.") from None
    except csv.Error as error:
        raise InputError(f"{path.name} is not a CSV file that can be read: {error}.") from None
    except OSError as error:
        raise InputError(f"{path} could not be read: {error.strerror}.") from None
    if not table.rows:
        raise InputError(f"{path.name} has a header but no rows.")
    return table


def name(cell: str) -> str:
    if not cell:
        raise ValueError("a name or a number")
    return unicodedata.normalize("NFKC", cell)


def whole_number(cell: str) -> int:
    """A count from 0. Spreadsheets may write 28 as 28.0; 1.000 could be a thousand."""
    if not (match := re.fullmatch(r"\+?([0-9]{1,9})([.,]00?)?", cell)):
        raise ValueError("a whole number")
    return int(match[1])


def yes_or_no(cell: str) -> bool:
    if cell.lower() not in {"1", "yes", "true", "0", "no", "false"}:
        raise ValueError("yes or no")
    return cell.lower() in {"1", "yes", "true"}


def optional(parse: Parser, default: object) -> Parser:
    return lambda cell: default if cell.lower() in NOT_RECORDED else parse(cell)


def _read(
    path: Path, file: TextIO, parsers: Mapping[str, Parser], required: Collection[str]
) -> Table:
    header_row, separator, header = _find_header(path, file, required)
    if repeated := [column for column in parsers if header.count(column) > 1]:
        raise _refusal(path, header_row, f"the header has two {repeated[0]} columns")
    table = Table(path, array("q"), {column: [] for column in parsers if column in header})
    readers = [
        (header.index(column), _cell_reader(column, parsers[column]), values.append)
        for column, values in table.columns.items()
    ]
    for row, cells in _records(path, file, separator, header_row, len(header)):
        try:
            for position, read, keep in readers:
                keep(read(cells[position]))
        except ValueError as error:
            raise _refusal(path, row, str(error)) from None
        table.rows.append(row)
    return table


def _find_header(path: Path, file: TextIO, required: Collection[str]) -> tuple[int, str, list[str]]:
    """The row, separator and names of the line that has most of the required columns."""
    candidates = [
        (row, separator, [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in cells])
        for row, line in enumerate(islice(file, MOST_TITLE_ROWS), start=1)
        for separator in SEPARATORS
        for cells in csv.reader([line], delimiter=separator, skipinitialspace=True)
        if line.strip()
    ]
    if not candidates:
        raise InputError(f"{path.name} is empty.")
    row, separator, header = max(candidates, key=lambda found: len({*required} & {*found[2]}))
    if missing := [column for column in required if column not in header]:
        raise _refusal(path, row, f"the header has no {' or '.join(missing)} column")
    return row, separator, header


def _records(
    path: Path, file: TextIO, separator: str, header_row: int, width: int
) -> Iterator[tuple[int, list[str]]]:
    file.seek(0)
    lines = islice(file, header_row, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    for row, cells in enumerate(reader, start=header_row + 1):
        if not "".join(cells).strip():
            continue
        if len(cells) != width:
            # An unquoted decimal comma would otherwise shift values into the wrong columns.
            if "".join(cells[width:]).strip():
                raise _refusal(path, row, f"it has {len(cells)} cells and the header has {width}")
            cells += [""] * (width - len(cells))
        yield row, cells


def _cell_reader(column: str, parse: Parser) -> Parser:
    @cache  # Millions of rows hold few distinct cells.
    def read(cell: str) -> object:
        try:
            return parse(cell.strip())
        except ValueError as error:
            found = repr(cell.strip()[:40]) if cell.strip() else "empty"
            raise ValueError(f"{column} is {found} and should be {error}") from None

    return read


def _refusal(path: Path, row: int, reason: str) -> InputError:
    return InputError(f"{path.name}, row {row}: {reason}.")
