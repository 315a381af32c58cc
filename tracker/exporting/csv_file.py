"""CSV, a row for each day, made to be opened in a spreadsheet."""

import csv
import datetime as dt
import io
import re
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import structs

from tracker.catalogue import BUILT_IN_SYMPTOMS, Catalogue
from tracker.catalogue_edits import add_symptom, change_symptom
from tracker.day import Day
from tracker.document import Document, bad_value, from_document
from tracker.errors import TidebookError
from tracker.log import Log
from tracker.temperature import parse_temperature

COLUMNS: tuple[str, ...] = Day.__struct_fields__
KINDS = {field.name: field.type for field in structs.fields(Day)}

# A spreadsheet runs a cell that starts with one of these signs, even after spaces, unless an
# apostrophe comes first. Her own apostrophes there get one more, so one can always be taken off.
FORMULA = re.compile(r"'*[-=+@\s\uff0b\uff0d\uff1d\uff20]")
RATING = re.compile(r"(.+):\s*(\d{1,2})\s*/\s*(5|10)")
YES_OR_NO = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def write_csv(log: Log) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows(_row(day, log.catalogue) for day in log.days.values())
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that this is UTF-8


def read_csv(rows: Iterable[Mapping[str, str]]) -> Log:
    """From rows keyed by COLUMNS, with ISO dates and with cells as they stand in the file."""
    days, scales = [], dict[str, int]()
    for row in rows:
        date = _date(row.get("date", ""))
        fields = {}
        for name in COLUMNS[1:]:
            if cell := row.get(name, "").lstrip():
                try:
                    fields[name] = _value(name, _unguarded(cell), scales)
                except (ValueError, KeyError, csv.Error, TidebookError) as error:
                    raise bad_value(date, name, cell) from error
        days.append(Day(date, **fields))
    own = Log()
    for name, scale in scales.items():
        own, symptom = add_symptom(own, name)
        if symptom.id not in BUILT_IN_SYMPTOMS:
            own = change_symptom(own, symptom.id, scale=scale)
    return from_document(Document(days=days, symptoms=list(own.symptoms.values())))


def _row(day: Day, catalogue: Catalogue) -> list[object]:
    cells = structs.asdict(day) | {
        "symptoms": _listed(map(catalogue.public_name, day.symptoms)),
        "ratings": _listed(
            f"{catalogue.public_name(id)}: {rating}/{catalogue.symptoms[id].scale}"
            for id, rating in day.ratings.items()
        ),
        "disturbed": "yes" if day.disturbed else "",
        "exclude_cycle": "yes" if day.exclude_cycle else "",
    }
    return [f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in cells.values()]


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def _listed(items: Iterable[str]) -> str:
    quoted = ('"{}"'.format(i.replace('"', '""')) if {";", '"'} & set(i) else i for i in items)
    return "; ".join(quoted)


def _items(cell: str) -> list[str]:
    rows = csv.reader(cell.splitlines(), delimiter=";", skipinitialspace=True)
    return [item.strip() for row in rows for item in row if item.strip()]


def _date(cell: str) -> dt.date:
    try:
        return dt.date.fromisoformat(cell.strip())
    except ValueError as error:
        raise TidebookError(
            '"{text}" is not a date; write one like 2026-05-14.', text=cell[:40]
        ) from error


def _value(name: str, cell: str, scales: dict[str, int]) -> Any:
    """Also notes in `scales` what each rated symptom is rated out of."""
    word = "_".join(cell.casefold().split())
    if name == "note":
        return cell
    if name == "symptoms":
        return tuple(_items(cell))
    if name == "ratings":
        ratings = {}
        for item in _items(cell):
            if not (rated := RATING.fullmatch(item)):
                raise ValueError(item)
            ratings[rated[1]], scales[rated[1]] = int(rated[2]), int(rated[3])
        return ratings
    if KINDS[name] is bool:
        return YES_OR_NO[word or "no"]
    if name == "temperature" and word:
        return parse_temperature(cell)
    return msgspec.convert(word or None, KINDS[name])
