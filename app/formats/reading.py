"""Works out which format some files are in, and reads them as a Source."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.errors import BadFile
from app.formats import folders, project_file
from app.formats.container import MODEL_MANIFEST, PROJECT_MANIFEST, Container, find_manifest
from app.formats.source import Source
from app.intake.files import File, in_folder, in_zip, on_disk


def source_in(
    name: str, files: list[File], top_folders: folders.TopFolders | None = None
) -> Source:
    if manifest := find_manifest(files, PROJECT_MANIFEST):
        return project_file.read(Container(name, files, manifest))
    if find_manifest(files, MODEL_MANIFEST):
        raise BadFile(
            name, "is a model, not a project. Open it with “Open model” under Test & export"
        )
    return folders.read(name, files, top_folders)


@contextmanager
def source_at(
    path: Path, name: str, top_folders: folders.TopFolders | None = None
) -> Iterator[Source]:
    """A folder or an archive."""
    if path.is_dir():
        yield source_in(name, in_folder(path), top_folders)
    else:
        with in_zip(on_disk(path, name)) as files:
            yield source_in(name, files, top_folders)
