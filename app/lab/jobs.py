"""Slow work: it shows progress, can be cancelled, and runs again after a crash."""

import logging
import time
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from pydantic import BaseModel
from sqlalchemy import delete, select, update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from app.errors import DiskFull, NotFound, Refusal, as_refusal
from app.lab import pictures, uploads
from app.lab.actor import Actor, Lab
from app.store.base import now
from app.store.jobs import UNFINISHED, Hold, Job, JobState
from app.store.people import Account

MOMENT_SECONDS = 0.8  # work that is done by then answers in the same request
PROGRESS_SECONDS = 0.25
MAX_ATTEMPTS = 3  # a job that keeps taking Teacup down with it must not start for ever
MAX_WAITING = 10  # in one lane

log = logging.getLogger(__name__)


class Stopped(Exception):
    """The job was cancelled, or has ended in some other way."""


class Interrupted(Stopped):
    """The job is left to another attempt: Teacup is shutting down, or took this one for dead."""


class Task:
    """A running job's way to report back."""

    def __init__(self, actor: Actor, job: Job) -> None:
        self.actor = actor
        self.job_id = job.id
        self.project_id = job.project_id or ""
        self.outcome: dict[str, Any] = {}
        self._attempt = job.attempts
        self._reported = time.monotonic()

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() - self._reported > PROGRESS_SECONDS:
            with self.writing() as (_, job):
                job.done, job.total = done, total
            self._reported = time.monotonic()

    def own_job(self, db: Session) -> Job:
        """Raises unless this attempt is still wanted."""
        job = db.get(Job, self.job_id)
        if job is None or not job.unfinished:
            raise Stopped
        if job.attempts != self._attempt or self.actor.lab.pool.stopping:
            raise Interrupted
        return job

    @contextmanager
    def writing(self) -> Iterator[tuple[Session, Job]]:
        with self.actor.lab.database.write() as db:
            yield db, self.own_job(db)

    @contextmanager
    def finishing(self, state: JobState = JobState.DONE) -> Iterator[Session]:
        """The result and the end of the job are saved together, so a result is saved once."""
        with self.writing() as (db, job):
            yield db
            job.state, job.outcome = state, self.outcome


class Work(BaseModel, frozen=True):
    """What a job is to do. Its fields are saved with the job."""

    upload: str = ""  # the ID of any files that it reads, which are dropped when it ends
    apart: ClassVar[bool] = False  # it mostly waits, and need not keep its owner's other jobs back

    @abstractmethod
    def do(self, task: Task) -> None:
        """Must save its result within `task.finishing()`."""


def submit(actor: Actor, work: Work, project_id: str | None = None) -> Job:
    """Start the work, and wait a moment for it. Asking twice gives the same job."""
    kind, details = type(work).__name__, work.model_dump(mode="json")
    lane = actor.id or project_id or ""  # a person's jobs take turns, and leave room for others'
    lane += f" {kind}" if work.apart else ""
    with actor.lab.database.write() as db:
        if project_id:
            actor.project(db, project_id).changed = now()
        queue = db.scalars(select(Job).where(Job.lane == lane, Job.state.in_(UNFINISHED))).all()
        queue = [job for job in queue if not actor.lab.pool.gave_up_on(job.id)]
        wanted = (kind, details, project_id)
        job = next(
            (one for one in queue if (one.kind, one.details, one.project_id) == wanted), None
        )
        if job is None:
            if len(queue) >= MAX_WAITING:
                raise Refusal("A lot of your work is already waiting. Let it finish first.")
            job = Job(
                owner_id=actor.id, project_id=project_id, lane=lane, kind=kind, details=details
            )
            actor.lab.pool.add(db, job)
    actor.lab.pool.wake()
    return find(actor, job.id, patience=MOMENT_SECONDS)


def in_background(actor: Actor, work: Work, project_id: str) -> None:
    """For work that nobody waits for. All of one kind share a lane, and so take only one worker."""
    kind, details = type(work).__name__, work.model_dump(mode="json")
    with actor.lab.database.write() as db:
        owner_id = actor.visible_project(db, project_id).owner_id
        earlier = db.scalars(select(Job).filter_by(project_id=project_id, lane=kind)).all()
        if any(job.state is JobState.WAITING for job in earlier):
            return
        db.execute(delete(Job).where(Job.id.in_([j.id for j in earlier if not j.unfinished])))
        job = Job(owner_id=owner_id, project_id=project_id, lane=kind, kind=kind, details=details)
        actor.lab.pool.add(db, job)
    actor.lab.pool.wake()


def find(actor: Actor, job_id: str, patience: float = 0) -> Job:
    actor.lab.pool.wait(job_id, patience)
    with actor.lab.database.read() as db:
        job = _own_job(actor, db, job_id)
    if job.unfinished and actor.lab.pool.gave_up_on(job_id):
        raise DiskFull
    return job


def unfinished(actor: Actor, project_id: str | None) -> list[Job]:
    with actor.lab.database.read() as db:
        jobs = select(Job).filter_by(owner_id=actor.id, project_id=project_id)
        jobs = jobs.where(Job.state.in_(UNFINISHED), ~Job.in_background)
        return list(db.scalars(jobs.order_by(Job.created)))


def cancel(actor: Actor, job_id: str) -> None:
    with actor.lab.database.write() as db:
        job = _own_job(actor, db, job_id)
        never_started = job.state is JobState.WAITING
        if job.unfinished:
            job.state = JobState.CANCELLED
    if never_started:
        _clear_up(actor.lab, job)


def _own_job(actor: Actor, db: Session, job_id: str) -> Job:
    job = db.get(Job, job_id)
    if job is None or job.owner_id != actor.id:
        raise NotFound("piece of work")
    return job


def perform(lab: Lab, kinds: Iterable[type[Work]], job_id: str) -> None:
    with lab.database.write() as db:
        job = db.get(Job, job_id)
        if job is None or lab.pool.stopping:
            return
        if job.unfinished:  # else it has ended, and only the clearing up may be left
            job.state = JobState.RUNNING
            job.attempts += 1
        owner = db.get(Account, job.owner_id) if job.owner_id else None
    try:
        if job.unfinished:
            _attempt(Task(Actor(lab, owner), job), job, kinds)
    except Interrupted:
        return  # its files and pictures are for the next attempt
    except Stopped:
        pass
    _clear_up(lab, job)


def _attempt(task: Task, job: Job, kinds: Iterable[type[Work]]) -> None:
    try:
        if job.attempts > MAX_ATTEMPTS:
            raise Refusal("Teacup stopped several times during this work, and has given it up.")
        kind = next(kind for kind in kinds if kind.__name__ == job.kind)
        kind.model_validate(job.details).do(task)
    except Stopped:
        raise
    except Exception as error:
        with task.actor.lab.database.read() as db:
            task.own_job(db)
        if isinstance(error, DBAPIError) and error.connection_invalidated:
            raise  # no fault of the work's, so it runs again
        refusal = as_refusal(error)
        if refusal is None:
            log.exception("A job failed")
        _clear_up(task.actor.lab, job)  # first, because a full disk needs the room
        task.outcome = {"message": str(refusal or "Something went wrong inside Teacup.")}
        with task.finishing(JobState.FAILED):
            pass


def sweep(lab: Lab) -> None:
    """End and clear up the jobs whose own ending met a crash or a full disk."""
    with lab.database.read() as db:
        left = select(Job).where(Job.id.in_(select(Hold.job_id)) | Job.state.in_(UNFINISHED))
        over = [
            job for job in db.scalars(left) if not job.unfinished or lab.pool.gave_up_on(job.id)
        ]
    for job in over:
        _clear_up(lab, job)
        unended = update(Job).where(Job.id == job.id, Job.state.in_(UNFINISHED))
        with lab.database.write() as db:
            db.execute(unended.values(state=JobState.FAILED, outcome={"message": str(DiskFull())}))


def _clear_up(lab: Lab, job: Job) -> None:
    if upload := job.details["upload"]:
        uploads.discard(lab, upload)
    with lab.database.write() as db:
        held = db.scalars(delete(Hold).where(Hold.job_id == job.id).returning(Hold.digest)).all()
        dropped = pictures.drop_unused(db, held)
    if dropped:
        lab.database.scrub()
