"""Works out which format some files are in, and reads them as a Source."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path

from teacup.errors import BadFile
from teacup.formats import project_file
from teacup.formats.container import MODEL_MANIFEST, find_manifest
from teacup.formats.sources import archives, folders, label_table
from teacup.formats.sources.layouts import file_names
from teacup.formats.sources.reading import NONE, Corrections
from teacup.formats.sources.source import Source
from teacup.formats.sources.tools import other_tools
from teacup.intake import encodings
from teacup.intake.files import File, clean_path, in_folder, on_disk
from teacup.terms import Collection
from teacup.text import checked, name_key

ENCODED_NAMES = 5  # how many are shown with an assumed encoding


def source_among(
    files: list[File], corrections: Corrections = NONE, known_classes: Iterable[str] = ()
) -> AbstractContextManager[Source]:
    """Whatever somebody chose or dropped: files, folders and archives. Several have no name."""
    chosen = [file for file in files if "/" not in file.path and archives.is_archive(file)]
    tops = {file.path.partition("/")[0] for file in chosen or files}
    name = tops.pop() if len(tops) == 1 else ""
    return _opened(name, files, chosen, corrections, known_classes)


def source_at(
    path: Path, name: str, corrections: Corrections = NONE, known_classes: Iterable[str] = ()
) -> AbstractContextManager[Source]:
    """A folder or a file."""
    if path.is_dir():
        return _opened(name, in_folder(path), [], corrections, known_classes)
    file = on_disk(path, name)
    if archives.is_archive(file):
        return _opened(name, [file], [file], corrections, known_classes)
    return _opened(name, [on_disk(path, path.name)], [], corrections, known_classes)


def files_at(paths: Sequence[Path]) -> list[File]:
    """These files and folders, as they would arrive if they were dropped together."""
    found = []
    for path in paths:
        if path.is_dir():
            top = path.resolve().name
            found += [replace(one, path=clean_path(f"{top}/{one.path}")) for one in in_folder(path)]
        else:
            found.append(on_disk(path, path.name))
    return found


@contextmanager
def _opened(
    name: str, files: list[File], chosen: list[File], given: Corrections, known: Iterable[str]
) -> Iterator[Source]:
    zips = chosen or archives.in_folders(files)
    with archives.opened(name, files, zips, given.encoding) as listed:
        yield source_in(name, listed.files, given, known, listed.encoding)


def source_in(
    name: str,
    files: list[File],
    corrections: Corrections = NONE,
    known_classes: Iterable[str] = (),
    names_encoding: str = "",
) -> Source:
    for_tables = corrections
    if names_encoding and corrections.encoding:
        for_tables = corrections.model_copy(update={"encoding": encodings.beside(names_encoding)})
    source: Source | None
    if source := project_file.read(name, files):
        label_table.apply(source, source.added_files, for_tables)
    elif not (source := other_tools.read(name, files)):
        if find_manifest(files, MODEL_MANIFEST):
            raise BadFile(name, "model-not-project")
        other_tools.refuse(name, files)
        source = _in_folders(name, files, for_tables, {*map(name_key, known_classes)})
    if names_encoding:
        _show_encoding(source, files, names_encoding)
    _place_everything(source, corrections)
    if isinstance(source, folders.FolderSource):
        _free_unlabelled_tests(source)
        used = {entry.label for entry in source.entries}
        source.keep_classes(sorted(filter(used.__contains__, source.classes), key=name_key))
    source.reading.plain &= not source.reading.doubts
    return source


def _in_folders(name: str, files: list[File], corrections: Corrections, known: set[str]) -> Source:
    """Tables overrule folders, and the names of files label what neither does."""
    source = folders.read(name, files, corrections, known)
    reading = source.reading
    about_folders, reading.doubts = reading.doubts, []
    label_table.apply(source, files, corrections)
    file_names.apply(source, corrections, known)
    if not (reading.label_in_names or any(table.used for table in reading.tables)):
        reading.doubts[:0] = about_folders
    return source


def _show_encoding(source: Source, files: list[File], encoding: str) -> None:
    """Folders come first, as they name the classes."""
    paths = [file.path.split("/") for file in files if not file.path.isascii()]
    names = [*(part for path in paths for part in path[:-1]), *(path[-1] for path in paths)]
    shown = [name for name in dict.fromkeys(names) if not name.isascii()][:ENCODED_NAMES]
    reading = source.reading
    reading.encoding, reading.encoded = encoding, [*dict.fromkeys(shown + reading.encoded)]
    reading.plain = False


def _place_everything(source: Source, corrections: Corrections) -> None:
    """One class or one collection for all photos, whatever else was said of them."""
    collection = corrections.collection
    if collection is Collection.UNLABELLED:
        source.entries = [replace(one, label=None) for one in source.entries]
        source.reading.doubts = []
    elif corrections.label:
        label = source.class_named(checked(corrections.label, "class-name"))
        source.entries = [
            replace(one, label=label, collection=None)
            if one.collection is Collection.UNLABELLED
            else replace(one, label=label)
            for one in source.entries
        ]
        source.reading.doubts = []
    if collection:
        source.entries = [replace(one, collection=collection) for one in source.entries]


def _free_unlabelled_tests(source: Source) -> None:
    """A competition keeps its test photos' labels to itself, so they cannot score anything."""
    labelled = {entry.collection for entry in source.entries if entry.label}
    if labelled and Collection.FINAL_TEST not in labelled:
        source.entries = [
            replace(one, collection=Collection.UNLABELLED)
            if one.collection is Collection.FINAL_TEST
            else one
            for one in source.entries
        ]
