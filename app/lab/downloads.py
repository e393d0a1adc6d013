"""What a learner takes away: the project, a run, a model, predictions."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from app.formats import model_file, project_file
from app.formats.container import Member, zipped
from app.formats.project_file import (
    ClassRecord,
    EvaluationData,
    EvaluationRecord,
    PhotoRecord,
    RunData,
    RunRecord,
    safe_name,
)
from app.formats.spreadsheet import Prediction, predictions_csv
from app.intake.parallel import batched
from app.lab import notes, results, runs
from app.lab.actor import Actor
from app.store.base import now
from app.store.history import Evaluation, Run
from app.store.pictures import PictureBytes
from app.store.projects import Photo, Project
from app.words import Collection, photo_id


class Download(NamedTuple):
    name: str
    pieces: Iterable[bytes]


def model(actor: Actor, project_id: str, run_number: int) -> Download:
    with actor.viewing(project_id) as (db, project):
        run = runs.find(db, project, run_number)
        data = model_file.write(runs.model_of(project, run))
    _note_download(actor, project_id)
    return Download(_file_name(project, run) + model_file.SUFFIX, [data])


def onnx(actor: Actor, project_id: str, run_number: int) -> Download:
    from app.formats import onnx_file  # its library is slow to load, and nothing else here needs it

    with actor.viewing(project_id) as (db, project):
        run = runs.find(db, project, run_number)
        trained = runs.model_of(project, run)
    members = onnx_file.members(trained, actor.lab.settings.models)
    return Download(f"{_file_name(project, run)} - ONNX.zip", zipped(members))


def predictions(actor: Actor, project_id: str, evaluation_number: int) -> Download:
    with actor.viewing(project_id) as (db, project):
        evaluation = results.find(db, project, evaluation_number)
        return Download("predictions.csv", list(_predictions(db, project, evaluation)))


def whole_project(actor: Actor, project_id: str, run_number: int | None = None) -> Download:
    """Named after the given run, or else the latest."""
    with actor.viewing(project_id) as (db, project):
        latest = next(iter(runs.newest_first(db, project)), None)
        run = runs.find(db, project, run_number) if run_number else latest
        return Download(f"{_file_name(project, run)}.zip", _archive(actor, project_id, None))


def whole_run(actor: Actor, project_id: str, run_number: int, report: bytes) -> Download:
    """A project file with only this run in it, and the photos placed as the run met them."""
    with actor.viewing(project_id) as (db, project):
        name = f"{_file_name(project, runs.find(db, project, run_number))} - everything.zip"
        return Download(name, _archive(actor, project_id, run_number, ("report.html", report)))


def result_files(
    db: Session, project: Project, evaluations: Iterable[Evaluation]
) -> Iterator[Member]:
    for one in evaluations:
        run = runs.find(db, project, one.run_number)
        folder = f"results/{one.number} {safe_name(run.name)} - {one.collection.caption}"
        yield f"{folder}/predictions.csv", _predictions(db, project, one)


def _file_name(project: Project, run: Run | None) -> str:
    return " - ".join(safe_name(named.name) for named in (project, run) if named)


def _predictions(db: Session, project: Project, evaluation: Evaluation) -> Iterator[bytes]:
    names = project.class_names

    def rows() -> Iterator[Prediction]:
        for batch in batched(zip(evaluation.photos.tolist(), evaluation.scores, strict=True)):
            photos = results.photos_numbered(db, project, (number for (number, _), _ in batch))
            for (number, actual), scores in batch:
                yield Prediction(
                    photo_id(number), photos[number].file, names.get(actual, ""), scores
                )

    result = results.of(db, project, evaluation)
    trained = replace(runs.model_of(project, result.run), threshold=result.threshold)
    return predictions_csv(trained, rows())


def _archive(actor: Actor, project_id: str, only_run: int | None, *more: Member) -> Iterator[bytes]:
    """One transaction lasts for the whole download, so that all of it shows the same moment."""
    with actor.viewing(project_id) as (db, project):
        yield from archive(db, project, only_run, *more)
    _note_download(actor, project_id, whole_run=bool(only_run))


def _note_download(actor: Actor, project_id: str, *, whole_run: bool = False) -> None:
    """For the lesson's checklist. A full disk must not stand in the way of a download."""
    noted = {"downloaded": True} | ({"run_downloaded": True} if whole_run else {})
    with suppress(OperationalError), actor.lab.database.write() as db:
        db.execute(update(Project).filter_by(id=project_id, owner_id=actor.id).values(noted))


def archive(
    db: Session, project: Project, only_run: int | None = None, *more: Member
) -> Iterator[bytes]:
    kept = [r for r in reversed(runs.newest_first(db, project)) if only_run in (None, r.number)]
    evaluations = results.evaluations_of(db, project)[::-1]
    evaluations = [one for one in evaluations if only_run in (None, one.run_number)]
    header = _header(db, project, kept, evaluations)
    placed = None
    if only_run:
        placed = _as_met(kept[0], evaluations)
        header = _with_classes_of(header, kept[0], placed)

    photos = select(Photo).filter_by(project_id=project.id).order_by(Photo.number)
    photos = photos.execution_options(yield_per=200)
    yield from project_file.write(
        header,
        (record for photo in db.scalars(photos) if (record := _record(photo, placed))),
        (
            (record, data)
            for photo, data in db.execute(
                photos.add_columns(PictureBytes.data).where(PictureBytes.digest == Photo.digest)
            )
            if (record := _record(photo, placed))
        ),
        (RunData(RunRecord.model_validate(r), runs.model_of(project, r), r.photos) for r in kept),
        (
            EvaluationData(EvaluationRecord.model_validate(e), e.photos, e.scores, e.marks)
            for e in evaluations
        ),
        chain(more, _for_people(db, project, evaluations, kept[0] if only_run else None)),
    )


def _record(photo: Photo, placed: dict[int, dict[str, Any]] | None) -> PhotoRecord | None:
    record = PhotoRecord.model_validate(photo)
    if placed is None:
        return record
    if photo.number in placed:
        return record.model_copy(update=placed[photo.number] | {"deleted": photo.erased})
    return None


def _as_met(run: Run, evaluations: list[Evaluation]) -> dict[int, dict[str, Any]]:
    """Each photo's place. Training wins, so that training on the download gives the same model."""
    meetings = [(one.collection, one.photos) for one in evaluations]
    return {
        number: {"collection": collection, "class_number": class_number or None}
        for collection, photos in [*meetings, (Collection.TRAINING, run.photos)]
        for number, class_number in photos.tolist()
    }


def _header(
    db: Session, project: Project, kept: list[Run], evaluations: list[Evaluation]
) -> project_file.Header:
    classes = [ClassRecord.model_validate(one) for one in project.all_classes]
    return project_file.Header(
        name=project.name,
        saved=now(),
        classes=classes,
        folders=project_file.folder_names(classes),
        notes={prompt: note.text for prompt, note in notes.of(db, project).items()},
        runs=[RunRecord.model_validate(run) for run in kept],
        evaluations=[EvaluationRecord.model_validate(one) for one in evaluations],
        chosen_run=project.chosen_run if project.chosen_run in [r.number for r in kept] else None,
        final_looks=project.final_looks,
        last_photo=project.last_photo,
        exposed=sorted(runs.exposed(db, project)),
    )


def _with_classes_of(
    header: project_file.Header, run: Run, placed: dict[int, dict[str, Any]]
) -> project_file.Header:
    """The run's classes come first, in the run's order."""
    live = {*run.class_numbers, *(place["class_number"] for place in placed.values())}
    order = {number: position for position, number in enumerate(run.class_numbers)}
    classes = sorted(header.classes, key=lambda one: order.get(one.number, len(order)))
    classes = [one.model_copy(update={"removed": one.number not in live}) for one in classes]
    return header.model_copy(update={"classes": classes})


def _for_people(
    db: Session, project: Project, evaluations: list[Evaluation], run: Run | None
) -> Iterator[Member]:
    """Files to read and use. Opening the project needs none of them."""
    sections = ["\n".join(["Classes", *(f"{one.name}: {one.rule}" for one in project.classes)])]
    sections += [
        f"{p.caption}\n{note.text}" for p, note in notes.of(db, project).items() if note.text
    ]
    yield "notes.txt", "\n\n".join([project.name, *sections, ""]).encode()
    if run:
        data = model_file.write(runs.model_of(project, run))
        yield _file_name(project, run) + model_file.SUFFIX, data
    yield from result_files(db, project, evaluations)
