"""Photos, files and projects for tests to use. Every picture here is drawn on the spot."""

import csv
import io
import re
import struct
import time
import zipfile
from contextlib import contextmanager
from itertools import chain, count

import numpy as np
import openpyxl
import pytest
from fastapi.testclient import TestClient
from PIL import Image
from sqlalchemy import select

from teacup.errors import Refusal
from teacup.intake.files import in_memory
from teacup.lab.access import accounts
from teacup.lab.classroom import assignments, learners, rooms, teachers
from teacup.lab.imports import additions, drops, new_projects, previews
from teacup.lab.job_kinds import outcome_of
from teacup.lab.jobs import queue, uploads
from teacup.lab.photos import albums
from teacup.lab.projects import projects
from teacup.lab.runs import board, evaluations, runs, training
from teacup.store.tables.base import Table
from teacup.store.tables.teaching import Assignment
from teacup.terms import Collection
from teacup.web.application import guarded_app
from teacup.web.jobs import receipt_in
from teacup.wording.problems import said
from teacup.wording.samples import words_of

LOOKS = {"mug": (200, 40, 40), "glass": (40, 40, 200), "cup": (40, 200, 40)}
_serial = count(1)


def picture(looks="mug", size=(48, 36), seed=None):
    """Speckled, in the colour of its class, and different every time unless given a seed."""
    chance = np.random.default_rng(next(_serial) + 10**6 if seed is None else seed)
    speckles = chance.integers(-35, 35, (12, 12, 3)) + LOOKS[looks]
    return Image.fromarray(speckles.astype(np.uint8)).resize(size, Image.Resampling.BICUBIC)


def scene(size=(600, 400)):
    """Smooth, and different in each corner, so that any turn or flip shows."""
    corners = [[(230, 40, 40), (40, 200, 60)], [(40, 60, 220), (235, 225, 90)]]
    return Image.fromarray(np.array(corners, np.uint8)).resize(size, Image.Resampling.BILINEAR)


def saved(image, kind="JPEG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def photo(looks="mug", **options):
    return saved(picture(looks, **options))


def difference(one, other):
    """The average gap between two pictures' pixels, from 0 to 255."""
    one, other = (
        np.asarray(image.convert("RGB").resize((32, 32)), float) for image in (one, other)
    )
    return np.abs(one - other).mean()


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def folder_of(root, files):
    for path, data in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)
    return root


def table(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def workbook(*sheets):
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def lesson_files():
    """The standard lesson: 2 Development mugs look like glasses, and 5 glasses look like mugs."""
    plan = {
        "Training/mug": ["mug"] * 50,
        "Training/glass": ["glass"] * 48,
        "Development/mug": ["mug"] * 8 + ["glass"] * 2,
        "Development/glass": ["glass"] * 5 + ["mug"] * 5,
        "Final test/mug": ["mug"] * 3,
        "Final test/glass": ["glass"] * 2,
        "Unlabelled targets": ["mug", "glass"],
    }
    return {
        f"{folder}/{number}.jpg": photo(one)
        for folder, looks in plan.items()
        for number, one in enumerate(looks)
    }


@contextmanager
def refused(words, kind=Refusal):
    """As `pytest.raises`, matching the sentence that a person would read."""
    with pytest.raises(kind) as caught:
        yield
    assert re.search(words, said(caught.value.problem)), said(caught.value.problem)


def finished(actor, job):
    while job.unfinished:
        job = queue.find(actor, job.id, patience=1)
    return job


def why_it_failed(job):
    return said(outcome_of(job).problem)


def eventually(look, seconds=60):
    """The first thing that `look` finds."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)
    return found


class Bench:
    """One project, worked on as its owner would."""

    def __init__(self, actor, project_id):
        self.actor, self.id = actor, project_id

    @classmethod
    def empty(cls, actor, classes=("mug", "glass"), name="Mugs"):
        return cls(
            actor, projects.create(actor, name, [(one, f"Is a {one}.") for one in classes]).id
        )

    @classmethod
    def ready(cls, actor):
        """P0001 to P0008 are in Training, then four in Development and two in Final test."""
        bench = cls.empty(actor)
        for collection, each in (("training", 4), ("development", 2), ("final-test", 1)):
            for label in ("mug", "glass"):
                bench.add(collection, label, each)
        return bench

    @classmethod
    def opened(cls, actor, data, name="project.zip"):
        job = finished(actor, new_projects.open_project(actor, [in_memory(data, name)], "Project"))
        assert job.state == "done", job.outcome
        return cls(actor, job.outcome["project"])

    @classmethod
    def sample(cls, actor, sample):
        work = new_projects.MakeSample(sample=sample, words=words_of(sample))
        return cls(actor, finished(actor, queue.submit(actor, work)).outcome["project"])

    @property
    def project(self):
        return projects.find(self.actor, self.id)

    def number_of(self, label):
        return next((one.number for one in self.project.all_classes if one.name == label), None)

    def add(self, collection, label=None, photos=1, looks=None, group=""):
        """`photos` is how many to draw, or the files' bytes."""
        if isinstance(photos, int):
            looks = looks or (label if label in LOOKS else "mug")
            photos = [photo(looks) for _ in range(photos)]
        files = [in_memory(data, f"{number}.jpg") for number, data in enumerate(photos)]
        number = self.number_of(label)
        return additions.upload(self.actor, self.id, files, Collection(collection), number, group)

    def preview(self, files, dropped_on=0, tab=Collection.TRAINING):
        self.upload = drops.begin(self.actor, self.id)
        uploads.add(self.actor, self.upload, as_files(files))
        return previews.preview(
            self.actor, self.project, self.upload, collection=tab, dropped_on=dropped_on
        ).plan

    def drop(self, files, collection="training", **changed):
        """Confirm the preview, with `changed` fates. Returns the receipt."""
        fates = {name: lot.fate for name, lot in self.preview(files).lots.items()} | changed
        work = drops.AddDrop(upload=self.upload, collection=collection, fates=fates)
        job = self.attempt(work)
        assert job.state == "done", job.outcome
        return receipt_in(outcome_of(job))

    def photos(self, collection):
        album = albums.album(self.actor, self.id, Collection(collection), None, 1)
        return sorted((one for s in album.shelves for one in s.photos), key=lambda one: one.number)

    def train(self, **settings):
        settings.setdefault("name", f"Run {training.plan(self.actor, self.id, None).next_number}")
        job = finished(self.actor, training.start(self.actor, self.id, training.Train(**settings)))
        assert job.state == "done", job.outcome
        return job.outcome["run"]

    def attempt(self, work):
        return finished(self.actor, queue.submit(self.actor, work, self.id))

    def predict(self, run, collection="development", look=0):
        job = self.attempt(evaluations.Predict(run=run, collection=collection, look=look))
        assert job.state == "done", job.outcome
        return self.board(evaluation_number=job.outcome["evaluation"]).result

    def model(self, run):
        with self.actor.viewing(self.id) as (db, project):
            return runs.model_of(project, runs.find(db, project, run))

    def board(self, **asked):
        return board.read(self.actor, self.id, **asked)


def on_disk_anywhere(lab, data):
    """Whether a telling stretch of these bytes is in the data folder, or in PostgreSQL's rows."""
    kept = [path.read_bytes() for path in lab.settings.data.rglob("*") if path.is_file()]
    if lab.settings.database_url:
        rows = chain(*every_row(lab).values())
        kept += [value for row in rows for value in row if isinstance(value, bytes)]
    stretches = [data[start : start + 40] for start in (len(data) // 2, len(data) - 60)]
    return any(stretch in one for one in kept for stretch in stretches)


def every_row(lab):
    with lab.database.read() as db:
        return {
            table.name: db.execute(select(table).order_by(*table.primary_key)).all()
            for table in Table.metadata.sorted_tables
        }


PASSWORD = "a long password"


class School:
    """A teacher with one classroom."""

    def __init__(self, lab, invited_by=None, name="Teacher"):
        token = teachers.invite(invited_by) if invited_by else teachers.first_invitation(lab)
        self.lab, self.tokens = lab, {}
        self.teacher = self._signed_in(teachers.accept(lab, token, name, PASSWORD))
        self.classroom = rooms.create(self.teacher, "8B")

    def _signed_in(self, granted):
        actor = accounts.recognise(self.lab, granted.token)
        self.tokens[actor.id] = granted.token
        return actor

    def learner(self, name=None):
        name = name or f"Learner {next(_serial)}"
        return self._signed_in(learners.join(self.lab, self.classroom.code, name, PASSWORD, "here"))

    def assign(self, bench, teachers_test=True):
        wanted = Assignment(
            classroom_id=self.classroom.id,
            title="Mug or glass",
            instructions="Beat the baseline.",
            teachers_test=teachers_test,
        )
        return assignments.create(self.teacher, bench.id, wanted)

    def client(self, actor=None):
        """A browser that is signed in as this actor, or else a stranger's."""
        cookies = {"__Host-teacup-session": self.tokens[actor.id]} if actor else {}
        return TestClient(guarded_app(self.lab), "https://teacup.test", cookies=cookies)


def idx_files(prefix, images, labels):
    def packed(array):
        array = np.asarray(array, np.uint8)
        return struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape) + array.tobytes()

    return {
        f"{prefix}-images-idx3-ubyte": packed(images),
        f"{prefix}-labels-idx1-ubyte": packed(labels),
    }


def as_files(files):
    return [in_memory(data, path) for path, data in files.items()]
