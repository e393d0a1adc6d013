"""Reading results: the list of runs, and one evaluation in full."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.errors import NotFound
from app.lab import evaluating, runs
from app.lab.actor import Actor
from app.lab.browsing import Page
from app.learn.scores import Scores
from app.store.history import Evaluation, Run
from app.store.projects import Class, Photo, Project
from app.words import Collection

ANSWERS_PER_PAGE = 60


class Filter(NamedTuple):
    """Which of an evaluation's photos to list."""

    mistakes: bool = False
    actual: int | None = None
    predicted: int | None = None
    page: int = 1


class Answer(NamedTuple):
    photo: Photo
    actual: Class | None
    predicted: Class
    score: float


@dataclass(frozen=True)
class Result:
    evaluation: Evaluation
    classes: list[Class]  # the rows and columns of the confusion matrix
    scores: Scores | None  # None for photos with no labels
    answers: list[Answer]
    page: Page


@dataclass(frozen=True)
class Board:
    """What the Test & export tab shows."""

    project: Project
    runs: list[Run]
    evaluations: list[Evaluation]  # newest first
    run: Run | None
    result: Result | None

    def latest(self, run: Run, collection: Collection) -> Evaluation | None:
        """The run's result on today's photos if it has one, else its newest."""
        own = [
            e for e in self.evaluations if (e.run_number, e.collection) == (run.number, collection)
        ]
        return min(own, key=self.is_stale, default=None)

    def is_stale(self, evaluation: Evaluation) -> bool:
        return evaluation.checksum != self.project.checksum(evaluation.collection)

    def training_changed(self, run: Run) -> bool:
        return not run.opened and run.checksum != self.project.checksum(Collection.TRAINING)

    def why_not(self, run: Run, collection: Collection) -> str | None:
        return evaluating.why_not(self.project, run.number, collection)

    def run_of(self, evaluation: Evaluation) -> Run:
        return next(run for run in self.runs if run.number == evaluation.run_number)

    @property
    def looks(self) -> list[Evaluation]:
        return sorted((one for one in self.evaluations if one.look), key=lambda one: one.look)


def evaluations_of(db: Session, project: Project) -> list[Evaluation]:
    newest_first = select(Evaluation).order_by(Evaluation.number.desc())
    return list(db.scalars(newest_first.filter_by(project_id=project.id)))


def find(db: Session, project: Project, number: int) -> Evaluation:
    if evaluation := db.get(Evaluation, (project.id, number)):
        return evaluation
    raise NotFound("result")


def board(
    actor: Actor,
    project_id: str,
    run_number: int | None = None,
    evaluation_number: int | None = None,
    shown: Filter = Filter(),  # noqa: B008
) -> Board:
    """Without numbers: the latest run, and its latest result."""
    with actor.viewing(project_id) as (db, project):
        every_run, evaluations = runs.newest_first(db, project), evaluations_of(db, project)
        evaluation = find(db, project, evaluation_number) if evaluation_number else None
        run_number = evaluation.run_number if evaluation else run_number
        run = runs.find(db, project, run_number) if run_number else next(iter(every_run), None)
        result = None
        if run:
            own = (one for one in evaluations if one.run_number == run.number)
            if evaluation := evaluation or next(own, None):
                result = _result(db, project, run, evaluation, shown)
        return Board(project, every_run, evaluations, run, result)


def scored(project: Project, run: Run, evaluation: Evaluation) -> tuple[list[Class], Scores]:
    """A class that is newer than the run gets a row too: the run gets all of its photos wrong."""
    actual = evaluation.photos[:, 1]
    involved = {*run.class_numbers, *np.unique(actual).tolist()}
    classes = [one for one in project.all_classes if one.number in involved]
    place = np.zeros(max(involved) + 1, int)
    place[[one.number for one in classes]] = range(len(classes))
    predicted = evaluating.predicted_classes(run, evaluation.scores)
    baseline = int(place[run.baseline_class])
    return classes, Scores.of(place[actual], place[predicted], len(classes), baseline)


def photos_numbered(db: Session, project: Project, numbers: Iterable[int]) -> dict[int, Photo]:
    found = select(Photo).where(Photo.project_id == project.id, Photo.number.in_(list(numbers)))
    return {photo.number: photo for photo in db.scalars(found)}


def _result(
    db: Session, project: Project, run: Run, evaluation: Evaluation, shown: Filter
) -> Result:
    numbers, actual = evaluation.photos.T
    predicted = evaluating.predicted_classes(run, evaluation.scores)
    wanted = actual != predicted if shown.mistakes else np.ones(len(numbers), bool)
    if shown.actual:
        wanted &= actual == shown.actual
    if shown.predicted:
        wanted &= predicted == shown.predicted
    page = Page(shown.page, int(wanted.sum()), ANSWERS_PER_PAGE)
    rows = np.flatnonzero(wanted)[page.start : page.start + page.size]
    photos, by_number = (
        photos_numbered(db, project, numbers[rows].tolist()),
        project.class_by_number,
    )
    answers = [
        Answer(
            photos[numbers[row]],
            by_number.get(actual[row]),
            by_number[predicted[row]],
            float(evaluation.scores[row].max()),
        )
        for row in rows
    ]
    classes, scores = scored(project, run, evaluation)
    labelled = evaluation.collection is not Collection.UNLABELLED
    return Result(evaluation, classes, scores if labelled else None, answers, page)
