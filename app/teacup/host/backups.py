"""Backing a lab up, and bringing a backup back."""

from pathlib import Path

from sqlalchemy import text

from teacup.errors import BadFile, Refusal
from teacup.host.startup import existing_database, sole_use
from teacup.settings import Settings
from teacup.store import backups, schema
from teacup.store.sqlite import sqlite_engine


def back_up(settings: Settings, target: Path) -> None:
    _refuse_postgres(settings, "pg_dump --format=custom --file=FILE URL")
    source = existing_database(settings)
    if target.resolve().name.startswith(source.name) and target.parent.samefile(source.parent):
        raise BadFile(str(target), "backup-is-the-database")
    if target.exists() and not backups.is_backup(target):
        raise BadFile(str(target), "backup-would-overwrite")
    backups.copy(source, target)


def restore(settings: Settings, backup: Path) -> Path | None:
    """Returns where the database that was there has been put, if there was one."""
    _refuse_postgres(settings, "pg_restore --no-owner --dbname=URL FILE")
    if backups.is_cut_off(backup):
        raise BadFile(str(backup), "backup-damaged")
    database = settings.database
    with sole_use(settings):
        checked = database.with_name("restoring.sqlite")
        try:
            backups.copy(backup, checked)
            _check(checked, str(backup))
            aside = _set_aside(database)
            checked.replace(database)
        finally:
            checked.unlink(missing_ok=True)
    return aside


def _set_aside(database: Path) -> Path | None:
    """Moved, not copied: it may be damaged, and that is why a backup is wanted."""
    logs = {ending: Path(f"{database}{ending}") for ending in ("-wal", "-shm")}
    if not database.exists():
        for log in logs.values():  # SQLite would take them for the restored database's own
            log.unlink(missing_ok=True)
        return None
    aside = backups.before_restore(database)
    for ending, log in logs.items():
        if log.exists():
            log.rename(f"{aside}{ending}")
    return database.rename(aside)


def _refuse_postgres(settings: Settings, instead: str) -> None:
    if settings.database_url:
        raise Refusal("backup-of-postgres", command=instead)


def _check(path: Path, name: str) -> None:
    engine = sqlite_engine(path)
    try:
        with engine.connect() as connection:
            if schema.known_version(connection, name) is None:
                raise BadFile(name, "not-a-backup")
            if connection.scalar(text("PRAGMA integrity_check")) != "ok":
                raise BadFile(name, "backup-damaged")
    finally:
        engine.dispose()
