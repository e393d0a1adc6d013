"""Files that have arrived and wait to be read, and links by which photos may arrive."""

from datetime import datetime

from sqlalchemy import BigInteger, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from teacup.store.tables.base import Created, InProject, Number, RandomId, Table


class Upload(Table):
    __tablename__ = "upload"

    id: Mapped[RandomId]
    owner_id: Mapped[str | None] = mapped_column(
        ForeignKey("account.id", ondelete="CASCADE"), index=True
    )
    changed: Mapped[Created]


class UploadedFile(Table):
    __tablename__ = "uploaded_file"

    upload_id: Mapped[str] = mapped_column(
        ForeignKey("upload.id", ondelete="CASCADE"), primary_key=True
    )
    key: Mapped[str] = mapped_column(primary_key=True)  # of its bytes; never a name that it chose
    path: Mapped[str]
    size: Mapped[int] = mapped_column(BigInteger)


class Piece(Table):
    """Part of an uploaded file's bytes. Only a lab on PostgreSQL keeps them here."""

    __tablename__ = "piece"

    # No foreign key: a file on its way in would hold up the writer that deletes its upload.
    upload_id: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[Number]
    data: Mapped[bytes]


class PhoneLink(Table):
    __tablename__ = "phone_link"

    project_id: Mapped[InProject]
    token: Mapped[str] = mapped_column(unique=True)
    expires: Mapped[datetime]
