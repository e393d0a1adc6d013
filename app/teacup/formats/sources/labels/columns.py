"""A sheet as columns under headings, with or without a header, and below any title."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from teacup.formats.sources.matching import Finder, has_suffix
from teacup.formats.tables import sheets
from teacup.formats.tables.sheets import Row

# Headings that mean something, as `sheets.heading` spells them.
FILE = r"(image|img|photo|picture)?((file)?path|file(name)?s?)|fname"
ID = r"(image|img|photo)?id|(image|img|photo|picture)s?(name)?|name"
ROW_NUMBER = r"|unnamed\d*|index|idx|row(id|number)?|no|nr|number"
LABELS = (  # the likeliest first
    r"(true|class)?labels?(name)?",
    r"class(es|name)?|category(name)?",
    r"actual",
    r"target|(ground)?truth|(class|label|category)(id|index|idx|number)",
)
LABEL = "|".join(LABELS)
PREDICTION = r"pred(s|ict.*|label|class)?|(model)?guess"
COLLECTION = r"collection|split|subset|partition"
GROUP = r"group|object|session|objectorsession"


@dataclass(eq=False)
class Column:
    heading: str  # unlike any other. Where there is none, it is the column's number
    key: str | None  # its heading as `sheets.heading` spells it; None in a table with no header
    cells: list[str]

    def is_headed(self, pattern: str) -> bool:
        return self.key is not None and bool(re.fullmatch(pattern, self.key))

    @cached_property
    def values(self) -> set[str]:
        return set(self.cells) - {""}

    @cached_property
    def holds_file_names(self) -> bool:
        return 2 * sum(map(has_suffix, self.values)) > len(self.values)


def columns_in(rows: list[Row], finder: Finder) -> list[Column]:
    start = _first_row(rows, finder)
    header = rows[start - 1] if start else []
    body = [row for row in rows[start:] if row != header]
    width = max(map(len, [header, *body]))
    if width * len(body) > 2 * sheets.MAX_CELLS:  # one very long row among short ones
        width = len(header or body[0])
    columns: dict[str, Column] = {}
    for place in range(width):
        heading = _cell(header, place) or str(place + 1)
        while heading in columns:
            heading += f" ({place + 1})"
        key = sheets.heading(_cell(header, place)) if header else None
        columns[heading] = Column(heading, key, [_cell(row, place) for row in body])
    return list(columns.values())


def _first_row(rows: list[Row], finder: Finder) -> int:
    """Of those below the header."""
    top = rows[: sheets.TITLE_ROWS]
    for place, row in enumerate(top):
        if any(_is(f"{FILE}|{ID}", one) for one in row) and any(_is(LABEL, one) for one in row):
            return place + 1

    named = {(n, cell) for row in rows for n, cell in enumerate(row) if finder.knows(cell)}
    column = max(counts := Counter(n for n, _ in sorted(named)), key=counts.__getitem__, default=0)
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    fitting = []
    for place, row in enumerate(top):
        cell = _cell(row, column)
        if finder.knows(cell) or has_suffix(cell) or cell.isdecimal():
            break
        if _is(f"{FILE}|{ID}", cell) and len(row) >= min(width, 2):
            return place + 1
        if len(row) >= width and (width > 1 or not place) and not _is_like_the_rest(row, rows):
            fitting.append(place + 1)
    return fitting[-1] if fitting else 0


def _is_like_the_rest(row: Row, rows: list[Row]) -> bool:
    """A row whose photo is missing is no header: its label comes again."""
    cells = {(n, cell) for n, cell in enumerate(row) if cell}
    return any(other != row and not cells.isdisjoint(enumerate(other)) for other in rows)


def _is(pattern: str, heading: str) -> bool:
    return bool(re.fullmatch(pattern, sheets.heading(heading)))


def _cell(row: Row, place: int) -> str:
    """Without the mark that kept a spreadsheet from running it."""
    cell = row[place] if place < len(row) else ""
    return cell[1:] if cell.startswith(("'=", "'+", "'@", "'-")) else cell
