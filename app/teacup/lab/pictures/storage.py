"""Storing working copies, and letting go of them again."""

from collections.abc import Iterable

from sqlalchemy import delete, exists, insert, select

from teacup.intake.parallel import batched
from teacup.lab.pictures import sketches
from teacup.lab.pictures.prepared import Prepared
from teacup.store.database import Writer
from teacup.store.tables.jobs import Hold
from teacup.store.tables.pictures import Features, Picture, PictureBytes
from teacup.store.tables.projects import Photo


def keep(db: Writer, prepared: Iterable[Prepared]) -> None:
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
        [
            {"digest": d, "view": view, "row": row}
            for d, one in new.items()
            for view, row in one.rows.items()
        ],
    )


def drop_unused(db: Writer, digests: Iterable[str | None]) -> None:
    """Drop those of these pictures that nothing shows any more."""
    unused = select(Picture.digest).where(
        ~exists().where(Photo.digest == Picture.digest),
        ~exists().where(Hold.digest == Picture.digest),
    )
    for batch in batched(digests):
        if dropped := db.scalars(unused.where(Picture.digest.in_(batch))).all():
            sketches.keep_for_exposed(db, dropped)
            db.connection().execute(delete(Picture).where(Picture.digest.in_(dropped)))
            db.erased = True
