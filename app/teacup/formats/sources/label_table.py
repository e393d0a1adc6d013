"""Gives a source's photos the labels, collections and groups that its tables hold."""

import copy
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from teacup.errors import BadFile
from teacup.formats.project_file import ProjectSource
from teacup.formats.sources.labels import agreement, files, names, tables
from teacup.formats.sources.matching import SourceFinder
from teacup.formats.sources.reading import NONE, Corrections
from teacup.formats.sources.source import Entry, Label, Source
from teacup.intake.files import File
from teacup.terms import Collection
from teacup.text import name_key


def apply(source: Source, among: Iterable[File], corrections: Corrections = NONE) -> None:
    """Label the source's photos from any of these files that is a label table."""
    opened = _opened(source, [one for one in among if one.suffix in files.SUFFIXES], corrections)
    if not opened:
        return
    reading = source.reading
    reading.corrections = corrections
    in_folders = {place: one.label for place, one in enumerate(source.entries) if one.label}
    sheets = tables.read(opened, source, SourceFinder(source.entries), in_folders)
    found = [row for sheet in sheets if sheet.used for row in sheet.found]
    for row, places in found:
        if len(places) > 1:
            source.skipped.append(
                BadFile(row.table, "row-needs-folder", photo=row.file, count=len(places))
            )
        elif not places and row.name:
            source.stray_labels.append(row)
    given = agreement.agreed((at[0], row) for row, at in found if len(at) == 1)
    given = agreement.with_whole_numbers(given, source.classes)
    source.skipped += [one.fault for one in given.values() if one.fault]

    if isinstance(source, ProjectSource):  # its folders are sure, and it needs all of its photos
        sound = {n: one._replace(by_table_name=None) for n, one in given.items() if not one.fault}
        _label(source, sound)
        reading.plain &= not (reading.doubts or reading.encoding)
        return
    examples = [one for one in sheets if names.holds_placeholders(one.path)]
    unanswered = [at[0] for one in examples for _, at in one.found if len(at) == 1]
    _forget_folders_that_are_no_classes(source, given, unanswered)
    _label(source, given)
    used = {entry.label for entry in source.entries}
    source.keep_classes(name for name in source.classes if name in used)
    reading.plain &= not reading.tables


def _opened(source: Source, found: list[File], corrections: Corrections) -> list[files.TableFile]:
    paths = {one.path for one in found}
    source.skipped = [error for error in source.skipped if error.name not in paths]
    opened = []
    for file in found:
        try:
            opened.append(files.read(file, corrections.encoding))
        except BadFile as error:
            source.skipped.append(copy.copy(error))  # without the frames that hold the table
            source.reading.plain &= file.suffix == ".txt"
            if error.problem.code == "encoding-wrong":  # so that another can be chosen
                source.reading.encoding = str(error.problem.values["encoding"])
    return opened


def _label(source: Source, given: dict[int, Label]) -> None:
    """A photo whose collection is unclear is left out, since any guess could spoil a test."""
    source.entries = [
        _labelled(source, entry, given[place]) if place in given else entry
        for place, entry in enumerate(source.entries)
        if not (place in given and agreement.has_no_place(given[place]))
    ]


def _labelled(source: Source, entry: Entry, row: Label) -> Entry:
    if row.only_if_unlabelled and entry.label:
        return entry
    name = source.class_named(row.name) if row.name and not row.fault else None
    said = [row.collection, row.by_table_name, entry.collection, row.otherwise]
    if name:
        said = [one for one in said if one is not Collection.UNLABELLED]
    collection = next(filter(None, said), None)
    if not name and collection is not Collection.UNLABELLED:
        name = entry.label
    if not name and collection is Collection.FINAL_TEST:
        collection = Collection.UNLABELLED
    return replace(entry, label=name, collection=collection, group=row.group or entry.group)


def _forget_folders_that_are_no_classes(
    source: Source, given: dict[int, Label], unanswered: list[int]
) -> None:
    """`images/` beside a table only holds photos.

    It shows by being alone, by holding a mix, or by holding the photos that have no answers.
    """
    labelled_as: dict[str | None, set[str]] = defaultdict(set)
    for place in (*given, *unanswered):
        name = given[place].name if place in given else None
        labelled_as[source.entries[place].label].update([name_key(name)] if name else [])
    labels = set().union(*labelled_as.values())
    folders_count = not labels.isdisjoint(map(name_key, source.classes))

    def only_holds(folder: str, own: set[str]) -> bool:
        if not own:
            return bool(labels) and not folders_count
        return name_key(folder) not in own and (len(own) > 1 or len(source.classes) == 1)

    holders = {folder for folder, own in labelled_as.items() if folder and only_holds(folder, own)}
    if holders:
        source.keep_classes(name for name in source.classes if name not in holders)
        source.entries = [
            replace(entry, label=None, group="") if entry.label in holders else entry
            for entry in source.entries
        ]
