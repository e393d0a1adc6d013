"""Opens the lab in a data folder, and closes it again."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock, Timeout
from sqlalchemy import select

from app.errors import Refusal
from app.lab import jobs
from app.lab.actor import Lab
from app.lab.evaluating import Predict
from app.lab.opening import MakeSample, OpenProject
from app.lab.pool import Pool
from app.lab.training import Train
from app.settings import Settings
from app.store import schema
from app.store.database import Database
from app.store.jobs import UNFINISHED, Job

WORK = (Train, Predict, OpenProject, MakeSample)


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
def open_lab(settings: Settings) -> Iterator[Lab]:
    with sole_use(settings), ExitStack() as closing:
        schema.migrate(settings.database)
        database = Database(settings.database)
        closing.callback(database.close)
        lab: Lab = Lab(settings, database, Pool(database, lambda job: jobs.perform(lab, WORK, job)))
        closing.callback(lab.pool.stop)
        _drop_forgotten_uploads(lab)
        lab.pool.wake()
        yield lab


def _drop_forgotten_uploads(lab: Lab) -> None:
    with lab.database.read() as db:
        unfinished = db.scalars(select(Job.details).where(Job.state.in_(UNFINISHED)))
        wanted = {details["upload"] for details in unfinished}
    for folder in lab.settings.incoming.glob("*"):
        if folder.name not in wanted:
            shutil.rmtree(folder)
