"""`teacup train`, `evaluate` and `predict`."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

import click
import numpy as np
from PIL import Image
from tqdm import tqdm

from app.cli import terminal
from app.errors import BadFile, Refusal
from app.formats import model_file
from app.formats.folders import FolderSource, TopFolders
from app.formats.reading import source_at
from app.formats.source import Entry, Source, loader
from app.formats.spreadsheet import Prediction, predictions_csv
from app.intake.files import on_disk
from app.intake.working_copy import WorkingCopy
from app.learn import model as models
from app.learn.arrays import Floats
from app.learn.scores import Fraction, Scores
from app.learn.softmax import still_falling
from app.learn.views import Pixels, Shape
from app.limits import MAX_CLASSES, MAX_NAME
from app.words import Collection, checked, counted, name_key, percent, photo_id, photo_number, tidy


def train(path: Path, model_path: Path, rounds: int, seed: int) -> None:
    _check_writable(model_path, [path])
    with source_at(path, str(path)) as source:
        entries = _labelled(source, Collection.TRAINING)
        classes = [checked(name, f"The class name “{name}”") for name in source.classes]
        if len(classes) > MAX_CLASSES:
            raise BadFile(source.name, f"has {len(classes)} classes; the limit is {MAX_CLASSES}")
        photos = list(chain.from_iterable(terminal.read(source, entries, _shrunk)))
    view = Pixels.suited_to(shape for _, (_, shape, _) in photos)
    examples = models.Examples(
        rows=view.stack(view.row(image) for _, (_, _, image) in photos),
        labels=np.array([classes.index(entry.label or "") for entry, _ in photos], int),
        digests=[digest for _, (digest, _, _) in photos],
    )
    del photos
    name, recipe = tidy(model_path.stem)[:MAX_NAME] or "model", models.Recipe(view, rounds, seed)
    with tqdm(total=rounds, desc="Training", unit=" rounds", disable=None, leave=False) as bar:
        model = models.train(name, classes, examples, recipe, lambda _: bar.update())
    terminal.save(model_path, [model_file.write(model)])

    counts = ", ".join(f"{name} {n:,}" for name, n in zip(classes, model.counts, strict=True))
    click.echo(f"Trained on {counted(sum(model.counts), 'photo')} ({counts}), as {view.key}.")
    falling = " and was still falling" if still_falling(model.losses) else ""
    click.echo(f"After {counted(rounds, 'round')} the loss was {model.losses[-1]:.3f}{falling}.")
    click.echo(f"Saved {model_path}. Its baseline is always-{classes[model.baseline]}.")


def evaluate(model_path: Path, path: Path, collection: Collection, *, as_json: bool) -> None:
    model = model_file.read(on_disk(model_path, str(model_path)))
    with source_at(path, str(path)) as source:
        answers = list(_scored(model, source, _labelled(source, collection)))
    if not answers:
        raise BadFile(source.name, "has no photos to score that Teacup can read")

    known = Source("", classes=list(model.classes))
    places = {
        label: known.classes.index(known.class_named(label))
        for label in dict.fromkeys(entry.label or "" for entry, _, _ in answers)
    }
    classes, unknown = known.classes, known.classes[len(model.classes) :]
    if min(places.values()) >= len(model.classes) or len(unknown) > MAX_CLASSES:
        cause = f"has the classes {', '.join(places)}, but the model has {', '.join(model.classes)}"
        raise BadFile(source.name, cause)
    if unknown:
        terminal.warn(f"The model has no class {', '.join(unknown)}: those photos count as wrong.")
    if trained_on := sum(digest in model.trained_on for _, digest, _ in answers):
        terminal.warn(f"Not a fair test: the model trained on {trained_on:,} of these photos.")

    actual = np.array([places[entry.label or ""] for entry, _, _ in answers])
    predicted = np.array([scores for _, _, scores in answers]).argmax(axis=1)
    scores = Scores.of(actual, predicted, len(classes), model.baseline)
    if as_json:
        click.echo(json.dumps(_as_json(classes, scores) | {"trained_on": trained_on}))
    else:
        click.echo("\n".join(_as_text(classes, scores)))


def predict(model_path: Path, paths: Sequence[Path], output: Path | None) -> None:
    if output:
        _check_writable(output, [model_path, *paths])
    model = model_file.read(on_disk(model_path, str(model_path)))
    classes = {name_key(name): name for name in model.classes}
    unnumbered = count(1)

    def predictions(source: Source, folder: str) -> Iterator[Prediction]:
        for entry, _, scores in _scored(model, source, source.entries):
            file = f"{folder}{entry.path}"
            number = entry.number or photo_number(Path(file).stem)
            # F for file: a P would claim to be the ID of some photo in a project.
            own_id = photo_id(number) if number else f"F{next(unnumbered):04d}"
            names = [name_key(name) for name in [entry.label or "", *file.split("/")[-2::-1]]]
            actual = next((classes[name] for name in names if name in classes), "")
            if entry.collection is Collection.UNLABELLED:
                actual = ""
            yield Prediction(own_id, file, actual, scores)

    def everything() -> Iterator[Prediction]:
        for path in paths:
            with _photos_at(path) as source:
                yield from predictions(source, f"{path.as_posix()}/" * path.is_dir())

    rest = everything()
    if (first := next(rest, None)) is None:
        raise Refusal("None of those files is a photo that Teacup can read.")
    terminal.save(output, predictions_csv(model, chain([first], rest)))


@contextmanager
def _photos_at(path: Path) -> Iterator[Source]:
    file = on_disk(path, path.name)
    if path.is_dir() or file.is_zip:
        with source_at(path, str(path), TopFolders.CLASSES) as source:
            yield source
    else:
        yield Source(str(path), [Entry(click.format_filename(path.as_posix()), loader(file))])


def _check_writable(path: Path, inputs: Sequence[Path]) -> None:
    """Before the slow part, so that a slip of the keyboard costs nothing."""
    if not path.parent.is_dir():
        raise BadFile(str(path), "cannot be saved, because its folder does not exist")
    if path.exists() and any(map(path.samefile, inputs)):
        raise BadFile(str(path), "is one of the files to read. Save to another name")


def _labelled(source: Source, collection: Collection) -> list[Entry]:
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
        example = f"{collection.caption}/mug/" + ("" if is_split else " or mug/")
        cause = f"has no {collection.caption} photos. They belong in folders such as {example}"
        if held := {one.collection for one in source.entries if one.label} - {None}:
            cause = (
                f"has no {collection.caption} photos, only {' and '.join(sorted(map(str, held)))}"
            )
        raise BadFile(source.name, cause)
    return wanted


def _shrunk(copy: WorkingCopy) -> tuple[str, Shape, Image.Image]:
    """The view is not known until every photo is seen. This much serves for any that suits."""
    shape = Shape.of(copy.image)
    return copy.digest, shape, copy.image if shape.small else Pixels().picture(copy.image)


def _scored(
    model: models.Model, source: Source, entries: list[Entry]
) -> Iterator[tuple[Entry, str, Floats]]:
    view = model.recipe.view
    for batch in terminal.read(source, entries, lambda copy: (copy.digest, view.row(copy.image))):
        if batch:
            scores = model.classifier.scores(view.stack(row for _, (_, row) in batch))
            for (entry, (digest, _)), own in zip(batch, scores, strict=True):
                yield entry, digest, own


def _as_json(classes: list[str], scores: Scores) -> dict[str, object]:
    return {
        "right": scores.accuracy.right,
        "total": scores.accuracy.total,
        "baseline": {"label": classes[scores.baseline_class], "right": scores.baseline.right},
        "classes": classes,
        "confusion": scores.confusion.tolist(),
    }


def _as_text(classes: list[str], scores: Scores) -> Iterator[str]:
    def both(fraction: Fraction) -> str:
        return f"{fraction} ({'no photos' if fraction.share is None else percent(fraction.share)})"

    yield f"Accuracy: {both(scores.accuracy)}"
    yield f"Always-{classes[scores.baseline_class]} baseline: {both(scores.baseline)}"
    if scores.lead <= 0:
        yield "The model does not beat the baseline. Check the labels, the photos and the split."
    first = max(map(len, classes))
    yield ""
    for name, fraction in zip(classes, scores.by_class, strict=True):
        yield f"{name:<{first}}  {both(fraction)}"
    yield "\nConfusion matrix: a row for each actual class, a column for each prediction"
    widths = [max(len(name), len(str(scores.confusion.max()))) for name in classes]
    for name, row in zip(["", *classes], [classes, *scores.confusion.tolist()], strict=True):
        cells = (f"{cell:>{width}}" for cell, width in zip(row, widths, strict=True))
        yield "  ".join([f"{name:<{first}}", *cells])
