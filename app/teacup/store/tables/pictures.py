"""Working copies, stored once however many photos and projects show them."""

from typing import Annotated

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from teacup.store.tables.base import Table

OfPicture = Annotated[
    str, mapped_column(ForeignKey("picture.digest", ondelete="CASCADE"), primary_key=True)
]


class Picture(Table):
    __tablename__ = "picture"

    digest: Mapped[str] = mapped_column(primary_key=True)
    width: Mapped[int]
    height: Mapped[int]
    grey: Mapped[bool]


class PictureBytes(Table):
    __tablename__ = "picture_bytes"

    digest: Mapped[OfPicture]
    thumbnail: Mapped[bytes | None]  # before `data`, so that SQLite finds it without reading that
    data: Mapped[bytes]


class Features(Table):
    """A picture's row of numbers under one view."""

    __tablename__ = "features"

    digest: Mapped[OfPicture]
    view: Mapped[str] = mapped_column(primary_key=True)
    row: Mapped[bytes]
