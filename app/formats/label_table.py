"""A table that gives photos their labels, and perhaps their collections and groups."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from app.errors import BadFile
from app.formats import tables
from app.formats.folders import FolderSource, collection_named
from app.formats.source import Entry, Label, Source
from app.intake.decoding import SUFFIXES
from app.intake.files import File, clean_path
from app.words import Collection, name_key, photo_number

# For each part, the headings that can mean it, the likeliest first. Never `prediction`.
HEADINGS = {
    "file": ["(image|img|photo)?(file)?path", "(image|img|photo)?file(name)?s?|fname"],
    "id": ["(image|img|photo)?id", "(image|img|photo|picture)s?(name)?", "name"],
    "label": ["(true|class)?labels?(name)?", "class(name)?|category", "actual"],
    "collection": ["collection|split|set|subset"],
    "group": ["group|object|session|objectorsession"],
}
NO_LABEL = ("", "?", "-", "unlabelled", "unlabeled")


def apply(source: Source, files: Iterable[File]) -> None:
    """Label the source's photos from any of these files that is a label table."""
    for file in (one for one in files if one.suffix in tables.SUFFIXES):
        source.skipped[:] = [error for error in source.skipped if error.name != file.path]
        try:
            labels = list(_labels_in(file))
        except BadFile as error:
            source.skipped.append(error)
        else:
            _label(source, file, labels)


def _labels_in(file: File) -> Iterator[Label]:
    rows = tables.read(file)
    start, columns = _header(file, rows)
    actual = start > 0 and tables.heading(rows[start - 1][columns["label"]]) == "actual"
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


def _header(file: File, rows: list[tables.Row]) -> tuple[int, dict[str, int]]:
    """The first row that is not header or title, and each part's column."""
    for place, row in enumerate(rows[: tables.TITLE_ROWS]):
        headings = list(map(tables.heading, row))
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
    cause = "is not a photo, nor a table with a “file” or “id” column and a “label” or “actual” one"
    raise BadFile(file.path, cause)


def _as_typed(cell: str) -> str:
    """Without the mark that kept a spreadsheet from running it."""
    return re.sub(r"^'(?=[=+@-])", "", cell)


def _label(source: Source, table: File, labels: list[Label]) -> None:
    finder = _Finder(source.entries, table.path.removesuffix(table.name))
    given: dict[int, list[Label]] = defaultdict(list)
    for label in labels:
        match finder.places_of(label):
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
    source.classes = [name for name in source.classes if name not in holders]
    source.entries = [
        replace(entry, label=None, group="") if entry.label in holders else entry
        for entry in source.entries
    ]
    source.doubtful = []


class _Finder:
    """Tables name a photo by its path or the end of it, with or without extension, or by its ID."""

    def __init__(self, entries: list[Entry], folder: str) -> None:
        self._folder = name_key(folder)
        self._paths = [name_key(entry.path) for entry in entries]
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        self._by_number = {entry.number: place for place, entry in enumerate(entries)}
        for place, path in enumerate(self._paths):
            self._by_stem[_bare(path).rpartition("/")[2]].append(place)

    def places_of(self, label: Label) -> list[int]:
        if label.number and label.number in self._by_number:
            return [self._by_number[label.number]]
        wanted = name_key(label.file)
        *folders, stem = _bare(wanted).split("/")
        alike = self._by_stem.get(stem, [])

        def likeness(place: int) -> tuple[int, bool, bool]:
            path = self._paths[place]
            pairs = zip(reversed(folders), reversed(path.split("/")[:-1]), strict=False)
            shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            return shared, _bare(path) == _bare(self._folder + wanted), path.endswith(wanted)

        best = max(map(likeness, alike), default=None)
        return [place for place in alike if likeness(place) == best]


def _bare(path: str) -> str:
    stem, dot, suffix = path.rpartition(".")
    return stem if dot + suffix in SUFFIXES else path
