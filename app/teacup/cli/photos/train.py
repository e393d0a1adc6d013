"""`teacup train`."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import click
import numpy as np
from PIL import Image

from teacup.cli import terminal
from teacup.cli.photos.sources import labelled, opened
from teacup.formats import model_file
from teacup.formats.networks import weights
from teacup.formats.sources.source import Entry, Source
from teacup.intake.working_copy import WorkingCopy
from teacup.learn import model as models
from teacup.learn.checks import Measures, objects
from teacup.learn.softmax import still_falling
from teacup.learn.views import PRETRAINED, Pixels, Shape, View
from teacup.limits import MAX_CLASSES, MAX_NAME
from teacup.terms import Collection
from teacup.text import checked, tidy
from teacup.wording.language import ngettext


def train(
    paths: Sequence[Path], model_path: Path, rounds: int, seed: int, view_name: str, folder: Path
) -> None:
    terminal.check_writable(model_path, paths)
    with opened(paths) as source:
        entries = labelled(source, Collection.TRAINING)
        classes = [checked(name, "class-name") for name in source.classes]
        if len(classes) > MAX_CLASSES:
            raise click.ClickException(
                f"{source.name} has {len(classes)} classes; the limit is {MAX_CLASSES}."
            )
        view, examples = _examples(source, entries, classes, PRETRAINED.get(view_name), folder)
    name, recipe = tidy(model_path.stem)[:MAX_NAME] or "model", models.Recipe(view, rounds, seed)
    with terminal.progress("Training", rounds) as advance:
        model = models.train(name, classes, examples, recipe, lambda _: advance(1))
    terminal.save(model_path, [model_file.write(model)])

    counts = ", ".join(f"{name} {n:,}" for name, n in zip(classes, model.counts, strict=True))
    photos = ngettext("%(count)s photo", "%(count)s photos", sum(model.counts))
    click.echo(f"Trained on {photos} ({counts}), as {view.key}.")
    falling = " and was still falling" if still_falling(model.losses) else ""
    passes = ngettext("%(count)s round", "%(count)s rounds", rounds)
    click.echo(f"After {passes} the loss was {model.losses[-1]:.3f}{falling}.")
    click.echo(f"Saved {model_path}. Its baseline is always-{classes[model.baseline]}.")


def _examples(
    source: Source, entries: list[Entry], classes: list[str], view: View | None, folder: Path
) -> tuple[View, models.Examples]:
    """With no view given, the pixels that suit are known only once every photo has been seen."""
    describe = weights.reader(view, folder) if view else None
    shapes: set[Shape] = set()
    measures: dict[str, bytes] = {}

    def keep(copy: WorkingCopy) -> tuple[str, Shape | None, bytes]:
        shapes.add(shape := Shape.of(copy.image))
        if not shape.small:
            measures[copy.digest] = Measures().row(copy.image)
        if describe:
            return copy.digest, None, describe(copy.image)
        own = shape if shape.small else Shape(Pixels.width, Pixels.height, grey=False)
        return copy.digest, own, Pixels(*own).row(copy.image)

    photos = list(chain.from_iterable(terminal.read(source, entries, keep)))
    pixels = Pixels.suited_to(shapes)
    wanted = Shape(pixels.width, pixels.height, pixels.grey)

    def row(shape: Shape | None, kept: bytes) -> bytes:
        if shape is None or shape == wanted:
            return kept
        return pixels.row(Image.frombytes(Pixels(*shape).mode, shape[:2], kept))

    view, places = view or pixels, {name: place for place, name in enumerate(classes)}
    rows = view.stack(row(shape, kept) for _, (_, shape, kept) in photos)
    labels = np.array([places[entry.label or ""] for entry, _ in photos], int)
    digests = [digest for _, (digest, _, _) in photos]
    measured = dict(zip(measures, Measures().stack(measures.values()), strict=True))
    shown = objects.find(labels, [entry.group for entry, _ in photos], digests, measured)
    return view, models.Examples(rows, labels, digests, shown)
