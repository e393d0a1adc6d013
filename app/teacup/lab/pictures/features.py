"""Each picture's row of numbers under a view, computed once and kept."""

from collections.abc import Callable, Sequence

from sqlalchemy import exists, insert, select

from teacup.errors import Refusal
from teacup.formats.networks import weights
from teacup.intake.parallel import BATCH, batched, on_every_core
from teacup.intake.working_copy import reopened
from teacup.lab.lab import Lab
from teacup.learn.arrays import Rows
from teacup.learn.checks import Measures
from teacup.learn.views import DEFAULT_SIDE, Pretrained, View
from teacup.processor import CORES
from teacup.store.tables.pictures import Features, Picture, PictureBytes

IS_LARGE = (Picture.width > DEFAULT_SIDE) | (Picture.height > DEFAULT_SIDE)
"""The opposite of `Shape.small`, for a query."""

Progress = Callable[[int, int], None]


def unreported(done: int, total: int) -> None:
    """The `Progress` of work that nobody watches."""


def rows(
    lab: Lab,
    digests: Sequence[str],
    view: View | Measures,
    progress: Progress = unreported,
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
        raise Refusal("erased-meanwhile")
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
