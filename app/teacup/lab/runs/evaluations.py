"""Predicting a collection, and the seal on Final test."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sqlalchemy import func, select

from teacup.errors import Problem, Refusal, refusal_for
from teacup.lab.access.actor import Actor
from teacup.lab.jobs.work import Outcome, Task, Work
from teacup.lab.photos import exposure, snapshots, tallies
from teacup.lab.photos.exposure import Found
from teacup.lab.pictures import features
from teacup.lab.runs import runs
from teacup.learn.arrays import Floats, Labels
from teacup.store.database import Reader, Writer
from teacup.store.tables.history import Evaluation, Run
from teacup.store.tables.projects import Project
from teacup.terms import Collection, Met

MOST_TO_COUNT = 60  # photos: counting more by hand teaches nothing more


class Predicted(Outcome):
    evaluation: int


class Predict(Work, frozen=True):
    gives = Predicted

    run: int
    collection: Collection
    look: int = 0  # the look at Final test that the learner confirmed

    def do(self, task: Task) -> None:
        save = self.answer(task)
        with task.finishing() as db:
            task.outcome = Predicted(evaluation=save(db).number)

    def answer(self, task: Task) -> Callable[[Writer], Evaluation]:
        """Does the slow part, and gives the function that saves it."""
        with task.actor.viewing(task.project_id) as (db, project):
            run = runs.find(db, project, self.run)
            if earlier := self._already_done(db, project, run):
                return lambda _: earlier
            self._check(project)
            model = runs.model_of(project, run)
            photos, digests = snapshots.snapshot(db, project, self.collection)
        met = exposure.among(task.actor.lab, project, digests, task.progress) if self.look else {}
        rows = features.rows(task.actor.lab, digests, model.recipe.view, task.progress)
        scores = model.classifier.scores(rows)
        marks = np.c_[[digest in model.trained_on for digest in digests], model.unfamiliar(rows)]
        objects = snapshots.objects_of(task.actor.lab, project, photos, digests)

        def save(db: Writer) -> Evaluation:
            evaluation = self._next(db, task.actor.project(db, task.project_id), digests, met)
            evaluation.marks, evaluation.threshold = marks, run.threshold
            evaluation.baseline_class = runs.baseline_of(project, run)
            evaluation.objects = objects.numbers.astype(np.int32)
            return record(db, evaluation, run, photos, scores)

        return save

    def _already_done(self, db: Reader, project: Project, run: Run) -> Evaluation | None:
        """A second click on the same button leads to the same result, and is no second look."""
        same = select(Evaluation).filter_by(
            project_id=project.id, run_number=self.run, collection=self.collection, look=self.look
        )
        if not self.look:
            same = same.filter_by(
                checksum=project.checksum(self.collection),
                baseline_class=runs.baseline_of(project, run),
            )
        return db.scalar(same.limit(1))

    def _check(self, project: Project) -> None:
        if obstacle := why_not(project, self.run, self.collection):
            raise refusal_for(obstacle)
        next_look = project.final_looks + 1 if self.collection is Collection.FINAL_TEST else 0
        if self.look != next_look:
            raise Refusal("look-not-confirmed")

    def _next(self, db: Writer, project: Project, digests: list[str], met: Found) -> Evaluation:
        if self.look:
            met = exposure.exactly(db, project, digests) | met  # one may have been tried meanwhile
        exposure.note(db, project, digests, Met.LOOKED_AT if self.look else Met.USED)
        reasons = Counter(met[digest] for digest in digests if digest in met)
        project.final_looks = max(project.final_looks, self.look)
        last = db.scalar(select(func.max(Evaluation.number)).filter_by(project_id=project.id))
        practising = self.collection is Collection.DEVELOPMENT
        return Evaluation(
            project_id=project.id,
            number=(last or 0) + 1,
            run_number=self.run,
            collection=self.collection,
            look=self.look,
            exposed=reasons.total(),
            reasons=dict(reasons),
            to_guess=practising and project.guess_first,
            to_count=practising and project.count_first and len(digests) <= MOST_TO_COUNT,
        )


def why_not(project: Project, run_number: int, collection: Collection) -> Problem | None:
    """What stands in the way of predicting this collection with this run."""
    if collection is Collection.TRAINING:
        return Problem("training-is-no-test", {})
    if not project.count(collection):
        return Problem("collection-empty", {"collection": collection})
    sealed = collection is Collection.FINAL_TEST and not project.final_looks
    if sealed and project.chosen_run != run_number:
        return Problem("sealed", {})
    return None


def record(
    db: Writer, evaluation: Evaluation, run: Run, photos: Labels, scores: Floats
) -> Evaluation:
    """Fill in what follows from the answers, and save the evaluation."""
    actual = photos[:, 1]
    evaluation.photos, evaluation.scores, evaluation.total = photos, scores, len(photos)
    evaluation.right = int((predicted_classes(run, scores) == actual).sum())
    evaluation.baseline_right = int((actual == evaluation.baseline_class).sum())
    evaluation.checksum = tallies.checksum(photos.tolist())
    db.add(evaluation)
    return evaluation


def predicted_classes(run: Run, scores: Floats) -> Labels:
    predicted: Labels = np.array(run.class_numbers)[scores.argmax(axis=1)]
    return predicted


@dataclass(frozen=True)
class Seal:
    """What a learner should know before they look at Final test."""

    project: Project
    run: Run
    exposed: dict[Met, list[int]]  # the photos in it that a run has already met, by how


def seal(actor: Actor, project_id: str, run_number: int) -> Seal:
    with actor.viewing(project_id) as (db, project):
        run = runs.find(db, project, run_number)
        if obstacle := why_not(project, run_number, Collection.FINAL_TEST):
            raise refusal_for(obstacle)
        photos, digests = snapshots.snapshot(db, project, Collection.FINAL_TEST)
    met = exposure.among(actor.lab, project, digests)
    exposed: dict[Met, list[int]] = {}
    for number, digest in zip(photos[:, 0].tolist(), digests, strict=True):
        if digest in met:
            exposed.setdefault(met[digest], []).append(number)
    return Seal(project, run, exposed)
