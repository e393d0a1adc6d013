"""Moving a lab from its data folder into PostgreSQL."""

from functools import partial

from sqlalchemy import select

from app.errors import BadFile
from app.lab import starting
from app.settings import Settings
from app.store import copying, schema, table_spool, tickets
from app.store.jobs import UNFINISHED, Job
from app.store.spool import FolderSpool
from app.store.uploads import UploadedFile


def to_postgres(settings: Settings, url: str) -> None:
    """All of it arrives, or none. The data folder keeps what it has."""
    tables = schema.metadata.sorted_tables
    starting.existing_database(settings)
    with (
        starting.sole_use(settings),
        starting.in_sqlite(settings.database) as source,
        starting.in_postgres(url) as target,
        source.read() as old,
        target.write() as new,
    ):
        if copying.any_rows(new.connection(), tables):
            raise BadFile(target.name, "already holds a lab. Make a new database for this one")
        copying.copy(old.connection(), new.connection(), tables)
        folder = FolderSpool(settings.incoming)
        for upload_id in folder.uploads():
            keys = old.scalars(select(UploadedFile.key).filter_by(upload_id=upload_id))
            files = {key: partial(folder.open, upload_id, key) for key in keys}
            table_spool.save(new.connection(), upload_id, files)
        for job in new.scalars(select(Job).where(Job.state.in_(UNFINISHED)).order_by(Job.created)):
            tickets.issue(new, job)
