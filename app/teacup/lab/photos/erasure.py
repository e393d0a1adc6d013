"""Erasing photos for good."""

from collections.abc import Iterable

from sqlalchemy import select, update

from teacup.formats import model_file
from teacup.intake.parallel import batched
from teacup.lab.access import ownership
from teacup.lab.access.actor import Actor
from teacup.lab.photos import changes, places, snapshots
from teacup.lab.photos.changes import put
from teacup.lab.pictures import storage
from teacup.learn.views import Pretrained
from teacup.store.database import Writer
from teacup.store.tables.history import Run
from teacup.store.tables.projects import Photo, Project


def empty_bin(actor: Actor, project_id: str) -> None:
    """Models stay: tidying up must not cost a learner the runs that they are comparing."""
    with actor.editing(project_id) as (db, project):
        binned = select(Photo.number).filter_by(project_id=project.id, deleted=True)
        erase(db, project, db.scalars(binned).all())


def drop_models(db: Writer, owner_id: str | None, digest: str) -> None:
    """Those of one person's that could give this picture away. Their results stay.

    A pixel model's centre is the mean of its photos: take away the others, and this one is left.
    A pretrained view's would leave only sums over the whole picture.
    """
    theirs = select(Run).filter_by(model_dropped=False).join(Project)
    for run in db.scalars(theirs.where(ownership.owned_by(owner_id))):
        if isinstance(model_file.known_view(run.view), Pretrained):
            continue
        if digest in model_file.summary(run.model).trained_on:
            run.model, run.model_dropped = model_file.only_summary(run.model), True
            db.erased = True


def erase(db: Writer, project: Project, numbers: Iterable[int]) -> None:
    """Only the ID stays, for old results to show."""
    gone = {
        n: old._replace(deleted=True, group="")
        for n, old in places.of(db, project, numbers).items()
    }
    put(db, project, gone)
    changes.forget_names(db, project, gone)
    snapshots.forget_names(db, project, gone)
    db.erased = True
    for batch in batched(gone):
        these = Photo.project_id == project.id, Photo.number.in_(batch)
        digests = db.scalars(select(Photo.digest).where(*these)).all()
        db.execute(update(Photo).where(*these).values(digest=None, file=""))
        storage.drop_unused(db, digests)
