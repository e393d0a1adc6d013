"""Slows guessing. Each wrong guess adds to a debt of time, and a debt that is too big must wait."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import delete

from teacup.errors import TooManyTries
from teacup.lab.access.secrets import hashed
from teacup.store.database import Database, Writer
from teacup.store.tables.base import now
from teacup.store.tables.people import Guesses


class Pace(NamedTuple):
    free: int  # wrong guesses in a row that cost nothing
    seconds: float  # between guesses after that
    patience: float  # how long a guess is held in the queue, before it is refused instead


FOR_A_NICKNAME = Pace(free=8, seconds=30, patience=0)
# A classroom shares one address, so an address is made to queue and is never locked out.
FOR_AN_ADDRESS = Pace(free=60, seconds=1, patience=10)


def nickname(key: str) -> tuple[str, Pace]:
    return hashed(f"nickname {key}"), FOR_A_NICKNAME


def address(client: str) -> tuple[str, Pace]:
    return hashed(f"address {client}"), FOR_AN_ADDRESS


@contextmanager
def guessing(database: Database, *subjects: tuple[str, Pace]) -> Iterator[None]:
    """The guess is wrong if the block raises. It is charged first, so parallel ones count too."""
    with database.write() as db:
        db.execute(delete(Guesses).where(Guesses.paid_off < now()))
        wait = max(_charge(db, subject, pace) for subject, pace in subjects)
    time.sleep(wait)
    yield
    with database.write() as db:
        for subject, pace in subjects:
            if debt := db.get(Guesses, subject):
                debt.paid_off -= timedelta(seconds=pace.seconds)


def forgive(db: Writer, key: str) -> None:
    db.execute(delete(Guesses).filter_by(subject=nickname(key)[0]))


def _charge(db: Writer, subject: str, pace: Pace) -> float:
    debt = db.get(Guesses, subject) or Guesses(subject=subject, paid_off=now())
    wait = (debt.paid_off - now()).total_seconds() - (pace.free - 1) * pace.seconds
    if wait > pace.patience:
        raise TooManyTries(wait - pace.patience)
    debt.paid_off += timedelta(seconds=pace.seconds)
    db.add(debt)
    return max(wait, 0)
