"""Storing a source's pictures before any of them is in a project."""

from collections.abc import Sequence

from sqlalchemy import insert, select

from app.formats.source import Entry, Source
from app.lab import jobs, pictures, quotas
from app.store.jobs import Hold

Staged = list[tuple[Entry, str]]
"""Entries whose pictures are stored, each with its digest."""


def stage(task: jobs.Task, source: Source, entries: Sequence[Entry]) -> Staged:
    """Store the pictures in short transactions, so that other people's work goes on meanwhile."""
    with task.actor.lab.database.read() as db:
        quotas.check(task.actor, db, photos=len(entries))
    staged: Staged = []
    for batch in source.read(entries, pictures.Prepared.of):
        with task.writing() as (db, job):
            pictures.keep(db, (picture for _, picture in batch))
            digests = {picture.digest for _, picture in batch}
            held = select(Hold.digest).where(Hold.job_id == job.id, Hold.digest.in_(digests))
            if new := digests.difference(db.scalars(held)):
                holds = [{"job_id": job.id, "digest": digest} for digest in new]
                db.connection().execute(insert(Hold), holds)
            staged += [(entry, picture.digest) for entry, picture in batch]
            job.done, job.total = len(staged), len(entries)
    return staged
