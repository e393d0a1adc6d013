"""Asking for a job, following it, and cancelling it."""

from sqlalchemy import delete, select

from teacup.errors import DiskFull, NotFound, Refusal
from teacup.lab.access import ownership
from teacup.lab.access.actor import Actor
from teacup.lab.jobs.runner import clear_up
from teacup.lab.jobs.work import Work
from teacup.store.database import Reader
from teacup.store.tables.base import now
from teacup.store.tables.jobs import UNFINISHED, Job, JobState

MOMENT_SECONDS = 0.8  # work that is done by then answers in the same request
MAX_WAITING = 10  # in one lane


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
                raise Refusal("too-much-waiting")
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
        owner_id = ownership.owner_of(actor.visible_project(db, project_id))
        earlier = db.scalars(select(Job).filter_by(project_id=project_id, lane=kind)).all()
        if any(job.state is JobState.WAITING for job in earlier):
            return
        db.execute(delete(Job).where(Job.id.in_([j.id for j in earlier if not j.unfinished])))
        job = Job(owner_id=owner_id, project_id=project_id, lane=kind, kind=kind, details=details)
        job.in_background = True
        actor.lab.pool.add(db, job)
    actor.lab.pool.wake()


def find(actor: Actor, job_id: str, patience: float = 0) -> Job:
    actor.lab.pool.wait(job_id, patience)
    with actor.lab.database.read() as db:
        job = _own_job(db, actor, job_id)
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
        job = _own_job(db, actor, job_id)
        never_started = job.state is JobState.WAITING
        if job.unfinished:
            job.state = JobState.CANCELLED
    if never_started:
        clear_up(actor.lab, job)


def _own_job(db: Reader, actor: Actor, job_id: str) -> Job:
    job = db.get(Job, job_id)
    if job is None or job.owner_id != actor.id:
        raise NotFound("no-job")
    return job
