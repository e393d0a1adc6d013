"""A real PostgreSQL for the tests, which only a socket in a private folder leads to."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

from scripts.postgres import programs
from teacup.host.startup import in_postgres

THROWAWAY = "-c fsync=off -c full_page_writes=off -c synchronous_commit=off -c jit=off"


class Cluster:
    def __init__(self, folder):
        self.folder, self._serial = folder, count(1)
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "-U", "teacup", "-E", "UTF8", "--locale=C")

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, user=self._user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def control(self, action):
        options = f"-h '' -k {self.folder} -p 5432 {THROWAWAY}"
        self._run("pg_ctl", action, "-m", "fast", "-o", options, "-l", self.folder / "log")

    def url(self, name):
        return f"postgresql://teacup@{quote(str(self.folder), safe='')}:5432/{name}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    @contextmanager
    def database(self, options=""):
        name = f"lab{next(self._serial)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        yield self.url(name)
        self.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def cluster():
    if programs() is None:
        pytest.skip("needs PostgreSQL's server, with initdb on PATH")
    with tempfile.TemporaryDirectory(prefix="teacup-postgres-") as folder:
        cluster = Cluster(Path(folder))
        cluster.control("start")
        try:
            cluster.execute("CREATE DATABASE migrated")
            with in_postgres(cluster.url("migrated")):
                pass
            yield cluster
        finally:
            cluster.control("stop")


@pytest.fixture
def empty_postgres(cluster):
    """The URL of a database that has no tables yet."""
    with cluster.database() as url:
        yield url


@pytest.fixture
def postgres(cluster):
    """The URL of a database that has Teacup's tables, and no rows."""
    with cluster.database("TEMPLATE migrated") as url:
        yield url
