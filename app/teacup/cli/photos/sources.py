"""Opening a SOURCE, and choosing the photos that a command wants from it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from teacup.cli import terminal
from teacup.cli.photos import corrections, readings
from teacup.errors import BadFile
from teacup.formats.names import FOLDERS
from teacup.formats.sources import detection
from teacup.formats.sources.reading import Corrections
from teacup.formats.sources.source import Entry, Source, collection_for
from teacup.intake import encodings
from teacup.terms import Collection
from teacup.text import tidy
from teacup.wording.problems import said


@contextmanager
def opened(
    paths: Sequence[Path], known_classes: Iterable[str] = (), *, needs_labels: bool = True
) -> Iterator[Source]:
    """Says how it was read, and in the end what was skipped, as that explains many a refusal."""
    given = Corrections(**corrections.given())
    if given.encoding:
        encodings.named(given.encoding)  # refuses a mistyped one, even where no text needs it
    if len(paths) == 1:
        opening = detection.source_at(paths[0], str(paths[0]), given, known_classes)
    else:
        opening = detection.source_among(detection.files_at(paths), given, known_classes)
    with opening as source, terminal.naming_skipped(source):
        source.name = " + ".join(map(str, paths))
        terminal.warn(readings.counts(source))
        if assumed := " ".join(readings.assumptions(source.reading)):
            terminal.warn(assumed)
        if needs_labels:
            _check_settled(source, given)
        yield source


def _check_settled(source: Source, given: Corrections) -> None:
    tables = [table.path for table in source.reading.tables]
    if unknown := [path for path in given.tables if path not in tables]:
        own = f", only {', '.join(tables)}" if tables else ""
        raise click.ClickException(tidy(f"{source.name} has no table {unknown[0]}{own}."))
    for doubt in source.reading.doubts:
        choices = readings.choices(doubt, given)
        if not doubt.slight:
            lines = "".join(f"\n  {tidy(choice)}" for choice in choices)
            raise click.ClickException(f"{tidy(said(doubt.question))} Add one of these:{lines}")
        terminal.warn(f"Another reading: {' '.join(choices[1:])}")


def labelled(source: Source, collection: Collection) -> list[Entry]:
    """A source with no collections holds whichever is wanted."""
    is_split = any(one.collection and one.label for one in source.entries)
    otherwise = Collection.TRAINING if is_split else collection
    by_collection: dict[Collection, list[Entry]] = {}
    for entry in source.entries:
        if entry.label:
            own = collection_for(entry.collection, labelled=True, otherwise=otherwise)
            by_collection.setdefault(own, []).append(entry)
        elif entry.collection in (collection, None):
            source.skipped.append(BadFile(entry.path, "photo-without-class"))
    if collection in by_collection:
        return by_collection[collection]
    lacking = f"{source.name} has no {FOLDERS[collection]} photos"
    if by_collection:
        raise click.ClickException(f"{lacking}, only {' and '.join(sorted(by_collection))}.")
    example = f"{FOLDERS[collection]}/mug/ or mug/"
    raise click.ClickException(f"{lacking}. They belong in folders such as {example}.")
