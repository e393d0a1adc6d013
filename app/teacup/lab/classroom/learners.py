"""Learners come into a classroom by its code, or from the teacher's list."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import select

from teacup.errors import Refusal
from teacup.intake.parallel import on_every_core
from teacup.lab.access import accounts, secrets, throttle
from teacup.lab.access.actor import Actor
from teacup.lab.classroom import rooms
from teacup.lab.jobs import uploads
from teacup.lab.lab import Lab
from teacup.limits import MAX_LEARNERS, MAX_NICKNAME
from teacup.store.database import Reader
from teacup.store.tables.people import Account, Classroom
from teacup.text import checked, name_key, tidy


class Card(NamedTuple):
    """The only time that a password can be read."""

    learner: Account
    password: str


def join(lab: Lab, code: str, nickname: str, password: str, client: str) -> accounts.Pass:
    secrets.checked_password(password, secrets.SHORTEST_FOR_LEARNERS)
    with throttle.guessing(lab.database, throttle.address(client)), lab.database.read() as db:
        _joinable(db, code)
    password_hash = secrets.hash_password(password)
    with lab.database.write() as db:
        classroom = _joinable(db, code)
        _check_room(db, classroom, 1)
        return accounts.let_in(db, accounts.add(db, nickname, password_hash, classroom.id))


def _joinable(db: Reader, code: str) -> Classroom:
    classroom = db.scalar(select(Classroom).filter_by(code=secrets.code_in(code), joinable=True))
    if classroom is None:
        raise Refusal("wrong-code")
    return classroom


def _check_room(db: Reader, classroom: Classroom, more: int) -> None:
    if len(rooms.learners_in(db, classroom)) + more > MAX_LEARNERS:
        raise Refusal("classroom-full", most=MAX_LEARNERS)


def newcomers(db: Reader, classroom: Classroom, names: Iterable[str]) -> list[str]:
    """A list can be given twice without harm. Two Sams on it are still two learners."""
    present = Counter(name_key(learner.name) for learner in rooms.learners_in(db, classroom))
    new = []
    for name in filter(None, map(tidy, names)):
        present[name_key(name)] -= 1
        if present[name_key(name)] < 0:
            new.append(checked(name, "name", limit=MAX_NICKNAME))
    _check_room(db, classroom, len(new))
    return new


def preview(actor: Actor, classroom_id: str, names: Sequence[str]) -> tuple[Classroom, list[str]]:
    with actor.lab.database.read() as db:
        classroom = actor.classroom(db, classroom_id)
        if new := newcomers(db, classroom, names):
            return classroom, new
    raise Refusal("no-new-names")


def enrol(actor: Actor, classroom_id: str, names: Sequence[str]) -> list[Card]:
    passwords = _new_passwords(len(preview(actor, classroom_id, names)[1]))
    with actor.lab.database.write() as db:
        new = newcomers(db, actor.classroom(db, classroom_id), names)
        return [
            Card(accounts.add(db, name, password_hash, classroom_id, adapt=True), password)
            for name, (password, password_hash) in zip(new, passwords, strict=False)
        ]


def reset_passwords(actor: Actor, classroom_id: str, only: str = "") -> list[Card]:
    def chosen(db: Reader) -> list[Account]:
        classroom = actor.classroom(db, classroom_id)
        return [actor.learner(db, only)] if only else list(rooms.learners_in(db, classroom))

    with actor.lab.database.read() as db:
        passwords = _new_passwords(len(chosen(db)))
    with actor.lab.database.write() as db:
        cards = []
        for learner, (password, password_hash) in zip(chosen(db), passwords, strict=False):
            accounts.set_password(db, learner, password_hash)
            cards.append(Card(learner, password))
        return cards


def _new_passwords(how_many: int) -> list[tuple[str, str]]:
    passwords = [secrets.new_password() for _ in range(how_many)]
    return on_every_core(lambda one: (one, secrets.hash_password(one)), passwords)


def erase(actor: Actor, learner_id: str) -> Account:
    with actor.lab.database.write() as db:
        learner = actor.learner(db, learner_id)
        rooms.erase_learners(db, Account.id == learner.id)
    uploads.sweep(actor.lab)
    return learner
