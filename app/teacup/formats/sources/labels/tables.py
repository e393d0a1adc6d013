"""Reads tables against some photos, and notes in the source's `reading` what it assumed."""

import copy

from teacup.errors import BadFile, Problem
from teacup.formats.sources.labels import file_column, label_column, purpose, rows
from teacup.formats.sources.labels.columns import FILE, ID, LABEL, PREDICTION, Column, columns_in
from teacup.formats.sources.labels.files import TableFile
from teacup.formats.sources.labels.label_column import Choice
from teacup.formats.sources.labels.sheet import Sheet
from teacup.formats.sources.matching import Finder
from teacup.formats.sources.reading import Table
from teacup.formats.sources.source import Source
from teacup.terms import Collection

EXAMPLES = 8  # of names that were decoded


def read(
    tables: list[TableFile], source: Source, finder: Finder, in_folders: dict[int, str]
) -> list[Sheet]:
    """`in_folders` has the classes that folders gave, by the photos' places in the finder."""
    given = source.reading.corrections
    by_path = {
        one.path: [Sheet(one.path, columns_in(on, finder), given) for on in one.sheets or [[]]]
        for one in tables
    }
    sheets = sorted((sheet for own in by_path.values() for sheet in own), key=_turn)
    absent = {given.file_column, given.label_column} - {h for s in sheets for h in s.headings}
    known, model = purpose.Known(in_folders), None
    for sheet in sheets:
        try:
            _find_rows(sheet, finder, model, max(absent, default=""))
            sheet.used = purpose.is_to_use(sheet, known)
        except BadFile as error:
            sheet.why_unused, sheet.doubts = copy.copy(error), []
        if sheet.used:
            known.learn(sheet)
            model = model or (sheet if sheet.label.columns else None)
    for table in tables:
        _note(source, table, by_path[table.path])
    return sheets


def _turn(sheet: Sheet) -> tuple[bool, bool]:
    """Training labels first, since they show which column a test table lacks."""
    is_held_out = sheet.collection not in (None, Collection.TRAINING)
    return is_held_out, not any(one.is_headed(LABEL) for one in sheet.columns)


def _find_rows(sheet: Sheet, finder: Finder, model: Sheet | None, absent: str) -> None:
    """A column that a person chose may be in only one table. `absent` is one that is in none."""
    by_heading = {one.heading: one for one in sheet.columns}
    sheet.file = file = by_heading.get(sheet.corrections.file_column) or _file_column(sheet, finder)
    if absent:
        raise sheet.lacks(absent)
    told = by_heading.get(sheet.corrections.label_column)
    if told and (told is file or told.is_headed(PREDICTION)):
        raise BadFile(sheet.path, "column-never-labels", column=told.heading)
    others = [one for one in sheet.columns if one is not file and one is not told]
    split = rows.split_column(others)
    others = [one for one in others if one is not split]
    sheet.label = Choice([told], known=True) if told else _label_column(sheet, others, model)

    photos = file_column.photos_named(sheet.path, file, sheet.columns)
    split = None if sheet.corrections.collection else split
    labels = list(rows.filled_in(photos, sheet.label, split, others, sheet.collection))
    sheet.found = list(zip(labels, finder.places(labels), strict=True))
    if not any(places for _, places in sheet.found):
        sheet.file = None
        raise _names_no_photos(sheet.path, [file])


def _file_column(sheet: Sheet, finder: Finder) -> Column:
    found = file_column.likeliest(sheet.path, sheet.columns, finder)
    if not found:
        by_cells = [one for one in sheet.columns if one.holds_file_names]
        by_heading = [one for one in sheet.columns if one.is_headed(f"{FILE}|{ID}")]
        raise _names_no_photos(sheet.path, by_cells + by_heading)
    if len(found) > 1:
        sheet.ask_which(Problem("which-file-column", {"file": sheet.path}), "file_column", found)
    return found[0]


def _names_no_photos(path: str, likely: list[Column]) -> BadFile:
    if photo := next((cell for column in likely for cell in column.cells if cell), ""):
        return BadFile(path, "table-names-other-photos", photo=photo)
    return BadFile(path, "table-without-labels") if likely else BadFile(path, "not-a-label-table")


def _label_column(sheet: Sheet, others: list[Column], model: Sheet | None) -> Choice:
    choice = label_column.likeliest(others)
    if model and not choice.known and {*sheet.headings} <= {*model.headings}:
        return Choice([one for one in others if one.heading == model.label_heading])
    if len(choice.columns) > 1 and not choice.one_for_each_class:
        question = Problem("which-label-column", {"file": sheet.path})
        sheet.ask_which(question, "label_column", choice.columns)
    return choice


def _note(source: Source, table: TableFile, sheets: list[Sheet]) -> None:
    reading = source.reading
    sheet = max(sheets, key=lambda one: (one.used, bool(one.file)))
    why = None
    if sheet.wanted is not False:
        why = sheet.why_unused
        source.skipped += [
            one.why_unused for one in sheets if one.why_unused and (one.file or one is sheet)
        ]
        reading.doubts += [doubt for one in sheets for doubt in one.doubts]
    if not sheet.file:
        reading.stray_tables.append(table)
        if table.path.lower().endswith(".txt") and not any(
            c.holds_file_names for c in sheet.columns
        ):
            return  # most are no tables
    file = sheet.file.heading if sheet.file else ""
    label, problem = sheet.label_heading, why.problem if why else None
    reading.tables.append(
        Table(table.path, sheet.used, sheet.headings, file, label, sheet.collection, problem)
    )
    if table.encoding and sheet.wanted is not False:
        reading.encoding = reading.encoding or table.encoding
        shown = [*sheet.label.columns, *sheet.columns]
        cells = (cell for one in shown for cell in (*one.cells, one.heading) if not cell.isascii())
        reading.encoded = list(dict.fromkeys([*reading.encoded, *cells]))[:EXAMPLES]
