"""Brings a database up to this version's tables."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.exc import DatabaseError

from app.errors import BadFile, as_refusal
from app.settings import RESOURCES
from app.store import history, jobs, pictures, projects
from app.store.base import Table
from app.store.database import sqlite_engine

TABLE_MODULES = (history, jobs, pictures, projects)  # importing them fills in the metadata
metadata = Table.metadata


def migrate(path: Path) -> None:
    config = Config()
    config.set_main_option("script_location", str(RESOURCES / "migrations").replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    # Altering a table on SQLite drops and remakes it. With foreign keys on, its children go too.
    engine = sqlite_engine(path, foreign_keys=False)
    try:
        with engine.execution_options(writes=True).begin() as connection:
            version = MigrationContext.configure(connection).get_current_revision()
            if version not in {None, *(script.revision for script in scripts.walk_revisions())}:
                raise BadFile(str(path), "was made by a newer Teacup. Update Teacup to use it")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DatabaseError as error:
        raise as_refusal(error) or BadFile(str(path), f"cannot be used ({error.orig})") from error
    finally:
        engine.dispose()
