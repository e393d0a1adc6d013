"""Choosing the photos that a command wants from a SOURCE."""

from teacup.cli import terminal
from teacup.errors import BadFile
from teacup.formats.names import FOLDERS
from teacup.formats.sources.folders import FolderSource
from teacup.formats.sources.source import Entry, Source
from teacup.terms import Collection


def labelled(source: Source, collection: Collection) -> list[Entry]:
    """A source with no collections holds whichever is wanted."""
    if isinstance(source, FolderSource) and source.doubtful:
        folders = ", ".join(f"{name}/" for name in source.doubtful)
        terminal.warn(f"Read {folders} among {source.top_folders}.")
    is_split = any(one.collection and one.label for one in source.entries)
    wanted = []
    for entry in source.entries:
        if entry.collection in (collection, None):
            if entry.label and (entry.collection or not is_split):
                wanted.append(entry)
            else:
                missing = "collection" if entry.label else "class"
                source.skipped.append(BadFile(entry.path, f"has no {missing}"))
    if not wanted:
        example = f"{FOLDERS[collection]}/mug/" + ("" if is_split else " or mug/")
        cause = f"has no {FOLDERS[collection]} photos. They belong in folders such as {example}"
        if held := {one.collection for one in source.entries if one.label} - {None}:
            cause = (
                f"has no {FOLDERS[collection]} photos, only {' and '.join(sorted(map(str, held)))}"
            )
        raise BadFile(source.name, cause)
    return wanted
