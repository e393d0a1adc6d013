"""A table as spreadsheets really save it, or as it is pasted: rows of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from teacup.errors import BadFile
from teacup.intake import encodings
from teacup.intake.files import MAX_FILES, MEGABYTE, File, in_zip
from teacup.text import name_key, tidy

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
MAX_BYTES = 50 * MEGABYTE
MAX_ROWS = MAX_FILES
MAX_COLUMNS = 200
MAX_CELLS = 4_000_000  # the predictions of 250,000 photos in ten classes
MAX_TAGS, MAX_STYLE_TAGS = 2_000_000, 200_000  # in a workbook, where a cell takes about four
MAX_LINES = 5 * MAX_ROWS  # with the empty ones; more than a spreadsheet has
SEPARATORS = "\t;,|"
TITLE_ROWS = 30  # how far down the header may be

Row = list[str]


class Sheets(NamedTuple):
    sheets: list[list[Row]]  # text is one sheet
    encoding: str = ""  # empty for Unicode and for workbooks


def read(file: File, encoding: str = "") -> Sheets:
    if file.size > MAX_BYTES:
        raise BadFile(file.path, "file-too-large", megabytes=MAX_BYTES // MEGABYTE)
    if not file.size:
        raise BadFile(file.path, "empty-file")
    if file.is_zip:
        return Sheets(_sheets(file))
    data = file.read()
    encoding = encodings.pick(data, encodings.IN_TABLES, encoding)
    if "\0" in data.decode(encoding, "replace"):
        raise BadFile(file.path, "not-a-table")
    rows = in_text(file.path, encodings.decoded(file.path, data, encoding))
    return Sheets([rows], encodings.assumed(encoding))


def in_text(name: str, text: str) -> list[Row]:
    text = re.sub(r"\A\ufeff?(\"?sep=.\"?\s*[\r\n])?", "", text)  # a hint that Excel reads
    try:
        start = text[:50_000]
        separator = max(SEPARATORS, key=lambda one: _evenness(_split(start, one)))
        if text.count(separator) > MAX_CELLS:
            raise BadFile(name, "too-many-cells", most=MAX_CELLS)
        return _kept(name, _closed(text, separator))
    except csv.Error as error:
        raise BadFile(name, "quotation-unclosed") from error


def heading(cell: str) -> str:
    """`File name`, `file_name` and `FILENAME:` are one heading."""
    return re.sub(r"[\W_]", "", name_key(cell))


def _split(text: str, separator: str) -> Iterator[Row]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _evenness(rows: Iterable[Row]) -> int:
    """How many rows a separator cuts into the same number of cells."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _closed(text: str, separator: str) -> Iterator[Row]:
    """An open quotation swallows every row after it, and so also an empty one at the end."""
    row: Row = []
    for row in _split(f"{text}\n\n\n", separator):
        yield row
    if row:
        raise csv.Error


def _sheets(file: File) -> list[list[Row]]:
    import openpyxl  # slow to import, and few tables need it

    _check_workbook(file)
    try:
        book = openpyxl.load_workbook(io.BytesIO(file.read()), read_only=True, data_only=True)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        lines = (
            (place, row)
            for place, sheet in enumerate(shown)
            # Without `max_row` it stops where the sheet says that it ends, which may be wrong.
            for row in sheet.iter_rows(max_row=MAX_LINES, max_col=MAX_COLUMNS, values_only=True)
        )
        return [
            _kept(file.path, (_texts(row) for _, row in rows if _is_used(row)))
            for _, rows in groupby(islice(lines, MAX_LINES), key=lambda line: line[0])
        ]
    except BadFile:
        raise
    except Exception as error:  # it raises whatever its parsers do
        raise BadFile(file.path, "not-a-workbook") from error


def _check_workbook(file: File) -> None:
    """Before openpyxl, which takes far more time and memory for each tag than unpacking does."""
    with in_zip(file) as (parts, _):
        if sum(part.size for part in parts) <= MAX_BYTES:
            tags = {part.path: part.read().count(b"<") for part in parts}
            if sum(tags.values()) <= MAX_TAGS and tags.get("xl/styles.xml", 0) <= MAX_STYLE_TAGS:
                return
    raise BadFile(file.path, "workbook-too-large")


def _is_used(row: tuple[object, ...]) -> bool:
    return row.count(None) < len(row)


def _texts(row: tuple[object, ...]) -> Row:
    return ["" if cell is None else str(cell) for cell in row]


def _kept(name: str, rows: Iterable[Row]) -> list[Row]:
    """Tidied, without empty rows, and without empty cells at the end of a row."""
    kept = []
    for row in islice(rows, MAX_LINES):
        cells = [cell and tidy(cell) for cell in row[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(cells)
        if len(kept) > MAX_ROWS:
            raise BadFile(name, "too-many-rows", most=MAX_ROWS)
    return kept
