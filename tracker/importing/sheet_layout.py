"""Works out what the columns of a person's own spreadsheet mean."""

import re
from dataclasses import dataclass
from typing import Literal

from tracker.importing import words
from tracker.importing.dates import is_date
from tracker.importing.tables import TOP_ROWS, Row, Sheet

Role = Literal[
    "date",
    "start",
    "end",
    "length",
    "cycle",  # a number that follows from the dates
    "period_day",
    "flow",
    "spotting",
    "temperature",
    "disturbed",
    "mucus",
    "lh",
    "pregnancy_test",
    "symptoms",
    "mood",
    "note",
    "symptom",  # the column's name is that of a symptom
    "unknown",
]

_PERIOD = "(?:periods?|menstruation|menses|bleed|bleeding|flow|periode|règles|regla|per[ií]odo)"
_START = "(?:start(?:s|ed)?|beg[ai]ns?|beginn(?:ing)?|onset|first day|day (?:1|one)|from|lmp"
_START += "|anfang|von|début|inicio)"
_END = "(?:end(?:s|ed|e)?|stop(?:ped)?|finish(?:ed)?|last day|to|until|bis|fin)"

# The first that is found in a column's plain name gives its role.
_NAMES: dict[Role, str] = {
    "unknown": r"\b(next|predict\w*|expected|estimated|forecast|fertile|due|average|exported)\b",
    "cycle": r"^cycle( (length|days?|number|no|duration|end)\b.*)?$|\b(between|since)\b|^cd$",
    "pregnancy_test": r"\b(pregnancy test|hpt|hcg)\b",
    "lh": r"\b(lh|opk|ovulation test)\b",
    "note": r"\b(notes?|comments?|remarks?|diary|journal|notiz(en)?|notas?)\b",
    "disturbed": r"\bdisturbed\b",
    "temperature": r"\b(temp|temp[eé]ratur[ea]?|bbt)\b",
    "start": rf"^((date|of|the|my|last|cycle|fecha|de|{_PERIOD}) ?)*{_START}\b",
    "end": rf"^((date|of|the|my|fecha|de|{_PERIOD}) ?)*{_END}\b",
    "length": r"\b(length|duration|days|dauer|durée|duración)\b(?!.*cycle)",
    "period_day": rf"^({_PERIOD} day|day of {_PERIOD})$",
    "date": r"\b(dates?|datum|fecha|data|timestamp)\b|^(day|when|tag)$",
    "symptoms": r"\b(symptoms?|symptome|symptômes|síntomas|tags)\b",
    "mood": r"^(moods?|feelings?|emotions?)$",
    "mucus": r"\b(mucus|discharge|cervical fluid|cm)\b",
    "spotting": r"^spotting$",
    "flow": rf"^((on|my|had|menstrual) )*({_PERIOD}|intensity|amount|heaviness|blutung|flujo)"
    rf"( ({_PERIOD}|level|intensity|amount|type|today|strength|y|n|yes|no|\d+))*$",
}
_DATED: tuple[Role, ...] = ("date", "start", "end")


@dataclass(frozen=True)
class Column:
    index: int
    name: str
    role: Role
    dated: bool  # whether it holds dates, which a "Period start" column of ticks does not

    @property
    def named(self) -> bool:
        """Whether its heading, rather than its content, gave it its role."""
        return _named_role(self.name) == self.role


@dataclass(frozen=True)
class Layout:
    columns: list[Column]
    rows: list[Row]

    @property
    def roles(self) -> set[Role]:
        return {column.role for column in self.columns}

    def dates(self, role: Role) -> list[Column]:
        return [column for column in self.columns if column.dated and column.role == role]

    def cells(self, column: Column) -> list[str]:
        return [cell for row in self.rows if (cell := row.cell(column.index))]


def _named_role(name: str) -> Role:
    word = words.plain(re.sub(r"\([^()]*\)", "", name[:100]))
    if words.built_in_symptom(word):
        return "symptom"
    return next((role for role, names in _NAMES.items() if re.search(names, word)), "unknown")


def _header_index(sheet: Sheet) -> int | None:
    """The row above the dates that names the most columns, rather than a title or units."""
    dated = [any(map(is_date, row.cells)) for row in sheet[: TOP_ROWS + 1]]
    ranks = [
        (sum(_named_role(cell) != "unknown" for cell in row.cells), -sum(dated[:index]), index)
        for index, row in enumerate(sheet[:TOP_ROWS])
        if not dated[index] and any(dated[index:])
    ]
    if not ranks:
        return None
    named, dates_above, index = max(ranks)
    # Below several dates it is a remark or a total, and the table has no header.
    return index if named > 1 or -dates_above <= (2 if named else 0) else None


def _mostly(matches: list[bool]) -> bool:
    return any(matches) and 2 * sum(matches) >= len(matches)


def _column(index: int, name: str, rows: list[Row]) -> Column | None:
    cells = [cell for row in rows if (cell := row.cell(index))][: 5 * TOP_ROWS]
    if not cells:
        return None
    role = _named_role(name)
    dated = _mostly([is_date(cell) for cell in cells])
    if dated and role in ("flow", "period_day", "cycle") and "end" not in words.plain(name):
        role = "start"
    elif dated and role == "unknown" and not re.search(_NAMES["unknown"], words.plain(name)):
        # Without a name to vouch for it, 45000 is a number of steps rather than a date.
        counted = name and all(cell.isdigit() for cell in cells)
        role = "unknown" if counted else "date"
    elif role == "unknown" and _tells_of_bleeding(name, [words.plain(cell) for cell in cells]):
        role = "flow"
    return Column(index, name, role, dated and role in _DATED)


def _tells_of_bleeding(name: str, cells: list[str]) -> bool:
    """Under an unknown heading such as "Exercise", "light" and "heavy" are not enough."""
    plainly = any(re.fullmatch(r"spotting|period( start\w*)?", cell) for cell in cells)
    amounts = [len(cell) > 1 and (cell in words.FLOWS or bool(mark_in(cell))) for cell in cells]
    return (plainly or not name) and _mostly(amounts)


def mark_in(cell: str) -> str | None:
    """The "start" or "end" in a cell such as "Period started"."""
    said = re.fullmatch(r"(?:period )?(start|end)(?:s|ed)?", words.plain(cell))
    return said[1] if said else None


def layout_of(sheet: Sheet) -> Layout:
    index = _header_index(sheet)
    header, rows = (Row(0, []), sheet) if index is None else (sheet[index], sheet[index + 1 :])
    width = max(len(row.cells) for row in [header, *rows[:TOP_ROWS]])
    columns = (_column(n, header.cell(n), rows) for n in range(width))
    return Layout([column for column in columns if column], rows)
