"""What a job is to do, and its way to report back while it does."""

import time
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from pydantic import BaseModel

from teacup.errors import Problem
from teacup.lab.access.actor import Actor
from teacup.store.database import Reader, Writer
from teacup.store.tables.jobs import Job, JobState

PROGRESS_SECONDS = 0.25


class Stopped(Exception):
    """The job was cancelled, or has ended in some other way."""


class Interrupted(Stopped):
    """The job is left to another attempt: Teacup is shutting down, or took this one for dead."""


class Outcome(BaseModel):
    """What a job gave. It is saved with the job."""


class Failed(Outcome):
    problem: Problem
    skipped: list[Problem] = []  # the files that explain it


class Task:
    """A running job's way to report back."""

    def __init__(self, actor: Actor, job: Job) -> None:
        self.actor = actor
        self.job_id = job.id
        self.project_id = job.project_id or ""
        self.outcome = Outcome()
        self._attempt = job.attempts
        self._reported = time.monotonic()

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() - self._reported > PROGRESS_SECONDS:
            with self.writing() as (_, job):
                job.done, job.total = done, total
            self._reported = time.monotonic()

    def own_job(self, db: Reader) -> Job:
        """Raises unless this attempt is still wanted."""
        job = db.get(Job, self.job_id)
        if job is None or not job.unfinished:
            raise Stopped
        if job.attempts != self._attempt or self.actor.lab.pool.stopping:
            raise Interrupted
        return job

    @contextmanager
    def writing(self) -> Iterator[tuple[Writer, Job]]:
        with self.actor.lab.database.write() as db:
            yield db, self.own_job(db)

    @contextmanager
    def finishing(self, state: JobState = JobState.DONE) -> Iterator[Writer]:
        """The result and the end of the job are saved together, so a result is saved once."""
        with self.writing() as (db, job):
            yield db
            job.state, job.outcome = state, self.outcome.model_dump(mode="json")


class Work(BaseModel, frozen=True):
    """What a job is to do. Its fields are saved with the job."""

    upload: str = ""  # the ID of any files that it reads, which are dropped when it ends
    gives: ClassVar[type[Outcome]] = Outcome
    apart: ClassVar[bool] = False  # it mostly waits, and need not keep its owner's other jobs back

    @abstractmethod
    def do(self, task: Task) -> None:
        """Must save its result within `task.finishing()`."""
