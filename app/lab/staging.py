"""Storing a source's pictures before any of them is in a project."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from sqlalchemy import insert, select

from app.errors import BadFile
from app.formats.packed_list import PackedList
from app.formats.source import Entry, Source
from app.lab import jobs, pictures, quotas
from app.lab.preparing import Prepared
from app.limits import MAX_PHOTOS
from app.store.jobs import Hold


class Staged:
    """The entries whose pictures are stored, each with its digest."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._digests: PackedList[str] = PackedList()

    def __iadd__(self, more: Iterable[tuple[Entry, str]]) -> Self:
        for entry, digest in more:
            self.entries.append(entry)
            self._digests.append(digest)
        return self

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[tuple[Entry, str]]:
        return zip(self.entries, self._digests, strict=True)


def stage(task: jobs.Task, source: Source, entries: Sequence[Entry]) -> Staged:
    """Store the pictures in short transactions, so that other people's work goes on meanwhile."""
    if min(len(entries), len(source.entries)) > MAX_PHOTOS:  # a bin does not count
        cause = f"has {len(entries):,} photos, and a project holds at most {MAX_PHOTOS:,}"
        raise BadFile(source.name, cause)
    with task.actor.lab.database.read() as db:
        quotas.check(task.actor, db, photos=len(entries))
    staged = Staged()
    for batch in source.read(entries, Prepared.of, guarded=True):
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
