"""Runs: saving them, finding them, choosing one, and bringing one in from a model file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np
from sqlalchemy import func, insert, select
from sqlalchemy.orm import Session

from app.errors import BadFile, NotFound
from app.formats import model_file
from app.intake.files import File, in_memory
from app.lab import browsing, classes, quotas, tallies
from app.lab.actor import Actor
from app.learn.arrays import Labels
from app.learn.model import Model
from app.limits import MAX_NAME, MAX_SENTENCE
from app.store.history import Exposure, Run
from app.store.projects import Class, Photo, Project
from app.words import Collection, checked, name_key


def find(db: Session, project: Project, number: int) -> Run:
    if run := db.get(Run, (project.id, number)):
        return run
    raise NotFound("run")


def newest_first(db: Session, project: Project) -> list[Run]:
    return list(
        db.scalars(select(Run).filter_by(project_id=project.id).order_by(Run.number.desc()))
    )


def given_or_latest(db: Session, project: Project, number: int | None = None) -> Run | None:
    if number:
        return find(db, project, number)
    return db.scalar(
        select(Run).filter_by(project_id=project.id).order_by(Run.number.desc()).limit(1)
    )


def classes_of(project: Project, run: Run) -> list[Class]:
    """In the order of the model's scores."""
    by_number = project.class_by_number
    return [by_number[number] for number in run.class_numbers]


def model_of(project: Project, run: Run) -> Model:
    """With today's class names and threshold."""
    model = model_file.read(in_memory(run.model, run.name))
    names = [one.name for one in classes_of(project, run)]
    return replace(model, classes=names, threshold=run.threshold)


def snapshot(db: Session, project: Project, collection: Collection) -> tuple[Labels, list[str]]:
    """Each photo's number and its class's (0 for none), and each photo's digest."""
    columns = Photo.number, func.coalesce(Photo.class_number, 0), Photo.digest
    found = sorted(
        db.execute(browsing.in_collection(project, collection).with_only_columns(*columns))
    )
    photos = np.array([row[:2] for row in found], np.int32).reshape(-1, 2)
    return photos, [str(row[2]) for row in found]


def places_among(class_numbers: Sequence[int], photos: Labels) -> Labels:
    """Each photo's class as a place in this list, or -1 where it is not in it."""
    places = {number: place for place, number in enumerate(class_numbers)}
    return np.array([places.get(number, -1) for number in photos[:, 1].tolist()], int)


def groups_of(db: Session, project: Project, collection: Collection) -> list[str]:
    """In the order of `snapshot`. A photo that is in no group makes one with its exact copies."""
    columns = Photo.number, Photo.group, Photo.digest
    found = db.execute(browsing.in_collection(project, collection).with_only_columns(*columns))
    return [name_key(group) or str(digest) for _, group, digest in sorted(found)]


def record(db: Session, run: Run, model: Model, photos: Labels) -> Run:
    """Fill in what follows from the model and its photos, and save the run."""
    run.baseline_class = run.class_numbers[model.baseline]
    run.view, run.rounds, run.total = model.recipe.view.key, model.recipe.rounds, sum(model.counts)
    run.checksum, run.threshold = tallies.checksum(photos.tolist()), model.threshold
    run.counts, run.losses = list(model.counts), np.array(model.losses)
    run.model, run.photos = model_file.write(replace(model, name=run.name)), photos
    db.add(run)
    return run


def following(db: Session, project: Project, name: str, class_numbers: list[int]) -> Run:
    """The project's next run, under a name that no other run of it has."""
    earlier = newest_first(db, project)
    number = earlier[0].number + 1 if earlier else 1
    taken = {name_key(run.name) for run in earlier}
    names = chain([name], (f"{name[: MAX_NAME - 10]} ({repeat})" for repeat in count(2)))
    return Run(
        project_id=project.id,
        number=number,
        name=next(one for one in names if name_key(one) not in taken),
        hypothesis="",
        opened=False,
        class_numbers=class_numbers,
    )


def exposed(db: Session, project: Project) -> set[str]:
    return set(db.scalars(select(Exposure.digest).filter_by(project_id=project.id)))


def expose(db: Session, project: Project, digests: Iterable[str]) -> None:
    if new := sorted(set(digests) - exposed(db, project)):
        rows = [{"project_id": project.id, "digest": digest} for digest in new]
        db.connection().execute(insert(Exposure), rows)


def choose(actor: Actor, project_id: str, number: int) -> None:
    with actor.editing(project_id) as (db, project):
        project.chosen_run = find(db, project, number).number


def annotate(actor: Actor, project_id: str, number: int, note: str) -> None:
    with actor.editing(project_id) as (db, project):
        note = checked(note, "The note", limit=MAX_SENTENCE, required=False)
        find(db, project, number).note = note


def open_model(actor: Actor, project_id: str, file: File) -> Run:
    with actor.lab.database.read() as db:
        actor.project(db, project_id)
    model = model_file.read(file)
    with actor.editing(project_id) as (db, project):
        quotas.check(actor, db, runs=1)
        found = {name: classes.named(project, name) for name in model.classes}
        if missing := [name for name, one in found.items() if one is None]:
            cause = (
                f"has classes that this project does not: {', '.join(missing)}. "
                "Add or rename classes under “Classes & project”, then open it again"
            )
            raise BadFile(file.path, cause)
        run = following(db, project, model.name, [one.number for one in found.values() if one])
        run.opened = True
        expose(db, project, model.trained_on)
        return record(db, run, model, np.zeros((0, 2), np.int32))
