"""Writing a project, or one run of it, as a project file."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from sqlalchemy import select

from teacup.formats import model_file, project_file
from teacup.formats.container import Member
from teacup.formats.names import FOLDERS, NOTE_HEADINGS, safe_name
from teacup.formats.project_file import (
    ClassRecord,
    EvaluationData,
    EvaluationRecord,
    PhotoRecord,
    RunData,
    RunRecord,
)
from teacup.formats.tables.csv_files import Answerer, Prediction, predictions_csv
from teacup.intake.parallel import batched
from teacup.lab.photos import exposure
from teacup.lab.projects import notes
from teacup.lab.runs import results, runs
from teacup.store.database import Reader
from teacup.store.tables.base import now
from teacup.store.tables.history import Evaluation, Run
from teacup.store.tables.pictures import PictureBytes
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Collection, photo_id


def write(
    db: Reader, project: Project, only_run: int | None = None, *more: Member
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
        (
            RunData(RunRecord.model_validate(r), _model_file(project, r), r.photos, r.names)
            for r in kept
        ),
        (
            EvaluationData(
                EvaluationRecord.model_validate(e), e.photos, e.scores, e.marks, e.objects
            )
            for e in evaluations
        ),
        chain(more, _for_people(db, project, evaluations, kept[0] if only_run else None)),
    )


def _model_file(project: Project, run: Run) -> bytes:
    """One that this version cannot use is passed on as it came."""
    return run.model if runs.why_unusable(run) else model_file.write(runs.model_of(project, run))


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
    placed: dict[int, dict[str, Any]] = {
        number: {"collection": collection, "class_number": class_number or None}
        for collection, photos in [*meetings, (Collection.TRAINING, run.photos)]
        for number, class_number in photos.tolist()
    }
    for number, name in run.named.items():
        placed[number]["group"] = name
    return placed


def _header(
    db: Reader, project: Project, kept: list[Run], evaluations: list[Evaluation]
) -> project_file.Header:
    classes = [ClassRecord.model_validate(one) for one in project.all_classes]
    digests = db.scalars(select(Photo.digest).filter_by(project_id=project.id)).all()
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
        guess_first=project.guess_first,
        count_first=project.count_first,
        exposed=sorted(exposure.exactly(db, project, filter(None, digests))),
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
    db: Reader, project: Project, evaluations: list[Evaluation], run: Run | None
) -> Iterator[Member]:
    """Files to read and use. Opening the project needs none of them."""
    sections = ["\n".join(["Classes", *(f"{one.name}: {one.rule}" for one in project.classes)])]
    sections += [
        f"{NOTE_HEADINGS[p]}\n{note.text}" for p, note in notes.of(db, project).items() if note.text
    ]
    yield "notes.txt", "\n\n".join([project.name, *sections, ""]).encode()
    if run and not runs.why_unusable(run):
        yield file_name(project, run) + model_file.SUFFIX, _model_file(project, run)
    yield from result_files(db, project, (one for one in evaluations if not one.veiled))


def result_files(
    db: Reader, project: Project, evaluations: Iterable[Evaluation]
) -> Iterator[Member]:
    for one in evaluations:
        run = runs.find(db, project, one.run_number)
        folder = f"results/{one.number} {safe_name(run.name)} - {FOLDERS[one.collection]}"
        yield f"{folder}/predictions.csv", predictions(db, project, one)


def file_name(project: Project, run: Run | None) -> str:
    return " - ".join(safe_name(named.name) for named in (project, run) if named)


def predictions(db: Reader, project: Project, evaluation: Evaluation) -> Iterator[bytes]:
    names = project.class_names

    def rows() -> Iterator[Prediction]:
        for batch in batched(zip(evaluation.photos.tolist(), evaluation.scores, strict=True)):
            photos = results.photos_numbered(db, project, (number for (number, _), _ in batch))
            for (number, actual), scores in batch:
                yield Prediction(
                    photo_id(number), photos[number].file, names.get(actual, ""), scores
                )

    result = results.of(db, project, evaluation)
    classes = [names[number] for number in result.run.class_numbers]
    return predictions_csv(Answerer(result.run.name, classes, result.threshold), rows())
