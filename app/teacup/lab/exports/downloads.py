"""What a learner takes away: the project, a run, a model, predictions."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import update
from sqlalchemy.exc import OperationalError

from teacup.errors import Refusal
from teacup.formats import model_file
from teacup.formats.container import Member, zipped
from teacup.formats.networks import runtime
from teacup.lab.access import ownership
from teacup.lab.access.actor import Actor
from teacup.lab.exports import archives
from teacup.lab.runs import results, runs
from teacup.store.tables.projects import Project


class Download(NamedTuple):
    name: str
    pieces: Iterable[bytes]


def model(actor: Actor, project_id: str, run_number: int) -> Download:
    with actor.viewing(project_id) as (db, project):
        run = runs.find(db, project, run_number)
        data = model_file.write(runs.model_of(project, run))
    _note_download(actor, project_id)
    return Download(archives.file_name(project, run) + model_file.SUFFIX, [data])


def onnx(actor: Actor, project_id: str, run_number: int) -> Download:
    runtime.require_for_export()
    from teacup.formats.networks import (
        onnx_file,  # its library is slow to load, and nothing else here needs it
    )

    with actor.viewing(project_id) as (db, project):
        run = runs.find(db, project, run_number)
        trained = runs.model_of(project, run)
    members = onnx_file.members(trained, actor.lab.settings.models)
    return Download(f"{archives.file_name(project, run)} - ONNX.zip", zipped(members))


def predictions(actor: Actor, project_id: str, evaluation_number: int) -> Download:
    with actor.viewing(project_id) as (db, project):
        evaluation = results.find(db, project, evaluation_number)
        if evaluation.veiled and actor.may_change(project):  # their teacher may see it
            raise Refusal("veiled")
        return Download("predictions.csv", list(archives.predictions(db, project, evaluation)))


def whole_project(actor: Actor, project_id: str, run_number: int | None = None) -> Download:
    """Named after the given run, or else the latest."""
    with actor.viewing(project_id) as (db, project):
        run = runs.given_or_latest(db, project, run_number)
        return Download(
            f"{archives.file_name(project, run)}.zip", _archive(actor, project_id, None)
        )


def whole_run(actor: Actor, project_id: str, run_number: int, report: bytes) -> Download:
    """A project file with only this run in it, and the photos placed as the run met them."""
    with actor.viewing(project_id) as (db, project):
        name = f"{archives.file_name(project, runs.find(db, project, run_number))} - everything.zip"
        return Download(name, _archive(actor, project_id, run_number, ("report.html", report)))


def _archive(actor: Actor, project_id: str, only_run: int | None, *more: Member) -> Iterator[bytes]:
    yield from archives.write(actor.lab, project_id, only_run, *more)
    _note_download(actor, project_id, whole_run=bool(only_run))


def _note_download(actor: Actor, project_id: str, *, whole_run: bool = False) -> None:
    """For the lesson's checklist. A full disk must not stand in the way of a download."""
    noted = {"downloaded": True} | ({"run_downloaded": True} if whole_run else {})
    with suppress(OperationalError), actor.lab.database.write() as db:
        own = update(Project).filter_by(id=project_id).where(ownership.owned_by(actor.id))
        db.execute(own.values(noted))
