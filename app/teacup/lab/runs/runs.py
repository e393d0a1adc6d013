"""Runs: saving them, finding them, and choosing one."""

from dataclasses import replace

import numpy as np
from sqlalchemy import func, select

from teacup.edits import Edit
from teacup.errors import NotFound, Problem, Refusal, refusal_for
from teacup.formats import model_file
from teacup.intake.files import in_memory
from teacup.lab.access.actor import Actor
from teacup.lab.photos import tallies
from teacup.learn.arrays import Labels
from teacup.learn.baseline import majority
from teacup.learn.model import Model
from teacup.learn.views import View
from teacup.limits import MAX_SENTENCE
from teacup.store.database import Reader, Writer
from teacup.store.tables.history import Run
from teacup.store.tables.projects import Class, Project
from teacup.text import checked, unused


def find(db: Reader, project: Project, number: int) -> Run:
    if run := db.get(Run, (project.id, number)):
        return run
    raise NotFound("no-run")


def newest_first(db: Reader, project: Project) -> list[Run]:
    return list(
        db.scalars(select(Run).filter_by(project_id=project.id).order_by(Run.number.desc()))
    )


def given_or_latest(db: Reader, project: Project, number: int | None = None) -> Run | None:
    if number:
        return find(db, project, number)
    return db.scalar(
        select(Run).filter_by(project_id=project.id).order_by(Run.number.desc()).limit(1)
    )


def latest_trained(db: Reader, project: Project) -> Run | None:
    """Not a model that was opened: its settings were somebody else's."""
    trained = select(Run).filter_by(project_id=project.id, opened=False)
    return db.scalar(trained.order_by(Run.number.desc()).limit(1))


def classes_of(project: Project, run: Run) -> list[Class]:
    """In the order of the model's scores."""
    by_number = project.class_by_number
    return [by_number[number] for number in run.class_numbers]


def removed_classes(project: Project, run: Run) -> list[Class]:
    """Those that the run can still answer, and that no photo has any more."""
    return [one for one in classes_of(project, run) if one.removed]


def baseline_of(project: Project, run: Run) -> int:
    """The number of its commonest class that is left: a removed one can never be right."""
    classes = classes_of(project, run)
    counts = [-1 if one.removed else n for one, n in zip(classes, run.counts, strict=True)]
    return classes[majority(counts)].number


def why_unusable(run: Run) -> Problem | None:
    """Its results can be read all the same."""
    if run.model_dropped:
        return Problem("run-model-dropped", {"run": run.name})
    return None if model_file.known_view(run.view) else _view_unknown(run).problem


def view_of(run: Run) -> View:
    if view := model_file.known_view(run.view):
        return view
    raise _view_unknown(run)


def _view_unknown(run: Run) -> Refusal:
    """A run from another version of Teacup may have a view that this one lacks."""
    return Refusal("run-view-unknown", run=run.name, view=run.view)


def model_of(project: Project, run: Run) -> Model:
    """With today's names and threshold."""
    if obstacle := why_unusable(run):
        raise refusal_for(obstacle)
    model = model_file.read(in_memory(run.model, run.name))
    names = [one.name for one in classes_of(project, run)]
    return replace(model, name=run.name, classes=names, threshold=run.threshold)


def record(db: Writer, run: Run, model: Model, photos: Labels) -> Run:
    return record_file(db, run, model_file.write(model), photos)


def record_file(db: Writer, run: Run, model: bytes, photos: Labels) -> Run:
    """Fill in what follows from the model file and its photos, and save the run."""
    header = model_file.summary(model).header
    run.view, run.rounds, run.total = header.view, header.rounds, sum(header.training_counts)
    run.checksum, run.threshold = tallies.checksum(photos.tolist()), header.threshold
    run.counts, run.losses = header.training_counts, np.array(header.losses)
    run.model, run.photos = model, photos
    db.add(run)
    return run


def next_number(db: Reader, project: Project) -> int:
    return (db.scalar(select(func.max(Run.number)).filter_by(project_id=project.id)) or 0) + 1


def following(db: Reader, project: Project, name: str, class_numbers: list[int]) -> Run:
    """The project's next run, under a name that no other run of it has."""
    return Run(
        project_id=project.id,
        number=next_number(db, project),
        name=unused(name, db.scalars(select(Run.name).filter_by(project_id=project.id))),
        hypothesis="",
        opened=False,
        class_numbers=class_numbers,
    )


def choose(actor: Actor, project_id: str, number: int) -> None:
    with actor.editing(project_id) as (db, project):
        project.chosen_run = find(db, project, number).number


def annotate(actor: Actor, project_id: str, number: int, edit: Edit) -> str:
    with actor.editing(project_id) as (db, project):
        run = find(db, project, number)
        run.note = checked(edit.over(run.note), "run-note", limit=MAX_SENTENCE, required=False)
        return run.note
