"""Erasing photos for good."""

from collections.abc import Iterable

from sqlalchemy import select, update

from teacup.intake.parallel import batched
from teacup.lab.access.actor import Actor
from teacup.lab.photos import places, snapshots
from teacup.lab.photos.changes import put
from teacup.lab.pictures import storage
from teacup.store.database import Writer
from teacup.store.tables.projects import Photo, Project


def empty_bin(actor: Actor, project_id: str) -> None:
    with actor.editing(project_id) as (db, project):
        binned = select(Photo.number).filter_by(project_id=project.id, deleted=True)
        erase(db, project, db.scalars(binned).all())


def erase(db: Writer, project: Project, numbers: Iterable[int]) -> None:
    """Only the ID stays, for old results to show."""
    gone = {
        n: old._replace(deleted=True, group="")
        for n, old in places.of(db, project, numbers).items()
    }
    put(db, project, gone)
    snapshots.forget_names(db, project, gone)
    db.erased = True
    for batch in batched(gone):
        these = Photo.project_id == project.id, Photo.number.in_(batch)
        digests = db.scalars(select(Photo.digest).where(*these)).all()
        db.execute(update(Photo).where(*these).values(digest=None, file=""))
        storage.drop_unused(db, digests)
