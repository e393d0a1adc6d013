"""What the model sees: a photo's numbers, Training's averages, a run's weights, one answer."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from sqlalchemy import select

from teacup.errors import NotFound
from teacup.formats.model_file import known_view
from teacup.formats.networks import weights
from teacup.intake.working_copy import reopened
from teacup.lab.access.actor import Actor
from teacup.lab.insight import evidence
from teacup.lab.lab import Lab
from teacup.lab.photos import albums, snapshots, views
from teacup.lab.pictures import features
from teacup.lab.runs import results, runs
from teacup.lab.runs.results import Answer, Result
from teacup.learn.arrays import Rows
from teacup.learn.evidence.thresholds import for_review
from teacup.learn.model import Model
from teacup.learn.pictures import portraits
from teacup.learn.pictures.heat import heat_map
from teacup.learn.views import Pixels, View
from teacup.store.database import Reader
from teacup.store.tables.history import Run
from teacup.store.tables.projects import Class, Photo, Project
from teacup.terms import Collection

SIMILAR = 6
HEAT_SIDE = 256


class Seen(NamedTuple):
    project: Project
    photo: Photo
    view: View
    picture: Image.Image
    row: Rows


def one_photo(actor: Actor, project_id: str, number: int) -> Seen:
    """Under the latest run's view. No model is asked about it, so any photo may be shown."""
    project, photo = albums.photo(actor, project_id, number)
    with actor.lab.database.read() as db:
        run = runs.given_or_latest(db, project)
        view = known_view(run.view) if run else None
        if view is None or not weights.is_ready(view, actor.lab.settings.models):
            view = views.suited_view(db, project)
    image = reopened(albums.picture(actor, project_id, number, thumbnail=False))
    row = view.stack([weights.reader(view, actor.lab.settings.models)(image)])[0]
    return Seen(project, photo, view, view.picture(image), row)


class Overall(NamedTuple):
    project: Project
    view: Pixels
    summary: portraits.Summary | None  # None while Training is empty
    averages: list[tuple[Class, Image.Image]]
    run: Run | None
    weights: list[tuple[Class, Image.Image]]  # none for a pretrained view: they are not pixels

    def picture(self, row: Rows) -> Image.Image:
        return portraits.picture(self.view, row)


def overall(actor: Actor, project_id: str, run_number: int | None) -> Overall:
    with actor.viewing(project_id) as (db, project):
        run = runs.given_or_latest(db, project, run_number)
        model = runs.model_of(project, run) if run and not runs.why_unusable(run) else None
        photos, digests = snapshots.snapshot(db, project, Collection.TRAINING)
        view, painted = views.suited_view(db, project), []
    if run and model and isinstance(model.recipe.view, Pixels):
        view = model.recipe.view
        painted = portraits.of_weights(view, model.classifier.weights)
    rows = features.rows(actor.lab, digests, view)
    averages = [
        (one, portraits.picture(view, rows[own].mean(axis=0)))
        for one in project.classes
        if (own := photos[:, 1] == one.number).any()
    ]
    summary = portraits.Summary.of(rows) if digests else None
    by_class = list(zip(runs.classes_of(project, run), painted, strict=False)) if run else []
    return Overall(project, view, summary, averages, run, by_class)


class Verdict(NamedTuple):
    """A model's answer for one picture, and how it came to it."""

    scores: list[tuple[Class, float]]
    answer: Class
    unfamiliar: bool
    for_review: bool
    seen: Image.Image
    heat: Image.Image
    row: Rows


def verdict(lab: Lab, classes: list[Class], model: Model, image: Image.Image) -> Verdict:
    view = model.recipe.view
    look = weights.reader(view, lab.settings.models).look(image)
    rows = view.stack([look.row])
    scores = model.classifier.scores(rows)[0]
    best = int(scores.argmax())
    small = image.reduce(-(-max(image.size) // HEAT_SIDE))
    return Verdict(
        list(zip(classes, scores.tolist(), strict=True)),
        classes[best],
        bool(model.unfamiliar(rows)[0]),
        bool(for_review(scores, model.threshold)),
        view.picture(image),
        portraits.heat_over(small, heat_map(model, look, best)),
        rows[0],
    )


class Explained(NamedTuple):
    result: Result
    answer: Answer
    verdict: Verdict
    similar: list[tuple[Photo, Class]]  # Training photos, with the labels that the run learned


def one_answer(actor: Actor, project_id: str, evaluation: int, number: int) -> Explained:
    """Only for a photo that this evaluation scored, so that it tells nothing sealed."""
    with evidence.reading(actor, project_id, evaluation) as (db, result):
        project, run = result.project, result.run
        answers = result.answers(db, np.flatnonzero(result.numbers == number))
        if not answers:
            raise NotFound("no-photo")
        model, learned = result.model(), _learned_from(db, project, run)
    image = reopened(albums.picture(actor, project_id, number, thumbnail=False))
    found = verdict(actor.lab, runs.classes_of(project, run), model, image)
    rows = features.rows(actor.lab, [digest for _, _, digest in learned], model.recipe.view)
    nearest = [learned[place] for place in portraits.most_similar(found.row, rows, SIMILAR)]
    with actor.lab.database.read() as db:
        photos = results.photos_numbered(db, project, (number for number, _, _ in nearest))
    similar = [(photos[number], project.class_by_number[label]) for number, label, _ in nearest]
    return Explained(result, answers[0], found, similar)


def _learned_from(db: Reader, project: Project, run: Run) -> list[tuple[int, int, str]]:
    """The number, class and digest of each of the run's Training photos that is not erased."""
    own = select(Photo.number, Photo.digest).filter_by(project_id=project.id)
    digests = dict(db.execute(own).all())
    return [(n, label, digest) for n, label in run.photos.tolist() if (digest := digests[n])]
