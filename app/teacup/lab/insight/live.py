"""Trying a run on a camera frame, a drawing or a dropped photo. None of them is stored."""

import threading
from typing import Literal, NamedTuple

from sqlalchemy import func, select

from teacup.errors import Refusal
from teacup.intake import decoders
from teacup.intake.files import File
from teacup.intake.working_copy import WorkingCopy
from teacup.lab.access.actor import Actor
from teacup.lab.imports import drawings
from teacup.lab.insight import inside
from teacup.lab.photos import exposure, snapshots
from teacup.lab.pictures import features
from teacup.lab.runs import runs
from teacup.learn.checks import Measures
from teacup.learn.checks.copies import copies_of
from teacup.processor import CORES
from teacup.store.tables.history import Run
from teacup.store.tables.jobs import UNFINISHED, Job
from teacup.store.tables.projects import Project
from teacup.terms import Collection

Origin = Literal["camera", "drawing", "file"]

REST_SECONDS = 0.08  # between an answer and the next frame
REST_PER_JOB = 0.5  # more, for each piece of work that somebody is waiting for
LONGEST_REST = 3.0

# Frames never wait in line: one that finds no free turn is dropped, and a newer one follows.
_turns = threading.BoundedSemaphore(max(CORES // 2, 1))


class Glimpse(NamedTuple):
    verdict: inside.Verdict
    rest: float  # seconds until the next frame is welcome


def subject(actor: Actor, project_id: str, run_number: int) -> tuple[Project, Run]:
    with actor.viewing(project_id) as (db, project):
        return project, runs.find(db, project, run_number)


def answer(
    actor: Actor, project_id: str, run_number: int, file: File, origin: Origin
) -> Glimpse | None:
    """None when other frames have every turn."""
    with actor.lab.database.read() as db:
        project = actor.project(db, project_id)
    if not _turns.acquire(blocking=False):
        return None
    try:
        return _answer(actor, project, run_number, file, origin)
    finally:
        _turns.release()


def _answer(actor: Actor, project: Project, run_number: int, file: File, origin: Origin) -> Glimpse:
    with actor.lab.database.read() as db:
        run = runs.find(db, project, run_number)
        model = runs.model_of(project, run)
        copy = drawings.suited(db, project, file) if origin == "drawing" else decoders.copy_of(file)
        sealed = (
            snapshots.snapshot(db, project, Collection.FINAL_TEST)[1] if origin == "file" else []
        )
        awaited = select(func.count()).where(Job.state.in_(UNFINISHED), ~Job.in_background)
        rest = min(REST_SECONDS + REST_PER_JOB * (db.scalar(awaited) or 0), LONGEST_REST)
    if sealed and _is_among(actor, copy, sealed):
        raise Refusal("That photo is in Final test, which only a test may predict. Try another.")
    if origin == "file":  # it could be put into Final test later, and would not be unseen
        with actor.editing(project.id) as (db, _):
            exposure.expose(db, project, [copy.digest])
    classes = runs.classes_of(project, run)
    return Glimpse(inside.verdict(actor.lab, classes, model, copy.image), rest)


def _is_among(actor: Actor, copy: WorkingCopy, digests: list[str]) -> bool:
    """Also as a near copy, which is what a photo becomes when a browser shrinks it."""
    measures = Measures()
    own, others = (
        measures.stack([measures.row(copy.image)]),
        features.rows(actor.lab, digests, measures),
    )
    return copy.digest in digests or bool(copies_of(others, own)[0])
