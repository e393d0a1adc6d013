"""Storing a source's pictures before any of them is in a project."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import insert, select

from teacup.errors import BadFile
from teacup.formats.sources.source import Entry, Source, collection_for
from teacup.lab.access import quotas
from teacup.lab.imports.additions import Incoming
from teacup.lab.jobs.work import Task
from teacup.lab.photos.places import Place
from teacup.lab.pictures import storage
from teacup.lab.pictures.prepared import Prepared
from teacup.lab.projects import classes
from teacup.limits import MAX_NAME, MAX_PHOTOS
from teacup.store.tables.jobs import Hold
from teacup.store.tables.projects import Project

Staged = list[tuple[Entry, str]]
"""The entries whose pictures are stored, each with its digest."""


def stage(task: Task, source: Source, entries: Sequence[Entry]) -> Staged:
    """Store the pictures in short transactions, so that other people's work goes on meanwhile."""
    if min(len(entries), len(source.entries)) > MAX_PHOTOS:  # a bin does not count
        raise BadFile(source.name, "too-many-photos", count=len(entries), most=MAX_PHOTOS)
    with task.actor.lab.database.read() as db:
        quotas.check(db, task.actor, photos=len(entries))
    staged: Staged = []
    for batch in source.read(entries, Prepared.of, guarded=True):
        with task.writing() as (db, job):
            storage.keep(db, (picture for _, picture in batch))
            digests = {picture.digest for _, picture in batch}
            held = select(Hold.digest).where(Hold.job_id == job.id, Hold.digest.in_(digests))
            if new := digests.difference(db.scalars(held)):
                holds = [{"job_id": job.id, "digest": digest} for digest in new]
                db.connection().execute(insert(Hold), holds)
            staged += [(entry, picture.digest) for entry, picture in batch]
            job.done, job.total = len(staged), len(entries)
    return staged


def placed(
    project: Project, source: Source, staged: Iterable[tuple[Entry, str]]
) -> Iterator[Incoming]:
    """In a new project, which gets the source's classes."""
    numbers = {name: classes.include(project, name).number for name in source.classes}
    for entry, digest in staged:
        collection = collection_for(entry.collection, labelled=entry.label is not None)
        place = Place(collection, numbers.get(entry.label or ""), entry.group[:MAX_NAME])
        yield Incoming(entry.path, digest, place, entry.number)
