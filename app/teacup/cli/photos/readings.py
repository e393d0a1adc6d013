"""How a SOURCE was read, in words, and the options that would read it another way."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator

from teacup.formats.names import FOLDERS
from teacup.formats.sources.reading import Corrections, Doubt, Reading, Table
from teacup.formats.sources.source import Source, collection_for
from teacup.terms import Collection
from teacup.wording.language import ngettext
from teacup.wording.problems import said

CLASSES_NAMED = 6
TABLES_NAMED = 6


def counts(source: Source) -> str:
    is_split = any(entry.collection and entry.label for entry in source.entries)
    found: dict[Collection, Counter[str | None]] = defaultdict(Counter)
    for entry in source.entries:
        found[collection_for(entry.collection, labelled=bool(entry.label))][entry.label] += 1
    parts = []
    for collection in filter(found.__contains__, Collection):
        own = found[collection]
        classes = [f"{name} {own[name]:,}" for name in source.classes if own[name]]
        if collection is Collection.UNLABELLED:
            parts.append(f"{own.total():,} with no label")
        else:
            kind = f"in {FOLDERS[collection]}" if is_split else "labelled"
            parts.append(f"{own.total():,} {kind} ({_first(classes, CLASSES_NAMED, ', ')})")
    photos = ngettext("%(count)s photo", "%(count)s photos", len(source.entries))
    return f"Read {source.name} as {photos}{': ' if parts else ''}{', '.join(parts)}."


def assumptions(reading: Reading) -> Iterator[str]:
    if reading.levels:
        example = ", then ".join(f"{level.examples[0]}/" for level in reading.levels)
        roles = ",".join(level.role for level in reading.levels)
        yield f"Folders were read as --levels {roles} (such as {example})."
    if reading.label_in_names:
        yield "The files' names hold labels."
    if reading.tables:
        yield _first([*map(_table, reading.tables)], TABLES_NAMED, " ")
    if reading.encoding:
        names = f": {', '.join(reading.encoded)}" if reading.encoded else ""
        yield f"Text was read as --encoding {reading.encoding}{names}."


def _table(table: Table) -> str:
    if not table.used:
        return f"{table.path} is not used."
    labels = f" and labels in “{table.label_column}”" if table.label_column else ""
    return f"{table.path} has files in “{table.file_column}”{labels}."


def _first(items: list[str], most: int, between: str) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return between.join(items[:most]) + more


def choices(doubt: Doubt, given: Corrections) -> list[str]:
    """Each reading, with the options to add for it."""
    return [
        f"{said(words)} {shlex.join(_options(corrections, given))}"
        for words, corrections in doubt.choices
    ]


def _options(wanted: Corrections, given: Corrections) -> Iterator[str]:
    for option, value, before in (
        ("--levels", ",".join(wanted.levels), ",".join(given.levels)),
        ("--file-column", wanted.file_column, given.file_column),
        ("--label-column", wanted.label_column, given.label_column),
        ("--all-class", wanted.label, given.label),
        ("--all-collection", wanted.collection, given.collection),
    ):
        if value and value != before:
            yield from (option, value)
    if wanted.label_in_names != given.label_in_names:
        yield "--label-in-names" if wanted.label_in_names else "--no-label-in-names"
    for path, used in wanted.tables.items():
        if used != given.tables.get(path):
            yield from ("--use-table" if used else "--ignore-table", path)
