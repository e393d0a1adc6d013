"""Procrastinate's queue. A job has a ticket there from when it is asked for until it has ended."""

from procrastinate import App, SyncPsycopgConnector
from procrastinate.jobs import Status
from procrastinate.schema import SchemaManager
from sqlalchemy import Connection, inspect, text

from teacup.store.database import Reader, Writer
from teacup.store.tables.jobs import Job

TASK = "perform"

_issuer = App(connector=SyncPsycopgConnector())  # never opened: it is lent connections


def install(connection: Connection) -> None:
    if not inspect(connection).has_table("procrastinate_jobs"):
        connection.exec_driver_sql(SchemaManager.get_schema().replace("%", "%%"))


def issue(db: Writer, job: Job) -> None:
    """In the job's own transaction, so that there is never one without the other."""
    _issuer.configure_task(
        TASK,
        lock=job.lane,
        queueing_lock=job.id,
        priority=-1 if job.in_background else 0,
        connection=db.connection().connection.driver_connection,
    ).defer(job_id=job.id)


def status(db: Reader, job_id: str) -> Status | None:
    asked = text("SELECT status FROM procrastinate_jobs WHERE queueing_lock = :job_id")
    found = db.scalar(asked, {"job_id": job_id})
    return Status(found) if found else None
