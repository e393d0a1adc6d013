"""Brings a database up to this version's tables."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError

from teacup.errors import BadFile, as_refusal
from teacup.settings import RESOURCES
from teacup.store import backups
from teacup.store.sqlite import sqlite_engine
from teacup.store.tables import history, jobs, people, pictures, projects, teaching, uploads
from teacup.store.tables.base import Table

# Importing them fills in the metadata.
TABLE_MODULES = (history, jobs, people, pictures, projects, teaching, uploads)
metadata = Table.metadata


def migrate(path: Path) -> None:
    """For SQLite. A database that needs an upgrade is backed up first, beside itself."""
    # Altering a table on SQLite drops and remakes it. With foreign keys on, its children go too.
    engine = sqlite_engine(path, foreign_keys=False)
    try:
        with engine.execution_options(writes=True).begin() as connection:
            version = known_version(connection, str(path))
            head = ScriptDirectory.from_config(_config(connection)).get_current_head()
            if version and version != head:
                backups.copy_before_upgrade(path, version)
            upgrade(connection)
    except DatabaseError as error:
        unusable = BadFile(str(path), "database-unusable", cause=str(error.orig))
        raise as_refusal(error) or unusable from error
    finally:
        engine.dispose()


def upgrade(connection: Connection) -> None:
    command.upgrade(_config(connection), "head")


def known_version(connection: Connection, name: str) -> str | None:
    """None for a database that Teacup has never used."""
    version = MigrationContext.configure(connection).get_current_revision()
    revisions = ScriptDirectory.from_config(_config(connection)).walk_revisions()
    if version not in {None, *(script.revision for script in revisions)}:
        raise BadFile(name, "database-newer")
    return version


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(RESOURCES / "migrations").replace("%", "%%"))
    return config
