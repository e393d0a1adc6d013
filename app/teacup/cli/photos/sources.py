"""Choosing the photos that a command wants from a SOURCE."""

import click

from teacup.cli import terminal
from teacup.errors import BadFile
from teacup.formats.names import FOLDERS
from teacup.formats.sources.folders import FolderSource
from teacup.formats.sources.source import Entry, Source, collection_for
from teacup.terms import Collection


def labelled(source: Source, collection: Collection) -> list[Entry]:
    """A source with no collections holds whichever is wanted."""
    if isinstance(source, FolderSource) and source.doubtful:
        folders = ", ".join(f"{name}/" for name in source.doubtful)
        terminal.warn(f"Read {folders} among {source.top_folders}.")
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
