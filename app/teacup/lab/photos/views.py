"""A project's view: choosing it, getting its network, and making photos ready ahead of Train."""

import time
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Select, exists, select

from teacup.errors import NotFound, Refusal
from teacup.formats.networks import runtime, weights
from teacup.intake.parallel import batched
from teacup.lab.access.actor import Actor
from teacup.lab.jobs import queue
from teacup.lab.jobs.work import Outcome, Task, Work
from teacup.lab.lab import Lab
from teacup.lab.photos import albums
from teacup.lab.pictures import features
from teacup.learn.views import PRETRAINED, Pixels, Pretrained, Shape
from teacup.processor import CORES
from teacup.store.database import Reader
from teacup.store.tables.jobs import Job
from teacup.store.tables.pictures import Features, Picture
from teacup.store.tables.projects import Photo, Project
from teacup.terms import VIEW_NAMES, Collection

TURN_SECONDS = 3  # then the next project's photos get their turn
TURN_PHOTOS = 2000


class Offer(NamedTuple):
    view: Pretrained
    ready: bool
    can_run: bool  # on this computer, once it is downloaded

    @property
    def megabytes(self) -> int:
        return round(self.view.weights.size / 1e6)


def offers(lab: Lab) -> list[Offer]:
    return [
        Offer(one, weights.is_ready(one, lab.settings.models), runtime.works())
        for one in PRETRAINED.values()
    ]


class Downloaded(Outcome):
    pass


class DownloadView(Work, frozen=True):
    gives = Downloaded
    apart = True

    view: str

    def do(self, task: Task) -> None:
        weights.download(
            PRETRAINED[self.view],
            task.actor.lab.settings.models,
            lambda done, total: task.progress(done // 10**6, round(total / 1e6)),
        )
        with task.finishing():
            task.outcome = Downloaded()


def download(actor: Actor, name: str, project_id: str | None) -> Job:
    """For a teacher, or the only user. `project_id` is where they asked from."""
    if actor.is_learner or name not in PRETRAINED:
        raise NotFound("no-page")
    runtime.require()
    return queue.submit(actor, DownloadView(view=name), project_id)


def choose(actor: Actor, project_id: str, name: str, *, catching_up: bool = True) -> None:
    """From now on, the project's photos are made ready for this view as they arrive."""
    project = actor.changeable(project_id)
    if name not in VIEW_NAMES:
        raise Refusal("unknown-view", views=list(VIEW_NAMES))
    if name != Pixels.name and not weights.is_ready(PRETRAINED[name], actor.lab.settings.models):
        runtime.require()
        raise weights.MissingWeights(PRETRAINED[name])
    if project.view != name:
        with actor.editing(project_id) as (_, project):
            project.view = name
    if catching_up:
        catch_up(actor, project)


def catch_up(actor: Actor, project: Project) -> None:
    if project.view in PRETRAINED:
        queue.in_background(actor, Describe(), project.id)


class Describe(Work, frozen=True):
    """Computes the rows that a project's photos lack. It stops for its owner's other work."""

    def do(self, task: Task) -> None:
        more = self._take_a_turn(task)
        with task.finishing() as db:
            project = task.actor.project(db, task.project_id)
        if more:
            catch_up(task.actor, project)

    def _take_a_turn(self, task: Task) -> bool:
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
            if queue.unfinished(task.actor, project.id):
                return False  # that work computes what it needs, and Train starts this again
            if time.monotonic() > ends:
                return True
            features.rows(lab, batch, view)
        return bool(digests)


def installed_name(models: Path, key: str) -> str:
    """The choice that gives a run's view again, or pixels where this lab lacks its network."""
    same = (view for view in PRETRAINED.values() if view.key == key)
    return next((view.name for view in same if weights.is_ready(view, models)), Pixels.name)


def suited_view(db: Reader, project: Project) -> Pixels:
    if not may_be_small(db, project):
        return Pixels()
    return Pixels.suited_to(Shape(*row) for row in db.execute(_shapes(project).distinct()))


def may_be_small(db: Reader, project: Project) -> bool:
    """Whether Training's photos may be seen as they are. It reads one of them."""
    return any(Shape(*row).small for row in db.execute(_shapes(project).limit(1)))


def _shapes(project: Project) -> Select[int, int, bool]:
    return (
        albums.in_collection(project, Collection.TRAINING)
        .join(Picture, Picture.digest == Photo.digest)
        .with_only_columns(Picture.width, Picture.height, Picture.grey)
    )
