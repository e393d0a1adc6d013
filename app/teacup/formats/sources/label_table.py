"""A table that gives photos their labels, and perhaps their collections and groups."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from teacup.errors import BadFile
from teacup.formats.sources.folders import FolderSource, collection_named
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
MAX_DEPTH = 8  # how many parts of a path are compared
MAX_ALIKE = 200  # a name that fits more photos than this is not looked into


def apply(source: Source, files: Iterable[File]) -> None:
    """Label the source's photos from any of these files that is a label table."""
    found = [one for one in files if one.suffix in sheets.SUFFIXES]
    if not found:
        return
    paths = {one.path for one in found}
    source.skipped[:] = [error for error in source.skipped if error.name not in paths]
    finder = _Finder(source.entries)
    for file in found:
        try:
            labels = _labels_in(file)
        except BadFile as error:
            source.skipped.append(error)
        else:
            _label(source, file, _with_whole_numbers(labels, source), finder)
    if isinstance(source, FolderSource):  # a folder whose photos all got other labels is no class
        used = {entry.label for entry in source.entries}
        source.keep_classes(name for name in source.classes if name in used)


def _labels_in(file: File) -> list[Label]:
    headed = [(rows, *header) for rows in sheets.read(file) if (header := _header(rows))]
    if not headed:
        cause = "nor a table with a “file” or “id” column and a “label” or “actual” one"
        raise BadFile(file.path, f"is not a photo, {cause}")
    labels = [label for sheet in headed for label in _labels_on(file, *sheet)]
    if not any(one.name or one.collection or one.only_if_unlabelled for one in labels):
        raise BadFile(file.path, "has no labels under its headings")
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
            cause = f"puts {named} in “{cells['collection']}”, which is not a collection"
            raise BadFile(file.path, f"{cause}: use Training, Development or Final test")
        unlabelled = name_key(cells["label"]) in NO_LABEL or collection is Collection.UNLABELLED
        label = None if unlabelled else cells["label"]
        number = photo_number(cells["id"] or cells["file"])
        yield Label(file.path, clean_path(named), number, label, collection, cells["group"], actual)


def _header(rows: list[sheets.Row]) -> tuple[int, dict[str, int]] | None:
    """The first row that is not header or title, and each part's column."""
    for place, row in enumerate(rows[: sheets.TITLE_ROWS]):
        headings = list(map(sheets.heading, row))
        columns = {
            part: found[0]
            for part, patterns in HEADINGS.items()
            if (
                found := [n for p in patterns for n, h in enumerate(headings) if re.fullmatch(p, h)]
            )
        }
        if "label" in columns and ("file" in columns or "id" in columns):
            return place + 1, columns
    if rows and len(rows[0]) == 2 and rows[0][0].lower().endswith(tuple(SUFFIXES)):
        return 0, {"file": 0, "label": 1}
    return None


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


def _label(source: Source, table: File, labels: list[Label], finder: "_Finder") -> None:
    folder = name_key(table.path.removesuffix(table.name))
    given: dict[int, list[Label]] = defaultdict(list)
    for label in labels:
        match finder.places_of(label, folder):
            case []:
                source.stray_labels += [label] if label.name else []
            case [place]:
                given[place].append(label)
            case several:
                cause = f"names {label.file}, which fits {len(several)} photos. Add its folder"
                source.skipped.append(BadFile(table.path, cause))
    if given and isinstance(source, FolderSource):
        _forget_folders_that_are_no_classes(source, given)
    for place, own in given.items():
        entry, label = source.entries[place], own[0]
        if len({(name_key(one.name or ""), one.collection) for one in own}) > 1:
            source.skipped.append(BadFile(table.path, f"labels {label.file} in different ways"))
        elif not (label.only_if_unlabelled and entry.label):
            source.entries[place] = _labelled(source, entry, label)


def _labelled(source: Source, entry: Entry, label: Label) -> Entry:
    name = source.class_named(label.name) if label.name else entry.label
    collection = label.collection or entry.collection
    if collection is Collection.UNLABELLED:
        name, collection = (name, None) if label.name else (None, collection)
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


class _Finder:
    """Tables name a photo by its path or the end of it, with or without extension, or by its ID."""

    def __init__(self, entries: list[Entry]) -> None:
        self._paths = [name_key(entry.path) for entry in entries]
        self._by_number = {entry.number: place for place, entry in enumerate(entries)}
        self._by_ending: dict[str, list[int]] = defaultdict(list)
        for place, path in enumerate(self._paths):
            for ending in _endings(path):
                self._by_ending[ending].append(place)

    def places_of(self, label: Label, folder: str) -> list[int]:
        """The photos that share the longest ending with it. `folder` is where its table lies."""
        if label.number and label.number in self._by_number:
            return [self._by_number[label.number]]
        wanted = name_key(label.file)
        alike = next(filter(None, map(self._by_ending.get, _endings(wanted))), [])
        if len(alike) > MAX_ALIKE:
            return alike
        beside = _bare(folder + wanted)

        def likeness(place: int) -> tuple[bool, bool, bool]:
            path = self._paths[place]
            same_zeros = _bare(path).rpartition("/")[2] == _bare(wanted).rpartition("/")[2]
            return same_zeros, _bare(path) == beside, path.endswith(wanted)

        best = max(map(likeness, alike), default=None)
        return [place for place in alike if likeness(place) == best]


def _endings(path: str) -> list[str]:
    """The longest first. A spreadsheet saves the name 0007 as 7, and pandas perhaps as 7.0."""
    *folders, stem = _bare(path).split("/")[-MAX_DEPTH:]
    if number := re.fullmatch(r"([0-9]+)(\.0+)?", stem):
        stem = number[1].lstrip("0") or "0"
    return ["/".join([*folders[start:], stem]) for start in range(len(folders) + 1)]


def _bare(path: str) -> str:
    stem, dot, suffix = path.rpartition(".")
    return stem if dot + suffix in SUFFIXES else path
