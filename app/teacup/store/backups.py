"""Whole copies of a database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from teacup import saving
from teacup.errors import BadFile, as_refusal


def copy(source: Path, target: Path) -> None:
    """The copy shows one moment, has no erased pages, and appears only when it is whole."""
    try:
        with (
            saving.whole(target, mode=0o600) as unfinished,
            closing(sqlite3.connect(source, timeout=30)) as database,
        ):
            database.execute("VACUUM INTO ?", [str(unfinished.absolute())])
    except sqlite3.DatabaseError as error:
        raise as_refusal(error) or BadFile(str(source), "cannot-copy", cause=str(error)) from error
