"""How teachers get their accounts: only ever by a one-time link."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, select, update

from teacup.errors import Refusal
from teacup.lab.access import accounts, ownership, secrets
from teacup.lab.access.actor import Actor
from teacup.lab.lab import Lab
from teacup.store.database import Database, Reader, Writer
from teacup.store.tables.base import now
from teacup.store.tables.history import Exposure
from teacup.store.tables.jobs import Job
from teacup.store.tables.people import Account, Invitation

INVITATION_LASTS = timedelta(days=7)


def _teachers(db: Reader) -> Sequence[Account]:
    return db.scalars(select(Account).filter_by(classroom_id=None).order_by(Account.key)).all()


def first_invitation(lab: Lab) -> str | None:
    """None once there is a teacher. Until then, each start makes a link."""
    with lab.database.write() as db:
        if _teachers(db):
            return None
        if not lab.settings.database_url:  # there, the other links are of servers that still run
            db.execute(delete(Invitation))
        return _new_invitation(db)


def invite(actor: Actor) -> str:
    with actor.lab.database.write() as db:
        db.get_one(Account, actor.teacher.id)
        return _new_invitation(db)


def _new_invitation(db: Writer) -> str:
    token = secrets.new_token()
    db.add(Invitation(token=secrets.hashed(token), expires=now() + INVITATION_LASTS))
    return token


def _invitation(db: Reader, token: str) -> Invitation:
    invitation = db.get(Invitation, secrets.hashed(token))
    if invitation is None or invitation.expires < now():
        raise Refusal("invitation-used")
    return invitation


def check_invitation(lab: Lab, token: str) -> None:
    with lab.database.read() as db:
        _invitation(db, token)


def accept(lab: Lab, token: str, name: str, password: str) -> accounts.Pass:
    """The first teacher takes over whatever was made before there were accounts."""
    check_invitation(lab, token)
    secrets.checked_password(password, secrets.SHORTEST_FOR_TEACHERS)
    password_hash = secrets.hash_password(password)
    with lab.database.write() as db:
        db.delete(_invitation(db, token))
        if not _teachers(db):
            db.execute(delete(Invitation))
        teacher = accounts.add(db, name, password_hash, None)
        ownership.give_all_ownerless(db, teacher.id)
        db.execute(update(Job).filter_by(owner_id=None).values(owner_id=teacher.id))
        db.execute(update(Exposure).filter_by(account_id=None).values(account_id=teacher.id))
        return accounts.let_in(db, teacher)


def reset_password(database: Database, name: str) -> str:
    """For the host, who has the data folder and so needs no other proof."""
    password = secrets.new_password(words=4)
    password_hash = secrets.hash_password(password)
    with database.write() as db:
        teacher = accounts.named(db, name)
        if teacher is None or not teacher.is_teacher:
            if known := [one.nickname for one in _teachers(db)]:
                raise Refusal("no-such-teacher", name=name, teachers=known)
            raise Refusal("no-teachers", name=name)
        accounts.set_password(db, teacher, password_hash)
    return password
