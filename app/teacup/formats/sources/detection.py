"""Works out which format some files are in, and reads them as a Source."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from teacup.errors import BadFile
from teacup.formats import project_file
from teacup.formats.container import MODEL_MANIFEST, find_manifest
from teacup.formats.sources import folders, idx, label_table, teachable_machine
from teacup.formats.sources.reading import NONE, Corrections
from teacup.formats.sources.source import Source
from teacup.formats.tables import sheets
from teacup.intake.files import MAX_FILES, File, files_in, in_folder, in_zip, on_disk, open_zip
from teacup.text import name_key

READERS = (project_file.read, teachable_machine.read, idx.read)
"""Each gives None for files that are not its own. What none of them takes is read as folders."""

MAX_ARCHIVES = 100


def source_in(
    name: str, files: list[File], corrections: Corrections = NONE, known_classes: Iterable[str] = ()
) -> Source:
    source = _read(name, files, corrections, known_classes)
    if isinstance(source, project_file.ProjectSource):
        label_table.apply(source, source.added_files)
    elif isinstance(source, folders.FolderSource):
        label_table.apply(source, files)
        source.classes.sort(key=name_key)
    return source


def _read(
    name: str, files: list[File], corrections: Corrections, known_classes: Iterable[str]
) -> Source:
    for read in READERS:
        if source := read(name, files):
            return source
    if find_manifest(files, MODEL_MANIFEST):
        raise BadFile(name, "model-not-project")
    return folders.read(name, files, None, known_classes)


@contextmanager
def source_at(path: Path, name: str, corrections: Corrections = NONE) -> Iterator[Source]:
    """A folder or an archive."""
    if path.is_dir():
        yield source_in(name, in_folder(path), corrections)
    else:
        with in_zip(on_disk(path, name)) as files:
            yield source_in(name, files, corrections)


@contextmanager
def source_among(
    files: list[File], corrections: Corrections = NONE, known_classes: Iterable[str] = ()
) -> Iterator[Source]:
    """Whatever somebody chose or dropped: files, folders and archives. Several have no name."""
    archives = [one for one in files if _is_archive(one)][:MAX_ARCHIVES]
    tops = {file.path.partition("/")[0] for file in archives or files}
    name = tops.pop() if len(tops) == 1 else ""
    found = [file for file in files if file not in archives]
    listed = len(found)  # an open zip keeps its folders and clutter in memory too
    with ExitStack() as closing:
        for archive in archives:
            opened = closing.enter_context(open_zip(archive))
            listed += len(opened.infolist())
            if listed > MAX_FILES:
                raise BadFile(name, "too-many-files", most=MAX_FILES)
            inside = files_in(opened)
            if len(archives) > 1:  # mug.zip beside glass.zip
                inside = [_under(archive.stem, file) for file in inside]
            found += inside
        yield source_in(name, found, corrections, known_classes)


def _is_archive(file: File) -> bool:
    if "/" in file.path or file.suffix in (*sheets.SUFFIXES, ".docx", ".pptx", ".odt", ".ods"):
        return False
    return file.suffix in (".zip", ".tm") or file.is_zip


def _under(folder: str, file: File) -> File:
    return replace(file, path=f"{folder}/{file.path.removeprefix(f'{folder}/')}")
