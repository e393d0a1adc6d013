"""Storing working copies and their rows of numbers, and letting go of them again."""

from collections.abc import Iterable

from sqlalchemy import delete, exists, insert, select
from sqlalchemy.orm import Session

from teacup.intake.parallel import batched
from teacup.lab.pictures.prepared import Prepared
from teacup.store.tables.jobs import Hold
from teacup.store.tables.pictures import Features, Picture, PictureBytes
from teacup.store.tables.projects import Photo


def keep(db: Session, prepared: Iterable[Prepared]) -> None:
    new = {one.digest: one for one in prepared}
    for digest in db.scalars(select(Picture.digest).where(Picture.digest.in_(new))):
        del new[digest]
    if not new:
        return
    db.execute(insert(Picture), [{"digest": d, **one.shape._asdict()} for d, one in new.items()])
    db.execute(
        insert(PictureBytes),
        [{"digest": d, "data": one.data, "thumbnail": one.thumbnail} for d, one in new.items()],
    )
    db.execute(
        insert(Features),
        [{"digest": d, "view": one.view, "row": one.row} for d, one in new.items()],
    )


def drop_unused(db: Session, digests: Iterable[str | None]) -> int:
    """Drop those of these pictures that nothing shows any more. Call `Database.scrub` after."""
    unused = delete(Picture).where(
        ~exists().where(Photo.digest == Picture.digest),
        ~exists().where(Hold.digest == Picture.digest),
    )
    return sum(
        db.connection().execute(unused.where(Picture.digest.in_(batch))).rowcount
        for batch in batched(digests)
    )
