"""A GenAI Teachable Machine project: `samples/<class's place>_<n>.png`, beside `metadata.json`."""

import re

from pydantic import BaseModel, ValidationError

from teacup.errors import BadFile
from teacup.formats.container import Several, find_manifest
from teacup.formats.sources.source import Entry, Source
from teacup.intake.decoding import SUFFIXES
from teacup.intake.files import MEGABYTE, File
from teacup.text import tidy

OWN_FILES = ("metadata.json", "model.json", "weights.bin", "behaviours.json")
_SAMPLE = re.compile(r"samples/(\d{1,9})_(\d{1,9})\.png")


class Metadata(BaseModel):
    labels: Several[str]  # nothing else is read: it holds the code that shares the project


def read(name: str, files: list[File]) -> Source | None:
    if not (metadata := find_manifest(files, "metadata.json")):
        return None
    root = metadata.path.removesuffix(metadata.name)
    samples, others = [], []
    for file in files:
        if match := _SAMPLE.fullmatch(file.path.removeprefix(root)):
            samples.append((int(match[1]), int(match[2]), file))
        elif file.name not in OWN_FILES:
            others.append(file)
    if len(samples) <= sum(file.suffix in SUFFIXES for file in others):
        return None
    try:
        labels = Metadata.model_validate_json(metadata.start(MEGABYTE)).labels
    except ValidationError as error:
        raise BadFile(name, "part-field-invalid", part=metadata.name, field="labels") from error

    source = Source(name, skipped=[BadFile(file.path, "genai-stray-file") for file in others])
    classes = {n: source.class_named(label) for n, label in enumerate(labels) if tidy(label)}
    for place, _, file in sorted(samples, key=lambda sample: sample[:2]):
        if place in classes:
            source.entries.append(Entry(file.path, file, label=classes[place]))
        else:
            source.skipped.append(BadFile(file.path, "photo-without-class"))
    return source
