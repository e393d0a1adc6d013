"""Moving a lab from its data folder into PostgreSQL."""

from functools import partial

from sqlalchemy import select

from teacup.errors import BadFile
from teacup.host import startup
from teacup.settings import Settings
from teacup.store import copying, schema, table_spool, tickets
from teacup.store.spool import FolderSpool
from teacup.store.tables.jobs import UNFINISHED, Job
from teacup.store.tables.uploads import UploadedFile


def to_postgres(settings: Settings, url: str) -> None:
    """All of it arrives, or none. The data folder keeps what it has."""
    tables = schema.metadata.sorted_tables
    startup.existing_database(settings)
    with (
        startup.sole_use(settings),
        startup.in_sqlite(settings.database) as source,
        startup.in_postgres(url) as target,
        source.read() as old,
        target.write() as new,
    ):
        if copying.any_rows(new.connection(), tables):
            raise BadFile(target.name, "database-in-use")
        copying.copy(old.connection(), new.connection(), tables)
        folder = FolderSpool(settings.incoming)
        for upload_id in folder.uploads():
            keys = old.scalars(select(UploadedFile.key).filter_by(upload_id=upload_id))
            files = {key: partial(folder.open, upload_id, key) for key in keys}
            table_spool.save(new.connection(), upload_id, files)
        for job in new.scalars(select(Job).where(Job.state.in_(UNFINISHED)).order_by(Job.created)):
            tickets.issue(new, job)
