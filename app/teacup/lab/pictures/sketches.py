"""What stays of a picture that a run has met and the lab does not store, to know a copy by.

A sketch says where the picture gets lighter or darker, in grey, on a grid of 8 by 8. That is far
too coarse to show anything. Small pictures get none: so many of them look alike.
"""

from collections.abc import Sequence

import numpy as np
from sqlalchemy import exists, select, update

from teacup.intake.working_copy import reopened
from teacup.lab.pictures.features import IS_LARGE
from teacup.learn.arrays import Floats
from teacup.learn.checks import Measures
from teacup.learn.checks.looks.likeness import sketches, unit_length
from teacup.store.database import Writer
from teacup.store.tables.history import Exposure
from teacup.store.tables.pictures import Features, Picture, PictureBytes


def packed(measured: bytes) -> bytes:
    """From a row of `Measures`."""
    return sketches(Measures().stack([measured])["thumbnail"]).astype("<f2").tobytes()


def unpacked(kept: Sequence[bytes]) -> Floats:
    return unit_length(
        np.array([np.frombuffer(one, "<f2") for one in sorted(set(kept))], np.float32)
    )


def keep_for_exposed(db: Writer, digests: Sequence[str]) -> None:
    """For pictures that are about to be dropped."""
    wanted = select(Picture.digest).where(
        Picture.digest.in_(digests),
        IS_LARGE,
        exists().where(Exposure.digest == Picture.digest),
    )
    for digest in db.scalars(wanted).all():
        row = db.scalar(select(Features.row).filter_by(digest=digest, view=Measures().key))
        row = row or Measures().row(reopened(db.get_one(PictureBytes, digest).data))
        db.connection().execute(
            update(Exposure).filter_by(digest=digest).values(sketch=packed(row))
        )
