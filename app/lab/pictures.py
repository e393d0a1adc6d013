"""Storing working copies and their rows of numbers, and letting go of them again."""

from collections.abc import Callable, Iterable, Sequence

from sqlalchemy import delete, exists, insert, select
from sqlalchemy.orm import Session

from app.errors import Refusal
from app.formats import weights
from app.intake.parallel import BATCH, CORES, batched, on_every_core
from app.intake.working_copy import reopened
from app.lab.actor import Lab
from app.lab.preparing import Prepared
from app.learn.arrays import Rows
from app.learn.checks import Measures
from app.learn.views import Pretrained, View
from app.store.jobs import Hold
from app.store.pictures import Features, Picture, PictureBytes
from app.store.projects import Photo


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


def rows(
    lab: Lab,
    digests: Sequence[str],
    view: View | Measures,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Rows:
    """Each picture's row under the view, computed the first time that it is asked for."""
    found: list[bytes] = []
    for done, batch in enumerate(batched(digests, 1000)):
        with lab.database.read() as db:
            stored = select(Features.digest, Features.row).where(Features.view == view.key)
            known = dict(db.execute(stored.where(Features.digest.in_(batch))).all())
        for missing in batched(set(batch) - set(known), at_a_time(view)):
            known |= compute(lab, missing, view)
            progress(1000 * done + len(known), len(digests))
        found.append(b"".join(known[digest] for digest in batch))
    return view.stack(found)


def at_a_time(view: View | Measures) -> int:
    """A network is slow, and other people's photos get their turn between batches."""
    return 8 * CORES if isinstance(view, Pretrained) else BATCH


def compute(lab: Lab, digests: list[str], view: View | Measures) -> dict[str, bytes]:
    database = lab.database
    row = weights.reader(view, lab.settings.models) if isinstance(view, Pretrained) else view.row
    with database.read() as db:
        stored = select(PictureBytes.digest, PictureBytes.data)
        pictures = list(db.execute(stored.where(PictureBytes.digest.in_(digests))))
    if len(pictures) < len(digests):
        raise Refusal("A photo was erased while this was running. Try again.")
    computed = dict(on_every_core(lambda one: (one.digest, row(reopened(one.data))), pictures))
    with database.write() as db:
        still_wanted = select(Picture.digest).where(
            Picture.digest.in_(digests),
            ~exists().where(Features.digest == Picture.digest, Features.view == view.key),
        )
        new = [
            {"digest": d, "view": view.key, "row": computed[d]} for d in db.scalars(still_wanted)
        ]
        if new:
            db.execute(insert(Features), new)
    return computed
