"""Writing a project, or one run of it, as a project file."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Row, func, select

from teacup.errors import Refusal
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
from teacup.lab.lab import Lab
from teacup.lab.photos import exposure
from teacup.lab.projects import notes
from teacup.lab.runs import results, runs
from teacup.store.database import Reader
from teacup.store.tables.base import now
from teacup.store.tables.history import Evaluation, Run
from teacup.store.tables.pictures import PictureBytes
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Collection, photo_id

PICTURES_AT_ONCE = 50

# A row of these takes far less memory than a `Photo`.
_LISTED = select(
    Photo.number,
    Photo.file,
    Photo.group,
    Photo.collection,
    Photo.class_number,
    Photo.deleted,
    Photo.digest.is_(None).label("erased"),
).order_by(Photo.number)
Listed = Row[int, str, str, Collection, int | None, bool, bool]
Placed = dict[int, dict[str, Any]]


class Overtaken(Refusal):
    def __init__(self) -> None:
        super().__init__("erased-during-download")


def write(lab: Lab, project_id: str, only_run: int | None = None, *more: Member) -> Iterator[bytes]:
    """Shows one moment, and yet holds no transaction while it waits for the network.

    All that can be edited is read at the start. Pictures, models and answers are read when their
    turn comes: only erasing changes them, and then the file is broken off.
    """
    with lab.database.read() as db:
        dropped = select(func.count()).where(Run.project_id == project_id, Run.model_dropped)
        losses = select(dropped.scalar_subquery()).where(Project.id == project_id)
        if (at_first := db.scalar(losses)) is None:
            raise Overtaken
        for piece in db.letting_go(_pieces(db, db.get_one(Project, project_id), only_run, more)):
            yield piece
            if db.scalar(losses) != at_first:
                raise Overtaken


def _pieces(
    db: Reader, project: Project, only_run: int | None, more: Iterable[Member]
) -> Iterator[bytes]:
    kept = [r for r in reversed(runs.newest_first(db, project)) if only_run in (None, r.number)]
    evaluations = results.evaluations_of(db, project)[::-1]
    evaluations = [one for one in evaluations if only_run in (None, one.run_number)]
    header = _header(db, project, kept, evaluations)
    placed = None
    if only_run:
        placed = _as_met(kept[0], evaluations)
        header = _with_classes_of(header, kept[0], placed)

    photos = db.execute(_LISTED.filter_by(project_id=project.id)).all()
    photos = [photo for photo in photos if placed is None or photo.number in placed]
    return project_file.write(
        header,
        (_record(photo, placed) for photo in photos),
        ((_record(photo, placed), data) for photo, data in _pictures(db, project, photos)),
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
        chain(more, _for_people(db, project, header, evaluations, kept[0] if only_run else None)),
    )


def _pictures(
    db: Reader, project: Project, photos: Sequence[Listed]
) -> Iterator[tuple[Listed, bytes]]:
    stored = select(Photo.number, PictureBytes.data).filter_by(project_id=project.id)
    stored = stored.join(PictureBytes, PictureBytes.digest == Photo.digest)
    for batch in batched((photo for photo in photos if not photo.erased), PICTURES_AT_ONCE):
        found = dict(db.execute(stored.where(Photo.number.in_(one.number for one in batch))).all())
        if len(found) < len(batch):
            raise Overtaken
        yield from ((photo, found[photo.number]) for photo in batch)


def _model_file(project: Project, run: Run) -> bytes:
    """One that cannot be used is passed on as it is."""
    return run.model if runs.why_unusable(run) else model_file.write(runs.model_of(project, run))


def _record(photo: Listed, placed: Placed | None) -> PhotoRecord:
    record = PhotoRecord.model_validate(photo)
    if placed is None:
        return record
    return record.model_copy(update=placed[photo.number] | {"deleted": photo.erased})


def _as_met(run: Run, evaluations: list[Evaluation]) -> Placed:
    """Each photo's place. Training wins, so that training on the download gives the same model."""
    meetings = [(one.collection, one.photos) for one in evaluations]
    placed: Placed = {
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


def _with_classes_of(header: project_file.Header, run: Run, placed: Placed) -> project_file.Header:
    """The run's classes come first, in the run's order."""
    live = {*run.class_numbers, *(place["class_number"] for place in placed.values())}
    order = {number: position for position, number in enumerate(run.class_numbers)}
    classes = sorted(header.classes, key=lambda one: order.get(one.number, len(order)))
    classes = [one.model_copy(update={"removed": one.number not in live}) for one in classes]
    return header.model_copy(update={"classes": classes})


def _for_people(
    db: Reader,
    project: Project,
    header: project_file.Header,
    evaluations: list[Evaluation],
    run: Run | None,
) -> Iterator[Member]:
    """Files to read and use. Opening the project needs none of them."""
    sections = ["\n".join(["Classes", *(f"{one.name}: {one.rule}" for one in project.classes)])]
    sections += [
        f"{NOTE_HEADINGS[prompt]}\n{text}" for prompt, text in header.notes.items() if text
    ]
    yield "notes.txt", "\n\n".join([project.name, *sections, ""]).encode()
    if run and not runs.why_unusable(run):
        yield file_name(project, run) + model_file.SUFFIX, _model_file(project, run)
    yield from result_files(db, project, (one for one in evaluations if not one.veiled))


def result_files(
    db: Reader, project: Project, evaluations: Iterable[Evaluation]
) -> Iterator[tuple[str, Iterator[bytes]]]:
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
