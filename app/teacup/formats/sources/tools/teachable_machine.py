"""A Teachable Machine project: a flat zip of `<class>-!-<n>.jpg`, beside a manifest."""

from pydantic import BaseModel, ValidationError

from teacup.errors import BadFile
from teacup.formats.container import find_manifest
from teacup.formats.sources.source import Entry, Source
from teacup.intake.files import MEGABYTE, File

SEPARATOR = "-!-"
MAX_MANIFEST_BYTES = MEGABYTE


class Manifest(BaseModel):
    type: str  # nothing else is read: it may hold a publishing token


def read(name: str, files: list[File]) -> Source | None:
    manifest = find_manifest(files, "manifest.json")
    if not manifest or not (
        name.lower().endswith(".tm") or any(SEPARATOR in f.path for f in files)
    ):
        return None
    try:
        kind = Manifest.model_validate_json(manifest.start(MAX_MANIFEST_BYTES)).type
    except ValidationError as error:
        raise BadFile(name, "tm-kind-missing") from error
    if kind != "image":
        raise BadFile(name, "tm-not-images", kind=kind[:20])

    source, root = Source(name), manifest.path.removesuffix(manifest.name)
    for file in sorted(files, key=_sample_order):
        if label := file.path.removeprefix(root).rpartition(SEPARATOR)[0].strip():
            source.entries.append(Entry(file.path, file, label=source.class_named(label)))
        elif file is not manifest:
            source.skipped.append(BadFile(file.path, "photo-without-class"))
    return source


def _sample_order(file: File) -> tuple[str, int, str]:
    label, _, number = file.path.rpartition(SEPARATOR)
    return label.casefold(), len(number), number
