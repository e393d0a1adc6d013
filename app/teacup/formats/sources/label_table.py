"""A table that gives photos their labels, and perhaps their collections and groups."""

import copy
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from teacup.errors import BadFile
from teacup.formats.sources.folders import FolderSource, collection_named
from teacup.formats.sources.matching import Finder
from teacup.formats.sources.reading import NONE, Corrections
from teacup.formats.sources.source import Entry, Label, Source
from teacup.formats.tables import sheets
from teacup.intake.decoding import SUFFIXES
from teacup.intake.files import File, clean_path
from teacup.terms import Collection, photo_number
from teacup.text import name_key

# For each part, the headings that can mean it, the likeliest first. Never `prediction`.
HEADINGS = {
    "file": ["(image|img|photo)?(file)?path", "(image|img|photo)?file(name)?s?|fname"],
    "id": ["(image|img|photo)?id", "(image|img|photo|picture)s?(name)?", "name"],
    "label": ["(true|class)?labels?(name)?", "class(name)?|category", "actual"],
    "collection": ["collection|split|set|subset"],
    "group": ["group|object|session|objectorsession"],
}
NO_LABEL = ("", "?", "-", "unlabelled", "unlabeled")


def apply(source: Source, files: Iterable[File], corrections: Corrections = NONE) -> None:
    """Label the source's photos from any of these files that is a label table."""
    found = [one for one in files if one.suffix in sheets.SUFFIXES]
    if not found:
        return
    paths = {one.path for one in found}
    source.skipped = [error for error in source.skipped if error.name not in paths]
    finder = Finder([e.path for e in source.entries], [e.number for e in source.entries])
    for file in found:
        try:
            labels = _labels_in(file)
        except BadFile as error:
            source.skipped.append(copy.copy(error))  # without the frames that hold the table
        else:
            _label(source, file, _with_whole_numbers(labels, source), finder)
    if isinstance(source, FolderSource):  # a folder whose photos all got other labels is no class
        used = {entry.label for entry in source.entries}
        source.keep_classes(name for name in source.classes if name in used)


def _labels_in(file: File) -> list[Label]:
    headed = [(rows, *header) for rows in sheets.read(file) if (header := _header(rows))]
    if not headed:
        raise BadFile(file.path, "not-a-label-table")
    labels = [label for sheet in headed for label in _labels_on(file, *sheet)]
    if not any(one.name or one.collection or one.only_if_unlabelled for one in labels):
        raise BadFile(file.path, "table-without-labels")
    return labels


def _labels_on(
    file: File, rows: list[sheets.Row], start: int, columns: dict[str, int]
) -> Iterator[Label]:
    actual = start > 0 and sheets.heading(rows[start - 1][columns["label"]]) == "actual"
    for row in rows[start:]:
        cells = dict.fromkeys(HEADINGS, "")
        cells |= {part: _as_typed(row[n]) for part, n in columns.items() if n < len(row)}
        collection = collection_named(cells["collection"])
        named = cells["file"] or cells["id"]
        if not named or (start and row == rows[start - 1]):
            continue
        if cells["collection"] and not collection:
            raise BadFile(file.path, "row-not-collection", photo=named, cell=cells["collection"])
        unlabelled = name_key(cells["label"]) in NO_LABEL or collection is Collection.UNLABELLED
        label = None if unlabelled else cells["label"]
        number = photo_number(cells["id"] or cells["file"])
        yield Label(file.path, clean_path(named), number, label, collection, cells["group"], actual)


def _header(rows: list[sheets.Row]) -> tuple[int, dict[str, int]] | None:
    """The first row that is not header or title, and each part's column."""
    for place, row in enumerate(rows[: sheets.TITLE_ROWS]):
        columns = _columns(row)
        if "label" in columns and ("file" in columns or "id" in columns):
            return place + 1, columns
    if rows and len(rows[0]) == 2 and rows[0][0].lower().endswith(tuple(SUFFIXES)):
        return 0, {"file": 0, "label": 1}
    return None


def _columns(row: sheets.Row) -> dict[str, int]:
    """For each part, the first column with its likeliest heading."""
    headings = [sheets.heading(cell) for cell in row]
    columns: dict[str, int] = {}
    for part, patterns in HEADINGS.items():
        for pattern, (column, heading) in product(patterns, enumerate(headings)):
            if re.fullmatch(pattern, heading):
                columns.setdefault(part, column)
    return columns


def _as_typed(cell: str) -> str:
    """Without the mark that kept a spreadsheet from running it."""
    return re.sub(r"^'(?=[=+@-])", "", cell)


def _with_whole_numbers(labels: list[Label], source: Source) -> list[Label]:
    """pandas saves the label 1 as 1.0 as soon as any label is missing."""
    names = {one.name for one in labels if one.name}
    if any(one.only_if_unlabelled for one in labels) or not names.isdisjoint(source.classes):
        return labels  # they are the names of classes that exist
    if not all(re.fullmatch(r"\d+\.0+", name) for name in names):
        return labels
    return [one._replace(name=one.name and one.name.partition(".")[0]) for one in labels]


def _label(source: Source, table: File, labels: list[Label], finder: Finder) -> None:
    folder = name_key(table.path.removesuffix(table.name))
    given: dict[int, list[Label]] = defaultdict(list)
    for label in labels:
        match finder.places_in_a_source(label, folder):
            case []:
                if label.name:
                    source.stray_labels.append(label)
            case [place]:
                given[place].append(label)
            case several:
                source.skipped.append(
                    BadFile(table.path, "row-needs-folder", photo=label.file, count=len(several))
                )
    if given and isinstance(source, FolderSource):
        _forget_folders_that_are_no_classes(source, given)
    for place, own in given.items():
        entry, label = source.entries[place], own[0]
        if len({(name_key(one.name or ""), one.collection) for one in own}) > 1:
            source.skipped.append(BadFile(table.path, "rows-disagree", photo=label.file))
        elif not (label.only_if_unlabelled and entry.label):
            source.entries[place] = _labelled(source, entry, label)


def _labelled(source: Source, entry: Entry, label: Label) -> Entry:
    name = source.class_named(label.name) if label.name else entry.label
    collection = label.collection or entry.collection
    if collection is Collection.UNLABELLED and label.name:
        collection = None  # it has a label now
    elif collection is Collection.UNLABELLED:
        name = None
    return replace(entry, label=name, collection=collection, group=label.group or entry.group)


def _forget_folders_that_are_no_classes(
    source: FolderSource, given: dict[int, list[Label]]
) -> None:
    """`images/` beside a table only holds photos. It shows by being alone, or by holding a mix."""
    labelled_as = defaultdict(set)
    for place, own in given.items():
        labelled_as[source.entries[place].label].add(name_key(own[0].name or ""))
    holders = {
        folder
        for folder, names in labelled_as.items()
        if folder and name_key(folder) not in names and (len(names) > 1 or len(source.classes) == 1)
    }
    if holders:
        source.keep_classes(name for name in source.classes if name not in holders)
        source.entries = [
            replace(entry, label=None, group="") if entry.label in holders else entry
            for entry in source.entries
        ]
    source.doubtful = []
