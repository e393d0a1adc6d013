"""Trying a run on a camera frame, a drawing or a dropped photo. None of them is stored."""

from typing import Literal, NamedTuple

from sqlalchemy import func, select

from teacup import processor
from teacup.errors import Refusal
from teacup.intake import decoders
from teacup.intake.files import File
from teacup.lab.access.actor import Actor
from teacup.lab.imports import drawings
from teacup.lab.insight import inside
from teacup.lab.photos import exposure, snapshots
from teacup.lab.runs import runs
from teacup.store.tables.history import Run
from teacup.store.tables.jobs import UNFINISHED, Job
from teacup.store.tables.projects import Project
from teacup.terms import Collection

Origin = Literal["camera", "drawing", "file"]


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
    project = actor.changeable(project_id)
    with processor.LIVE_FRAMES.if_free() as has_turn:
        return _answer(actor, project, run_number, file, origin) if has_turn else None


def _answer(actor: Actor, project: Project, run_number: int, file: File, origin: Origin) -> Glimpse:
    with actor.lab.database.read() as db:
        run = runs.find(db, project, run_number)
        model = runs.model_of(project, run)
        sent = decoders.copy_of(file)
        copy = drawings.suited(db, project, sent) if origin == "drawing" else sent
        _, sealed = snapshots.snapshot(db, project, Collection.FINAL_TEST)
        awaited = select(func.count()).where(Job.state.in_(UNFINISHED), ~Job.in_background)
        rest = processor.rest_between_frames(db.scalar(awaited) or 0)
    # Whatever the browser says of its origin, it may be in Final test, now or later.
    if sealed and exposure.is_one_of(actor.lab, sent, sealed):
        raise Refusal("photo-is-sealed")
    with actor.editing(project.id) as (db, _):
        exposure.note_unstored(db, project, sent)
        if copy is not sent:
            exposure.note(db, project, [copy.digest])
    classes = runs.classes_of(project, run)
    return Glimpse(inside.verdict(actor.lab, classes, model, copy.image), rest)
