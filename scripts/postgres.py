"""Find PostgreSQL's server programs, for the tests."""

import shutil
from pathlib import Path


def programs():
    """The folder that holds them, or None. Debian keeps it off PATH."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    return max(
        (one.parent for one in Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None
    )
