"""Other tools' files: those that Teacup reads, and those that it can only name."""

import re

from teacup.errors import BadFile
from teacup.formats.sources.source import Source
from teacup.formats.sources.tools import boxes, genai_machine, idx, pixel_table, teachable_machine
from teacup.intake.decoding import SUFFIXES, check_starts_like_a_photo
from teacup.intake.files import File

READERS = (teachable_machine.read, genai_machine.read, idx.read, pixel_table.read)

_TELLING = ("model-not-photo", "parquet-not-photo", "arrays-not-photo", "video-not-photo")
_EXPORTED = re.compile(r"keras_model\.h5|model(_unquant|_edgetpu)?\.tflite|saved_model\.pb")


def read(name: str, files: list[File]) -> Source | None:
    """None for files that are no other tool's."""
    return next(filter(None, (reader(name, files) for reader in READERS)), None)


def refuse(name: str, files: list[File]) -> None:
    """Say what these files are, if they are something other than photos to classify."""
    if kind := boxes.format_of(files):
        raise BadFile(name, "boxes-not-classes", kind=kind)
    if any(file.suffix in SUFFIXES for file in files):
        return  # anything else among them is only skipped
    causes: dict[str, BadFile] = {}
    for file in files:
        try:
            check_starts_like_a_photo(file.path, file.start(16))
        except BadFile as error:
            causes.setdefault(error.problem.code, error)
        else:
            return
    names = {file.name for file in files}
    if {"model.onnx", "predict.py"} <= names:
        raise BadFile(name, "onnx-not-photos")
    if {"model.json", "metadata.json"} <= names or (
        "labels.txt" in names and any(map(_EXPORTED.fullmatch, names))
    ):
        raise BadFile(name, "tm-model-not-photos")
    for code in _TELLING:
        if code in causes:
            raise causes[code]
