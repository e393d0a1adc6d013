"""`teacup evaluate` and `teacup predict`."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

import click
import numpy as np

from teacup.cli import terminal
from teacup.cli.photos.sources import labelled, opened
from teacup.formats import model_file
from teacup.formats.networks import weights
from teacup.formats.sources.source import Entry, Source
from teacup.formats.tables.csv_files import Prediction, predictions_csv
from teacup.intake.files import on_disk
from teacup.learn import model as models
from teacup.learn.arrays import Floats
from teacup.learn.scores import Fraction, Scores
from teacup.limits import MAX_CLASSES
from teacup.terms import Collection, photo_id, photo_number
from teacup.text import name_key
from teacup.wording.numbers import percent


def evaluate(
    model_path: Path, paths: Sequence[Path], collection: Collection, folder: Path, *, as_json: bool
) -> None:
    model = model_file.read(on_disk(model_path, str(model_path)))
    with opened(paths, model.classes) as source:
        answers = list(_scored(model, folder, source, labelled(source, collection)))
    if not answers:
        raise click.ClickException(f"{source.name} has no photos to score that Teacup can read.")

    known = Source("", classes=list(model.classes))
    places = {
        label: known.classes.index(known.class_named(label))
        for label in dict.fromkeys(entry.label or "" for entry, _, _ in answers)
    }
    classes, unknown = known.classes, known.classes[len(model.classes) :]
    if min(places.values()) >= len(model.classes) or len(unknown) > MAX_CLASSES:
        theirs, own = ", ".join(places), ", ".join(model.classes)
        raise click.ClickException(
            f"{source.name} has the classes {theirs}, but the model has {own}."
        )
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


def predict(
    model_path: Path, paths: Sequence[Path], output: Path | None, models_folder: Path
) -> None:
    if output:
        terminal.check_writable(output, [model_path, *paths])
    model = model_file.read(on_disk(model_path, str(model_path)))
    classes = {name_key(name): name for name in model.classes}
    unnumbered = count(1)

    def predictions(source: Source, folder: str) -> Iterator[Prediction]:
        for entry, _, scores in _scored(model, models_folder, source, source.entries):
            file = f"{folder}{entry.path}"
            number = entry.number or photo_number(Path(file).stem)
            # F for file: a P would claim to be the ID of some photo in a project.
            own_id = photo_id(number) if number else f"F{next(unnumbered):04d}"
            yield Prediction(own_id, file, _actual(entry, file, classes), scores)

    def everything() -> Iterator[Prediction]:
        for path in paths:
            with _photos_at(path, model.classes) as source:
                yield from predictions(source, f"{path.as_posix()}/" if path.is_dir() else "")

    rest = everything()
    if (first := next(rest, None)) is None:
        raise click.ClickException("None of those files is a photo that Teacup can read.")
    terminal.save(output, predictions_csv(model, chain([first], rest)))


def _actual(entry: Entry, file: str, classes: dict[str, str]) -> str:
    """Its label, or else the nearest of its folders, where that is one of the model's classes."""
    if entry.collection is not Collection.UNLABELLED:
        *folders, _ = file.split("/")
        for name in [entry.label or "", *reversed(folders)]:
            if name_key(name) in classes:
                return classes[name_key(name)]
    return ""


@contextmanager
def _photos_at(path: Path, classes: Sequence[str]) -> Iterator[Source]:
    file = on_disk(path, path.name)
    if path.is_dir() or file.is_zip or file.name.lower().endswith((".csv", ".csv.gz")):
        with opened([path], classes, needs_labels=False) as source:
            yield source
    else:
        source = Source(str(path), [Entry(click.format_filename(path.as_posix()), file)])
        with terminal.naming_skipped(source):
            yield source


def _scored(
    model: models.Model, folder: Path, source: Source, entries: list[Entry]
) -> Iterator[tuple[Entry, str, Floats]]:
    view = model.recipe.view
    describe = weights.reader(view, folder)
    for batch in terminal.read(source, entries, lambda copy: (copy.digest, describe(copy.image))):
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
    if not scores.has_rival:
        yield "No photo has the baseline's class, so it cannot be right: beating it shows nothing."
    elif scores.lead <= 0:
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
