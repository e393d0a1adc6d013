"""Killing a real server in the middle of its work, and checking what a new one finds.

A lab is described as a set of facts. Each step says which facts it adds and removes, so after a
kill the lab must hold those of the confirmed steps, and all or none of the step that was under way.
"""

import random
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count

import httpx2
from alembic.script import ScriptDirectory

from teacup.intake.files import in_memory
from teacup.intake.working_copy import WorkingCopy
from teacup.settings import RESOURCES
from tests.factories import photo, zip_of
from tests.faults.wholeness import flaws, rows
from tests.remote import Remote, parts, project_in
from tests.serving import TEACUP, Server

WORK = ("uploads", "training", "imports", "deletes")
LONGEST = 0.7  # seconds of work before the kill

FACTS = """
    SELECT 'project', name, '', deleted IS NOT NULL FROM project
    UNION ALL SELECT 'photo', name, file, photo.deleted
        FROM photo JOIN project ON id = project_id WHERE digest IS NOT NULL
    UNION ALL SELECT 'run', project.name, run.name, 0 FROM run JOIN project ON id = project_id
"""


def facts_in(data):
    found = rows(data, FACTS)
    assert len(found) == len(set(found)), "something was saved twice"
    return set(found)


def photos_in(project, paths, deleted=False):
    return {("photo", project, path.rpartition("/")[2], deleted) for path in paths}


def until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.001)


class Victim:
    """One data folder, and the server that is on it now."""

    def __init__(self, data, seed=0):
        self.data, self.chance, self.serial = data, random.Random(seed), count()
        self.confirmed, self.if_it_went_through = set(), set()
        self.landings = Counter()

    def __enter__(self):
        self.server = Server(self.data)
        self.remote = Remote(self.server)
        return self

    def __exit__(self, *_):
        self.remote.close()
        self.server.__exit__()

    def kill_during(self, work):
        steps = getattr(self, work)(*self._opened(self._files(12)))
        killer = threading.Timer(self.chance.uniform(0, LONGEST), self.server.process.kill)
        next(steps)  # what it has to make ready
        killer.start()
        with suppress(httpx2.TransportError):
            for _ in steps:
                pass
        killer.join()
        self.__exit__()
        unfinished = "SELECT id FROM job WHERE state IN ('WAITING', 'RUNNING')"
        self.landings["with a job unfinished"] += bool(rows(self.data, unfinished))
        self.landings["before a change was answered"] += self.confirmed != self.if_it_went_through
        self.__enter__()
        until(lambda: not rows(self.data, unfinished), "its jobs end")
        until(lambda: not rows(self.data, "SELECT * FROM hold"), "its pictures are let go", 5)

        found = facts_in(self.data)
        assert found in (self.confirmed, self.if_it_went_through), found ^ self.confirmed
        self.confirmed = found
        assert rows(self.data, "SELECT outcome FROM job WHERE state != 'DONE'") == []
        assert flaws(self.data) == {}

    def check_every_picture(self):
        for digest, data in rows(self.data, "SELECT digest, data FROM picture_bytes"):
            assert WorkingCopy.read(in_memory(data, digest)).digest == digest

    @contextmanager
    def _step(self, adds=frozenset(), removes=frozenset()):
        self.if_it_went_through = self.confirmed - removes | adds
        yield
        self.confirmed = self.if_it_went_through

    def _files(self, number, size=(8, 8)):
        classes = ("mug", "glass") * (number // 2)
        return {f"{c}/{next(self.serial)}.jpg": photo(c, size=size) for c in classes}

    def _opened(self, files):
        name = f"Project {next(self.serial)}"
        with self._step({("project", name, "", False), *photos_in(name, files)}):
            job = self.remote.do("/projects/open", {"file": (f"{name}.zip", zip_of(files))})
        return name, project_in(self.remote.result(job))

    def uploads(self, name, project):
        while True:
            yield
            files = self._files(10, (300, 200))
            with self._step(photos_in(name, files)):
                self.remote.upload(project, files)

    def training(self, name, project):
        while True:
            yield
            run, rounds = f"Run {next(self.serial)}", self.chance.choice([20, 1000])
            with self._step({("run", name, run, False)}):
                job = self.remote.do(f"{project}/train", name=run, rounds=rounds, size=64)
            self.remote.result(job)

    def imports(self, name, project):
        """Each is stored in several transactions."""
        lots = [self._files(600) for _ in range(2)]
        while True:
            yield
            files = lots.pop() if lots else self._files(300)
            if self.chance.random() < 0.5:
                self._opened(files)
                continue
            drop = self.remote.do(f"{project}/drops")
            self.remote.do(f"{drop}/files", parts("files", {"more.zip": zip_of(files)}))
            with self._step(photos_in(name, files)):
                job = self.remote.do(drop, name=["mug", "glass"], fate=["new", "new"])
            self.remote.result(job)

    def deletes(self, *_):
        files = self._files(200)
        name, original = self._opened(files)
        mugs, glasses = ([p for p in files if p.startswith(c)] for c in ("mug", "glass"))
        while True:
            yield
            copy = f"{name} (copy)"
            with self._step({("project", copy, "", False), *photos_in(copy, files)}):
                project = project_in(self.remote.do(f"{original}/copy"))
            with self._step({("project", name, "", True)}, {("project", name, "", False)}):
                self.remote.do(f"{original}/delete")
            with self._step(removes={("project", name, "", True), *photos_in(name, files)}):
                self.remote.do(f"{original}/erase")
            name, original = f"Project {next(self.serial)}", project
            own = {fact for fact in self.confirmed if fact[1] == copy}
            with self._step({(kind, name, *rest) for kind, _, *rest in own}, own):
                self.remote.do(f"{project}/rename", text=name, seen=copy)
            gone = [glasses.pop(0) if glasses else mugs.pop(0) for _ in range(4)]
            query = "SELECT number, file FROM photo WHERE project_id = ?"
            names = {path.rpartition("/")[2] for path in gone}
            numbers = [n for n, file in rows(self.data, query, project[-12:]) if file in names]
            with self._step(photos_in(name, gone, deleted=True), photos_in(name, gone)):
                self.remote.do(f"{project}/photos/selected", do="delete", photo=numbers)
            with self._step(removes=photos_in(name, gone, deleted=True)):
                self.remote.do(f"{project}/bin/empty")
            files = [*mugs, *glasses]


VERSION = "SELECT max(version_num) FROM alembic_version"
NEXT_REVISION = """
from alembic import op

revision, down_revision = "next", {head!r}


def upgrade():
    for table in ("project", "picture", "picture_bytes", "photo"):
        with op.batch_alter_table(table, recreate="always"):
            pass
"""
NEXT_TEACUP = """
import pathlib, sys, teacup.settings, teacup.cli
teacup.settings.RESOURCES = pathlib.Path(sys.argv.pop(1))
teacup.cli.main()
"""


class Upgrade:
    """A Teacup with one more migration, which remakes the largest tables, and a lab to upgrade."""

    def __init__(self, lab, folder, seed=0, seconds=None):
        """`seconds` is how long the upgrade takes. It is timed first, if not given."""
        self.lab, self.data, self.chance = lab, folder / "data", random.Random(seed)
        for part in ("migrations", "templates", "static"):
            shutil.copytree(RESOURCES / part, folder / part)
        head = ScriptDirectory(folder / "migrations").get_current_head()
        (folder / "migrations/versions/next.py").write_text(NEXT_REVISION.format(head=head))
        self.command = (sys.executable, "-c", NEXT_TEACUP, folder)
        self.landings = Counter()
        self.seconds = seconds or self._timed()

    def _timed(self):
        with self._migrating(self.command, self.lab):
            began = time.monotonic()
            until(lambda: self._version() == "next", "it has upgraded")
            return time.monotonic() - began

    def kill_during(self, work):
        """`work` is "upgrade", or "first start" for the migration that makes the tables."""
        command, lab = (self.command, self.lab) if work == "upgrade" else (TEACUP, None)
        with self._migrating(command, lab):
            time.sleep(self.chance.uniform(0, 1.1 * self.seconds if lab else 0.05))
        self.landings["before a migration was saved"] += self._version() in (None, self._old)
        with Server(self.data, command=command) as server, Remote(server) as remote:
            assert remote.get("/").status_code == 200
        assert flaws(self.data) == {}
        assert facts_in(self.data) == (facts_in(lab) if lab else set())
        if lab:
            assert self._version() == "next"
            (backup,) = self.data.glob("before-upgrade-*")
            (restored := self.data / "restored").mkdir()
            backup.replace(restored / "teacup.sqlite")
            assert (rows(restored, VERSION), facts_in(restored)) == ([(self._old,)], facts_in(lab))

    @contextmanager
    def _migrating(self, command, lab):
        shutil.rmtree(self.data, ignore_errors=True)
        if lab:
            shutil.copytree(lab, self.data, ignore=shutil.ignore_patterns("*-wal", "*-shm"))
        self._old = rows(lab, VERSION)[0][0] if lab else None
        arguments = ["serve", "--no-browser", "--port", "0", "--data", self.data]
        with subprocess.Popen([*command, *arguments], stdout=subprocess.DEVNULL) as process:
            try:
                until((self.data / "teacup.sqlite-wal").exists, "it opens the database")
                yield
            finally:
                process.kill()

    def _version(self):
        tables = "SELECT name FROM sqlite_master WHERE name = 'alembic_version'"
        if not (self.data / "teacup.sqlite").exists() or not rows(self.data, tables):
            return None
        return rows(self.data, VERSION)[0][0]
