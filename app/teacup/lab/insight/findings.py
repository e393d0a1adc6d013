"""Running the checks on a project's photos."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pydantic import TypeAdapter
from sqlalchemy import select

from teacup import processor
from teacup.lab.access.actor import Actor
from teacup.lab.jobs import queue
from teacup.lab.jobs.work import Task, Work
from teacup.lab.pictures import features
from teacup.lab.pictures.features import Progress, unreported
from teacup.learn.checks import Finding, Measures, Photos, check_photos
from teacup.store.database import Reader
from teacup.store.tables.history import Study
from teacup.store.tables.projects import Photo, Project

KIND = "findings"
AT_ONCE = 1500  # photos: a bigger project is checked in the background
FINDINGS = TypeAdapter(list[Finding])


class Noticed(NamedTuple):
    """Abridged findings, which give photos and classes by their numbers."""

    findings: Sequence[Finding] = ()
    fresh: bool = True  # or else the photos have changed, and are still to be checked


def kept(db: Reader, projects: Sequence[Project]) -> dict[str, Noticed]:
    """What was last noticed in each of these projects, in one query."""
    ids = [project.id for project in projects]
    found = db.scalars(select(Study).where(Study.kind == KIND, Study.project_id.in_(ids)))
    studies = {study.project_id: study for study in found}

    def noticed(project: Project) -> Noticed:
        if not project.count():
            return Noticed()
        if (study := studies.get(project.id)) is None:
            return Noticed(fresh=False)
        return Noticed(FINDINGS.validate_python(study.summary[KIND]), study.state == project.state)

    return {project.id: noticed(project) for project in projects}


def refreshed_in_turn(actor: Actor, project_id: str) -> tuple[Project, Noticed]:
    """For a page that will ask again."""
    project, noticed = _as_kept(actor, project_id)
    if noticed.fresh:
        return project, noticed
    with processor.CHECKS.if_free() as has_turn:
        return _renewed(actor, project, noticed) if has_turn else (project, noticed)


def refreshed(actor: Actor, project_id: str) -> tuple[Project, Noticed]:
    """Checks the photos if they have changed, or for a big project begins to."""
    project, noticed = _as_kept(actor, project_id)
    return (project, noticed) if noticed.fresh else _renewed(actor, project, noticed)


def in_full(actor: Actor, project_id: str, progress: Progress) -> list[Finding]:
    """For a job: today's findings, with all of their photos."""
    with actor.viewing(project_id) as (db, project):
        study = db.get(Study, (project.id, KIND))
        detail = study.detail if study and study.state == project.state else None
    return FINDINGS.validate_python((detail or _checked(actor, project_id, progress).detail)[KIND])


def _as_kept(actor: Actor, project_id: str) -> tuple[Project, Noticed]:
    with actor.viewing(project_id) as (db, project):
        return project, kept(db, [project])[project.id]


def _renewed(actor: Actor, project: Project, stale: Noticed) -> tuple[Project, Noticed]:
    if project.count() > AT_ONCE:
        queue.in_background(actor, CheckPhotos(), project.id)
        return project, stale
    study = _checked(actor, project.id)
    with actor.lab.database.write() as db:
        project = actor.visible_project(db, project.id)
        db.merge(study)
        return project, kept(db, [project])[project.id]


class CheckPhotos(Work, frozen=True):
    def do(self, task: Task) -> None:
        _, noticed = _as_kept(task.actor, task.project_id)
        study = None if noticed.fresh else _checked(task.actor, task.project_id, task.progress)
        with task.finishing() as db:
            if study:
                db.merge(study)


def _checked(actor: Actor, project_id: str, progress: Progress = unreported) -> Study:
    with actor.viewing(project_id) as (db, project):
        columns = Photo.number, Photo.collection, Photo.class_number, Photo.group, Photo.digest
        shown = select(*columns).filter_by(project_id=project.id, deleted=False)
        found = db.execute(shown.order_by(Photo.number)).all()
    classes, digests = [one.number for one in project.classes], [one.digest for one in found]
    places = {number: place for place, number in enumerate(classes)}
    photos = Photos(
        features.rows(actor.lab, digests, Measures(), progress),
        [one.collection for one in found],
        np.array([places.get(one.class_number, -1) for one in found], int),
        [one.group for one in found],
        digests,
        len(classes),
    )
    numbers = [one.number for one in found]
    findings = [one.renumbered(numbers, classes) for one in check_photos(photos)]
    return Study(
        project_id=project.id,
        kind=KIND,
        state=project.state,
        summary={KIND: FINDINGS.dump_python([one.abridged() for one in findings], mode="json")},
        detail={KIND: FINDINGS.dump_python(findings, mode="json")},
    )
