"""Backing a lab up, and bringing a backup back."""

from pathlib import Path

from sqlalchemy import text

from teacup.errors import BadFile, Damaged, Refusal
from teacup.host.startup import existing_database, sole_use
from teacup.settings import Settings
from teacup.store import backups, schema
from teacup.store.sqlite import sqlite_engine
from teacup.store.tables.base import now


def back_up(settings: Settings, target: Path) -> None:
    _refuse_postgres(settings, "pg_dump --format=custom --file=FILE URL")
    source = existing_database(settings)
    if target.resolve().name.startswith(source.name) and target.parent.samefile(source.parent):
        raise BadFile(str(target), "is the lab's own database. Save to another name")
    backups.copy(source, target)


def restore(settings: Settings, backup: Path) -> Path | None:
    """Returns where the database that was there has been put, if there was one."""
    _refuse_postgres(settings, "pg_restore --no-owner --dbname=URL FILE")
    database, aside = settings.database, None
    with sole_use(settings):
        checked = database.with_name("restoring.sqlite")
        try:
            backups.copy(backup, checked)
            _check(checked, str(backup))
            if database.exists():
                # Moved, not copied: it may be damaged, and that is why a backup is wanted.
                aside = database.with_name(f"before-restore-{now():%Y%m%d-%H%M%S-%f}.sqlite")
            for end in ("-wal", "-shm", ""):
                if (part := Path(f"{database}{end}")).exists():
                    part.rename(f"{aside}{end}") if aside else part.unlink()
            checked.replace(database)
        finally:
            checked.unlink(missing_ok=True)
    return aside


def _refuse_postgres(settings: Settings, instead: str) -> None:
    if settings.database_url:
        raise Refusal(f"This lab is in PostgreSQL, which has a command for that: {instead}")


def _check(path: Path, name: str) -> None:
    engine = sqlite_engine(path)
    try:
        with engine.connect() as connection:
            if schema.known_version(connection, name) is None:
                raise BadFile(name, "is not a Teacup backup")
            if connection.scalar(text("PRAGMA integrity_check")) != "ok":
                raise Damaged(name, "its tables do not add up")
    finally:
        engine.dispose()
