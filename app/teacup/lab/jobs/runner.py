"""Running a job: again after a crash, and clearing up after it."""

import logging
from collections.abc import Iterable

from sqlalchemy import delete, select, update
from sqlalchemy.exc import DBAPIError

from teacup.errors import DiskFull, Refusal, as_refusal
from teacup.lab.access.actor import Actor
from teacup.lab.jobs import uploads
from teacup.lab.jobs.work import Failed, Interrupted, Stopped, Task, Work
from teacup.lab.lab import Lab
from teacup.lab.pictures import storage
from teacup.store.tables.jobs import UNFINISHED, Hold, Job, JobState
from teacup.store.tables.people import Account

MAX_ATTEMPTS = 3  # a job that keeps taking Teacup down with it must not start for ever

log = logging.getLogger(__name__)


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
        if lab.pool.stopping:
            with lab.database.write() as db:
                own = update(Job).filter_by(id=job.id, attempts=job.attempts)
                db.execute(own.values(stops=Job.stops + 1))
        return  # its files and pictures are for the next attempt
    except Stopped:
        pass
    clear_up(lab, job)


def _attempt(task: Task, job: Job, kinds: Iterable[type[Work]]) -> None:
    try:
        if job.attempts - job.stops > MAX_ATTEMPTS:
            raise Refusal("given-up")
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
        clear_up(task.actor.lab, job)  # first, because a full disk needs the room
        task.outcome = Failed(problem=(refusal or Refusal("went-wrong")).problem)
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
        clear_up(lab, job)
        unended = update(Job).where(Job.id == job.id, Job.state.in_(UNFINISHED))
        outcome = Failed(problem=DiskFull().problem).model_dump(mode="json")
        with lab.database.write() as db:
            db.execute(unended.values(state=JobState.FAILED, outcome=outcome))


def clear_up(lab: Lab, job: Job) -> None:
    with lab.database.read() as db:
        job = db.get(Job, job.id) or job  # it may have handed its files back
    if upload := job.details["upload"]:
        uploads.discard(lab, upload)
    with lab.database.write() as db:
        held = db.scalars(delete(Hold).where(Hold.job_id == job.id).returning(Hold.digest)).all()
        storage.drop_unused(db, held)
