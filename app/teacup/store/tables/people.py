"""Who may sign in, and who is signed in."""

from datetime import datetime
from typing import Annotated

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from teacup.store.tables.base import Created, RandomId, Table

OfAccount = Annotated[str, mapped_column(ForeignKey("account.id", ondelete="CASCADE"), index=True)]
Hashed = Annotated[str, mapped_column(primary_key=True)]
"""A secret's SHA-256, so that a copy of the database lets nobody in."""


class Classroom(Table):
    __tablename__ = "classroom"

    id: Mapped[RandomId]
    teacher_id: Mapped[str] = mapped_column(index=True)  # no foreign key, which would be a cycle
    name: Mapped[str]
    code: Mapped[str] = mapped_column(unique=True)
    joinable: Mapped[bool] = mapped_column(default=True)
    created: Mapped[Created]


class Account(Table):
    __tablename__ = "account"

    id: Mapped[RandomId]
    classroom_id: Mapped[str | None] = mapped_column(  # None for a teacher
        ForeignKey("classroom.id", ondelete="CASCADE"), index=True
    )
    name: Mapped[str]
    nickname: Mapped[str]  # for signing in: the name, with a number if another account had it
    key: Mapped[str] = mapped_column(unique=True)  # the nickname's `name_key`
    password_hash: Mapped[str]
    arrived: Mapped[datetime | None]  # last signed in
    active: Mapped[datetime | None]

    @property
    def is_teacher(self) -> bool:
        return self.classroom_id is None


class SignIn(Table):
    """One browser's session."""

    __tablename__ = "sign_in"

    token: Mapped[Hashed]
    account_id: Mapped[OfAccount]
    seen: Mapped[Created]


class Invitation(Table):
    """A link that makes one teacher."""

    __tablename__ = "invitation"

    token: Mapped[Hashed]
    expires: Mapped[datetime]


class Guesses(Table):
    """Recent wrong guesses at one nickname, or from one address, as a debt of time."""

    __tablename__ = "guesses"

    subject: Mapped[Hashed]
    paid_off: Mapped[datetime] = mapped_column(index=True)


class DeviceTest(Table):
    """How far a learner's device got when the teacher tried one."""

    __tablename__ = "device_test"

    code: Mapped[str] = mapped_column(primary_key=True)
    teacher_id: Mapped[OfAccount]
    reached: Mapped[bool] = mapped_column(default=False)  # the plain port
    passed: Mapped[bool] = mapped_column(default=False)  # the lab itself


class Certificate(Table):
    """The self-made certificate. It is here so that a backup brings it back."""

    __tablename__ = "certificate"

    fingerprint: Mapped[str] = mapped_column(primary_key=True)
    pem: Mapped[bytes]  # with its private key
