"""Reading one evaluation: its scores, what the checks make of them, and its photos."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from sqlalchemy import select

from teacup.errors import NotFound
from teacup.lab.photos import snapshots
from teacup.lab.photos.albums import Page
from teacup.lab.runs import evaluations, runs
from teacup.learn.arrays import Labels, Mask
from teacup.learn.checks import Finding, check_run, objects
from teacup.learn.evidence import luck, thresholds
from teacup.learn.model import Model
from teacup.learn.scores import Fraction, Scores
from teacup.store.database import Reader
from teacup.store.tables.history import Evaluation, Run
from teacup.store.tables.projects import Class, Photo, Project
from teacup.terms import Collection

ANSWERS_PER_PAGE = 60


class Filter(NamedTuple):
    """Which of an evaluation's photos to list."""

    mistakes: bool = False
    actual: int | None = None
    predicted: int | None = None
    page: int = 1
    unfamiliar: bool = False
    below: float | None = None  # only answers that score less than this
    surest_first: bool = False


class Answer(NamedTuple):
    photo: Photo
    actual: Class | None
    predicted: Class
    score: float
    unfamiliar: bool


class Listing(NamedTuple):
    answers: list[Answer]
    page: Page


@dataclass(frozen=True)
class Result:
    project: Project
    run: Run
    evaluation: Evaluation
    names: list[str]  # what each photo's object is called today
    pictures: Labels  # equal for named copies of one picture
    first_look: Evaluation | None  # for a later look at Final test: the one that stands

    @property
    def numbers(self) -> Labels:
        return self.evaluation.photos[:, 0]

    @property
    def actual(self) -> Labels:
        return self.evaluation.photos[:, 1]

    @cached_property
    def predicted(self) -> Labels:
        return evaluations.predicted_classes(self.run, self.evaluation.scores)

    @property
    def right(self) -> Mask:
        return np.asarray(self.actual == self.predicted)

    @property
    def unfamiliar(self) -> Mask:
        return self.evaluation.marks[:, 1]

    @cached_property
    def classes(self) -> list[Class]:
        """The matrix's rows. A class that is newer than the run gets one too, and scores 0."""
        involved = {*self.run.class_numbers, *np.unique(self.actual).tolist()}
        return [one for one in self.project.all_classes if one.number in involved]

    @cached_property
    def _places(self) -> Labels:
        """Each class's row in the matrix, by its number."""
        place = np.zeros(max(self.project.class_by_number) + 1, int)
        place[[one.number for one in self.classes]] = range(len(self.classes))
        return place

    @cached_property
    def confusion(self) -> Scores:
        place = self._places
        baseline = int(place[self.evaluation.baseline_class])
        return Scores.of(place[self.actual], place[self.predicted], len(self.classes), baseline)

    @property
    def scores(self) -> Scores | None:
        """None for photos with no labels."""
        return None if self.evaluation.collection is Collection.UNLABELLED else self.confusion

    @property
    def stale(self) -> bool:
        return is_stale(self.project, self.evaluation)

    @cached_property
    def _found(self) -> Labels:
        """The objects found when it was predicted, unless names have told them apart since."""
        return objects.parted(self.evaluation.objects, self.actual, self.names, self.pictures)

    @cached_property
    def objects(self) -> Labels:
        return objects.joined(self._found, objects.by_name(self.actual, self.names))

    @property
    def object_count(self) -> int:
        return int(self.objects.max()) + 1

    @property
    def unnamed(self) -> int:
        return self.names.count("")

    @property
    def joined_unnamed(self) -> bool:
        """Whether a photo with no name was taken for the same object as another."""
        sizes = np.bincount(self.objects)[self.objects].tolist()
        return any(size > 1 and not name for size, name in zip(sizes, self.names, strict=True))

    def leaks(self, noticed: Iterable[Finding]) -> bool:
        """Whether the run trained on some of these objects or pictures.

        Resized copies, and names given since it trained, are known only from what was `noticed`.
        """
        run = self.run
        known = objects.named(run.photos[:, 1], run.names) if run.names else set()
        taught, tested = set(run.photos[:, 0].tolist()), set(self.numbers.tolist())
        return (
            bool(self.evaluation.marks[:, 0].any())
            or not known.isdisjoint(objects.named(self.actual, self.names))
            or any(one.leaks(taught, tested) for one in noticed)
        )

    @cached_property
    def duel(self) -> luck.Duel:
        """Against the baseline. Joining objects afterwards can only make it more careful."""
        baseline = self.actual == self.evaluation.baseline_class
        return luck.Duel.between(self.right, baseline, self._found, self.objects)

    def duel_with(self, other: "Result") -> luck.Duel:
        """On the same photos."""
        then = objects.joined(self._found, other._found)
        today = objects.joined(self.objects, other.objects)
        return luck.Duel.between(self.right, other.right, then, today)

    @cached_property
    def verdict(self) -> luck.Verdict:
        exact = luck.interval(self.right, self.objects)
        return luck.Verdict.of(exact, self.confusion.baseline, self.duel)

    @property
    def interval(self) -> luck.Interval:
        return self.verdict.interval

    @property
    def stretched(self) -> bool:
        """Whether the range was widened to reach the baseline."""
        return self.interval != luck.interval(self.right, self.objects).rounded()

    @property
    def threshold(self) -> float:
        """A look at Final test keeps the one that it had, so that none can be tuned on it."""
        return self.evaluation.threshold if self.evaluation.look else self.run.threshold

    def model(self) -> Model:
        """The run's, with this result's threshold. It needs the session that found the result."""
        return replace(runs.model_of(self.project, self.run), threshold=self.threshold)

    def sorted_by(self, threshold: float) -> thresholds.Sorted:
        return thresholds.sort_by(threshold, self.evaluation.scores, self.right)

    @cached_property
    def findings(self) -> list[Finding]:
        if self.scores is None:
            return []
        known = self.run.training_right
        training = Fraction(0, 0) if known is None else Fraction(known, self.run.total)
        shown = self._places[self.actual], self.objects
        found = check_run(self.scores, training, self.evaluation.marks[:, 0].tolist(), shown)
        photos, classes = self.numbers.tolist(), [one.number for one in self.classes]
        return [one.renumbered(photos, classes).abridged() for one in found]

    def listing(self, db: Reader, shown: Filter, size: int = ANSWERS_PER_PAGE) -> Listing:
        scores = self.evaluation.scores
        wanted = ~self.right if shown.mistakes else np.ones(len(scores), bool)
        if shown.actual:
            wanted &= self.actual == shown.actual
        if shown.predicted:
            wanted &= self.predicted == shown.predicted
        if shown.unfamiliar:
            wanted &= self.unfamiliar
        if shown.below is not None:
            wanted &= thresholds.for_review(scores, shown.below)
        rows = np.flatnonzero(wanted)
        if shown.surest_first:
            rows = rows[np.argsort(-scores[rows].max(axis=1), kind="stable")]
        page = Page(shown.page, len(rows), size)
        return Listing(self.answers(db, rows[page.start : page.start + size]), page)

    def answers(self, db: Reader, rows: Labels) -> list[Answer]:
        photos = photos_numbered(db, self.project, self.numbers[rows].tolist())
        by_number = self.project.class_by_number
        return [
            Answer(
                photos[self.numbers[row]],
                by_number.get(self.actual[row]),
                by_number[self.predicted[row]],
                float(self.evaluation.scores[row].max()),
                bool(self.unfamiliar[row]),
            )
            for row in rows
        ]


def is_stale(project: Project, evaluation: Evaluation) -> bool:
    return evaluation.checksum != project.checksum(evaluation.collection)


def evaluations_of(db: Reader, project: Project) -> list[Evaluation]:
    newest_first = select(Evaluation).order_by(Evaluation.number.desc())
    return list(db.scalars(newest_first.filter_by(project_id=project.id)))


def find(db: Reader, project: Project, number: int) -> Evaluation:
    if evaluation := db.get(Evaluation, (project.id, number)):
        return evaluation
    raise NotFound("no-result")


def of(db: Reader, project: Project, evaluation: Evaluation) -> Result:
    run = runs.find(db, project, evaluation.run_number)
    _ = evaluation.marks, run.photos  # loads their arrays, once, so that they outlive the session
    names, pictures = snapshots.names_and_pictures(db, project, evaluation.photos)
    first = select(Evaluation).filter_by(project_id=project.id, look=1)
    first_look = db.scalar(first) if evaluation.look > 1 else None
    return Result(project, run, evaluation, names, pictures, first_look)


def photos_numbered(db: Reader, project: Project, numbers: Iterable[int]) -> dict[int, Photo]:
    found = select(Photo).where(Photo.project_id == project.id, Photo.number.in_(list(numbers)))
    return {photo.number: photo for photo in db.scalars(found)}
