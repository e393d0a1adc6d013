"""Opens the lab in a data folder, and closes it again."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import select

from app.errors import Refusal
from app.lab import jobs, uploads
from app.lab.actor import Lab
from app.lab.pool import Pool
from app.lab.work import WORK
from app.settings import Settings
from app.store import schema
from app.store.database import Database
from app.store.people import Account
from app.store.spool import Spool

SWEEP_SECONDS = 60


def existing_database(settings: Settings) -> Path:
    if not settings.database.exists():
        raise Refusal(f"There is no lab in {settings.data}. Name its folder with --data.")
    return settings.database


@contextmanager
def sole_use(settings: Settings) -> Iterator[None]:
    settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(settings.data / "lock").acquire(blocking=False)
    except Timeout:
        raise Refusal(f"Teacup is already running on {settings.data}. Stop it first.") from None
    with lock:
        yield


@contextmanager
def beside_server(settings: Settings) -> Iterator[Database]:
    """For a command that may run while the lab is being served."""
    schema.migrate(existing_database(settings))
    with closing(Database(settings.database)) as database:
        yield database


@contextmanager
def open_lab(settings: Settings) -> Iterator[Lab]:
    with sole_use(settings), ExitStack() as ending:
        schema.migrate(settings.database)
        database = Database(settings.database)
        ending.callback(database.close)
        with database.read() as db:
            has_accounts = db.scalar(select(Account.id).limit(1)) is not None
        pool = Pool(database, lambda job: jobs.perform(lab, WORK, job))
        needs_sign_in = has_accounts or settings.classroom is not None
        lab: Lab = Lab(settings, database, Spool(settings.incoming), pool, needs_sign_in)
        ending.callback(pool.stop)
        pool.wake()
        pool.repeat(lambda: uploads.sweep(lab), SWEEP_SECONDS)
        pool.repeat(lambda: jobs.sweep(lab), SWEEP_SECONDS)
        yield lab
