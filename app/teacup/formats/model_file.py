"""A model as a file. docs/files.md describes the format."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from teacup.errors import BadFile
from teacup.formats.container import (
    MAX_NUMBER,
    MODEL_MANIFEST,
    PROJECT_MANIFEST,
    Container,
    Count,
    Name,
    Record,
    Several,
    array_bytes,
    find_manifest,
    zipped,
)
from teacup.intake.files import MAX_FILES, MAX_GROWTH, File, in_memory, in_zip
from teacup.learn.model import Model, Recipe
from teacup.learn.refinements.familiarity import Familiar
from teacup.learn.refinements.steadying import Squeeze
from teacup.learn.softmax import Classifier
from teacup.learn.views import View, view_from
from teacup.limits import MAX_CLASSES, MAX_ROUNDS, MAX_SEED
from teacup.text import name_key

FORMAT = 1
SUFFIX = ".teacup"
MAX_HEADER_BYTES = 200_000


class Header(Record):
    format: int = FORMAT
    run: Name
    classes: Annotated[Several[Name], Field(min_length=2, max_length=MAX_CLASSES)]
    training_counts: Several[Count]
    view: Name
    scale: Annotated[float, Field(gt=1 / MAX_NUMBER, lt=MAX_NUMBER)]
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    losses: Several[Annotated[float, Field(ge=0, le=1000)]]
    familiar_limit: Annotated[float, Field(gt=0)] | None
    threshold: Annotated[float, Field(ge=0, le=1)]


def write(model: Model) -> bytes:
    header = Header(
        run=model.name,
        classes=list(model.classes),
        training_counts=list(model.counts),
        view=model.recipe.view.key,
        scale=model.classifier.scale,
        rounds=model.recipe.rounds,
        seed=model.recipe.seed,
        losses=list(model.losses),
        familiar_limit=model.familiar.limit if model.familiar else None,
        threshold=model.threshold,
    )
    members = _summary_members(Summary(header, model.trained_on)) | {
        "centre.npy": array_bytes(model.classifier.centre),
        "weights.npy": array_bytes(model.classifier.weights),
        "biases.npy": array_bytes(model.classifier.biases),
    }
    if model.familiar:
        members |= {
            "familiar-centre.npy": array_bytes(model.familiar.centre),
            "familiar-directions.npy": array_bytes(model.familiar.squeeze.directions),
            "familiar-cuts.npy": array_bytes(model.familiar.squeeze.cuts),
        }
    return b"".join(zipped(members.items()))


def read(file: File) -> Model:
    with _opened(file, MAX_GROWTH) as container:
        return _model_in(container)


class Summary(NamedTuple):
    """What a model file says that can be read without knowing its view."""

    header: Header
    trained_on: frozenset[str]


def summary(data: bytes) -> Summary:
    with _opened(in_memory(data, MODEL_MANIFEST), MAX_GROWTH) as container:
        return _summary_in(container)


def only_summary(data: bytes) -> bytes:
    """The file without any of the arrays that were learned from photos."""
    return b"".join(zipped(_summary_members(summary(data)).items()))


def _summary_members(summary: Summary) -> dict[str, bytes]:
    digests = np.frombuffer(bytes.fromhex("".join(sorted(summary.trained_on))), np.uint8)
    return {
        MODEL_MANIFEST: summary.header.model_dump_json(indent=2).encode(),
        "trained-on.npy": array_bytes(digests.reshape(-1, 16)),
    }


def checked(data: bytes) -> bytes:
    """A model from a project file, written afresh. With an unknown view, it stays as it is."""
    with _opened(in_memory(data, MODEL_MANIFEST), growth=1) as container:
        known = known_view(_summary_in(container).header.view)
        return write(_model_in(container)) if known else data


def known_view(key: str) -> View | None:
    """None for a view of some other version of Teacup."""
    try:
        return view_from(key)
    except ValueError:
        return None


@contextmanager
def _opened(file: File, growth: int) -> Iterator[Container]:
    """`growth` is how much its arrays may have been compressed. `write` does not compress them."""
    if not file.is_zip:
        raise _no_model(file, [])
    with in_zip(file) as (files, _):
        manifest = find_manifest(files, MODEL_MANIFEST)
        if manifest is None:
            raise _no_model(file, files)
        if sum(one.size for one in files) > growth * file.size + MAX_HEADER_BYTES:
            raise BadFile(file.path, "model-grows")
        yield Container(file.path, files, manifest)


def _no_model(file: File, inside: list[File]) -> BadFile:
    if find_manifest(inside, PROJECT_MANIFEST):
        return BadFile(file.path, "project-not-model")
    return BadFile(file.path, "not-a-model", suffix=SUFFIX)


def _summary_in(container: Container) -> Summary:
    header = container.header(Header, FORMAT)
    classes = len(header.classes)
    container.require(
        len({*map(name_key, header.classes)}) == classes == len(header.training_counts)
        and len(header.losses) == header.rounds,
        "model-inconsistent",
    )
    digests = container.array("trained-on.npy", np.uint8, None, 16)
    container.require(len(digests) <= MAX_FILES, "model-names-too-many")
    return Summary(header, frozenset(digest.tobytes().hex() for digest in digests))


def _model_in(container: Container) -> Model:
    header, trained_on = _summary_in(container)
    classes, view = len(header.classes), known_view(header.view)
    if view is None:
        raise BadFile(container.name, "model-view-unknown", view=header.view)
    classifier = Classifier(
        centre=container.array("centre.npy", np.float32, view.length),
        scale=header.scale,
        weights=container.array("weights.npy", np.float32, classes, view.length),
        biases=container.array("biases.npy", np.float32, classes),
    )
    return Model(
        name=header.run,
        classes=header.classes,
        recipe=Recipe(view, header.rounds, header.seed),
        classifier=classifier,
        counts=header.training_counts,
        losses=header.losses,
        trained_on=trained_on,
        familiar=_familiar_in(container, view.likeness.length, header.familiar_limit),
        threshold=header.threshold,
    )


def _familiar_in(container: Container, length: int, limit: float | None) -> Familiar | None:
    if limit is None:
        return None
    directions = container.array("familiar-directions.npy", np.float32, None, length)
    cuts = container.array("familiar-cuts.npy", np.float32, len(directions))
    centre = container.array("familiar-centre.npy", np.float32, length)
    return Familiar(centre, Squeeze(directions, cuts), limit)
