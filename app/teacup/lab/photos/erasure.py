"""Erasing photos for good."""

from collections.abc import Iterable

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from teacup.intake.parallel import batched
from teacup.lab.access.actor import Actor
from teacup.lab.photos.changes import put
from teacup.lab.photos.places import places
from teacup.lab.pictures import storage
from teacup.store.tables.projects import Photo, Project


def empty_bin(actor: Actor, project_id: str) -> None:
    with actor.editing(project_id) as (db, project):
        binned = select(Photo.number).filter_by(project_id=project.id, deleted=True)
        erase(db, project, db.scalars(binned).all())
    actor.lab.database.scrub()


def erase(db: Session, project: Project, numbers: Iterable[int]) -> None:
    """Only the ID stays, for old results to show. Call `Database.scrub` after the commit."""
    gone = {
        n: old._replace(deleted=True, group="") for n, old in places(db, project, numbers).items()
    }
    put(db, project, gone)
    for batch in batched(gone):
        these = Photo.project_id == project.id, Photo.number.in_(batch)
        digests = db.scalars(select(Photo.digest).where(*these)).all()
        db.execute(update(Photo).where(*these).values(digest=None, file=""))
        storage.drop_unused(db, digests)
