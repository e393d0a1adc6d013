"""The zips among some files, opened so that their files stand in their place."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from teacup.errors import BadFile
from teacup.formats.tables import sheets
from teacup.intake.decoding import SUFFIXES
from teacup.intake.files import MAX_FILES, File, Listed, files_in, open_zip

MAX_ARCHIVES = 100


def is_archive(file: File) -> bool:
    if file.suffix in (*sheets.SUFFIXES, ".docx", ".pptx", ".odt", ".ods", ".npz", ".keras"):
        return False
    return file.suffix in (".zip", ".tm") or file.is_zip


def in_folders(files: list[File]) -> list[File]:
    """A zip in a folder of photos is most often their copy, so it stays shut."""
    if any(file.suffix in SUFFIXES for file in files):
        return []
    return [file for file in files if file.suffix in (".zip", ".tm")]


@contextmanager
def opened(name: str, files: list[File], archives: list[File], encoding: str) -> Iterator[Listed]:
    """Each of several zips is a folder of its name, so that mug.zip can be a class."""
    archives = archives[:MAX_ARCHIVES]
    replaced = {*map(id, archives)}
    found = [file for file in files if id(file) not in replaced]
    listed = len(found)  # an open zip keeps its folders and clutter in memory too
    assumed = ""
    with ExitStack() as closing:
        for archive in archives:
            zipped = closing.enter_context(open_zip(archive))
            listed += len(zipped.infolist())
            if listed > MAX_FILES:
                raise BadFile(name, "too-many-files", most=MAX_FILES)
            inside = files_in(zipped, encoding)
            assumed = assumed or inside.encoding
            found += _under(archive, inside.files) if len(archives) > 1 else inside.files
        yield Listed(found, assumed)


def _under(archive: File, files: list[File]) -> list[File]:
    folder, own = archive.path.removesuffix(archive.name), f"{archive.stem}/"
    return [replace(file, path=folder + own + file.path.removeprefix(own)) for file in files]
