"""Making accounts, signing in and out, and changing passwords."""

from contextlib import suppress
from datetime import timedelta
from itertools import chain, count
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, select, update
from sqlalchemy.exc import OperationalError

from teacup.errors import NotFound, Refusal
from teacup.lab.access import ownership, secrets, throttle
from teacup.lab.access.actor import Actor
from teacup.lab.lab import Lab
from teacup.limits import MAX_NICKNAME
from teacup.store.database import Reader, Writer
from teacup.store.tables.base import now
from teacup.store.tables.people import Account, SignIn
from teacup.store.tables.projects import Project
from teacup.store.tables.uploads import PhoneLink
from teacup.text import checked, name_key

TEACHERS_IDLE_LIMIT = timedelta(hours=8)
# Browsers restore session cookies, and the next child at a shared device must not find one alive.
LEARNERS_IDLE_LIMIT = timedelta(minutes=45)
NOTICED_EVERY = timedelta(minutes=1)


class Pass(NamedTuple):
    """What a browser is given on signing in."""

    token: str
    device: str | None  # for a teacher: see `_device_mark`


def named(db: Reader, nickname: str) -> Account | None:
    return db.scalar(select(Account).filter_by(key=name_key(nickname)))


def free_nickname(db: Reader, name: str) -> str:
    """Nicknames are unique in the whole lab, so that signing in needs no code."""
    nicknames = chain([name], (f"{name[: MAX_NICKNAME - 7]} {number}" for number in count(2)))
    return next(one for one in nicknames if named(db, one) is None)


def add(
    db: Writer, name: str, password_hash: str, classroom_id: str | None, *, adapt: bool = False
) -> Account:
    """With `adapt`, a name that is taken gets a number in its nickname instead of a refusal."""
    name = checked(name, "name", limit=MAX_NICKNAME)
    nickname = free_nickname(db, name)
    if nickname != name and not adapt:
        raise Refusal("name-taken", name=name, free=nickname)
    account = Account(
        classroom_id=classroom_id,
        name=name,
        nickname=nickname,
        key=name_key(nickname),
        password_hash=password_hash,
    )
    db.add(account)
    db.flush()
    return account


def sign_in(lab: Lab, nickname: str, password: str, client: str, device: str = "") -> Pass:
    with lab.database.read() as db:
        account = named(db, nickname)
    familiar = account is not None and device == _device_mark(account)
    subject = throttle.nickname(device if familiar else name_key(nickname))
    with throttle.guessing(lab.database, subject, throttle.address(client)):
        if not secrets.is_password(password, account.password_hash if account else None):
            raise Refusal("wrong-sign-in")
    with lab.database.write() as db:
        current = named(db, nickname)
        if not (account and current and current.password_hash == account.password_hash):
            raise Refusal("password-changed")
        return let_in(db, current)


def let_in(db: Writer, account: Account) -> Pass:
    db.execute(delete(SignIn).where(SignIn.seen < now() - TEACHERS_IDLE_LIMIT))
    token = secrets.new_token()
    db.add(SignIn(token=secrets.hashed(token), account_id=account.id))
    account.arrived = account.active = now()
    return Pass(token, _device_mark(account) if account.is_teacher else None)


def _device_mark(account: Account) -> str:
    """A browser that shows this is throttled by itself, so a class cannot lock its teacher out."""
    return secrets.hashed(f"device {account.password_hash}")


# Built once, because every request asks it.
_SIGNED_IN = select(Account, SignIn.seen).join(SignIn).where(SignIn.token == bindparam("hashed"))


def recognise(lab: Lab, token: str, *, active: bool = True) -> Actor | None:
    hashed = secrets.hashed(token)
    with lab.database.read() as db:
        found = db.execute(_SIGNED_IN, {"hashed": hashed}).first()
    if found is None:
        return None
    idle = now() - found.seen
    if idle > (TEACHERS_IDLE_LIMIT if found.Account.is_teacher else LEARNERS_IDLE_LIMIT):
        return None
    if active and idle > NOTICED_EVERY:
        # On a full disk, people can still read and download their work.
        with suppress(OperationalError), lab.database.write() as db:
            db.execute(update(SignIn).filter_by(token=hashed).values(seen=now()))
            db.execute(update(Account).filter_by(id=found.Account.id).values(active=now()))
    return Actor(lab, found.Account)


def sign_out(lab: Lab, token: str) -> None:
    with lab.database.write() as db:
        db.execute(delete(SignIn).filter_by(token=secrets.hashed(token)))


def sign_out_everywhere(db: Writer, who: ColumnElement[bool]) -> None:
    """Their phone links end too, because those need no sign-in."""
    people = select(Account.id).where(who)
    db.execute(delete(SignIn).where(SignIn.account_id.in_(people)))
    theirs = select(Project.id).where(ownership.owned_by_any(people))
    db.execute(delete(PhoneLink).where(PhoneLink.project_id.in_(theirs)))


def set_password(db: Writer, account: Account, password_hash: str) -> None:
    account.password_hash = password_hash
    sign_out_everywhere(db, Account.id == account.id)
    throttle.forgive(db, account.key)


def change_password(actor: Actor, old: str, new: str) -> Pass:
    if actor.account is None:
        raise NotFound("no-page")
    shortest = secrets.SHORTEST_FOR_LEARNERS if actor.is_learner else secrets.SHORTEST_FOR_TEACHERS
    secrets.checked_password(new, shortest)
    with throttle.guessing(actor.lab.database, throttle.nickname(actor.account.key)):
        if not secrets.is_password(old, actor.account.password_hash):
            raise Refusal("wrong-password")
    password_hash = secrets.hash_password(new)
    with actor.lab.database.write() as db:
        account = db.get_one(Account, actor.id)
        set_password(db, account, password_hash)
        return let_in(db, account)
