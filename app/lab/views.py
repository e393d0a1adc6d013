"""Pretrained views in the lab: getting their networks, and making photos ready ahead of Train."""

import time
from typing import NamedTuple

from sqlalchemy import exists, select

from app.errors import NotFound, Refusal
from app.formats import weights
from app.intake.parallel import CORES, batched
from app.lab import jobs, pictures
from app.lab.actor import Actor, Lab
from app.learn.views import PRETRAINED, Pixels, Pretrained
from app.store.jobs import Job
from app.store.pictures import Features
from app.store.projects import Photo, Project
from app.words import VIEW_NAMES, Collection

TURN_SECONDS = 3  # then the next project's photos get their turn
TURN_PHOTOS = 2000


class Offer(NamedTuple):
    view: Pretrained
    ready: bool

    @property
    def megabytes(self) -> int:
        return round(self.view.weights.size / 1e6)


def offers(lab: Lab) -> list[Offer]:
    return [Offer(one, weights.is_ready(one, lab.settings.models)) for one in PRETRAINED.values()]


class DownloadView(jobs.Work, frozen=True):
    view: str
    apart = True

    def do(self, task: jobs.Task) -> None:
        weights.download(
            PRETRAINED[self.view],
            task.actor.lab.settings.models,
            lambda done, total: task.progress(done // 10**6, round(total / 1e6)),
        )
        with task.finishing():
            task.outcome["page"] = "train" if task.project_id else "views"


def download(actor: Actor, name: str, project_id: str | None) -> Job:
    """For a teacher, or the only user. `project_id` is where they asked from."""
    if actor.is_learner or name not in PRETRAINED:
        raise NotFound("page")
    return jobs.submit(actor, DownloadView(view=name), project_id)


def choose(actor: Actor, project_id: str, name: str, *, catching_up: bool = True) -> None:
    """From now on, the project's photos are made ready for this view as they arrive."""
    with actor.lab.database.read() as db:
        project = actor.project(db, project_id)
    if name not in VIEW_NAMES:
        raise Refusal(f"What the model sees must be one of {', '.join(VIEW_NAMES)}.")
    if name != Pixels.name and not weights.is_ready(PRETRAINED[name], actor.lab.settings.models):
        raise weights.MissingWeights(PRETRAINED[name])
    if project.view != name:
        with actor.editing(project_id) as (_, project):
            project.view = name
    if catching_up:
        catch_up(actor, project)


def catch_up(actor: Actor, project: Project) -> None:
    if project.view in PRETRAINED:
        jobs.in_background(actor, Describe(), project.id)


class Describe(jobs.Work, frozen=True):
    """Computes the rows that a project's photos lack. It stops for its owner's other work."""

    def do(self, task: jobs.Task) -> None:
        more = self._take_a_turn(task)
        with task.finishing() as db:
            project = task.actor.project(db, task.project_id)
        if more:
            catch_up(task.actor, project)

    def _take_a_turn(self, task: jobs.Task) -> bool:
        lab, ends = task.actor.lab, time.monotonic() + TURN_SECONDS
        with task.actor.viewing(task.project_id) as (db, project):
            if (view := PRETRAINED.get(project.view)) is None:
                return False
            lacking = select(Photo.digest).filter_by(project_id=project.id, deleted=False)
            lacking = lacking.where(
                ~exists().where(Features.digest == Photo.digest, Features.view == view.key)
            ).order_by(
                Photo.collection != Collection.TRAINING, Photo.collection != Collection.DEVELOPMENT
            )
            digests = list(dict.fromkeys(map(str, db.scalars(lacking.limit(TURN_PHOTOS)))))
        weights.reader(view, lab.settings.models)  # loaded now, even if no photo has come yet
        for batch in batched(digests, 4 * CORES):
            if jobs.unfinished(task.actor, project.id):
                return False  # that work computes what it needs, and Train starts this again
            if time.monotonic() > ends:
                return True
            pictures.rows(lab, batch, view)
        return bool(digests)
