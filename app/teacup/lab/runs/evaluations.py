"""Predicting a collection, and the seal on Final test."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress

import numpy as np
from sqlalchemy import Select, exists, func, select
from sqlalchemy.orm import Session

from teacup.errors import Refusal
from teacup.formats.names import FOLDERS
from teacup.lab.access.actor import Actor
from teacup.lab.jobs.work import Task, Work
from teacup.lab.photos import albums, exposure, snapshots, tallies
from teacup.lab.pictures import features
from teacup.lab.runs import runs
from teacup.learn.arrays import Floats, Labels
from teacup.learn.checks import Measures
from teacup.learn.checks.copies import copies_of
from teacup.store.tables.history import Evaluation, Exposure, Run
from teacup.store.tables.pictures import Picture
from teacup.store.tables.projects import Photo, Project
from teacup.terms import Collection

MOST_TO_COUNT = 60  # photos: counting more by hand teaches nothing more


class Predict(Work, frozen=True):
    run: int
    collection: Collection
    look: int = 0  # the look at Final test that the learner confirmed

    def do(self, task: Task) -> None:
        save = self.answer(task)
        with task.finishing() as db:
            task.outcome |= {"run": self.run, "evaluation": save(db).number}

    def answer(self, task: Task) -> Callable[[Session], Evaluation]:
        """Does the slow part, and gives the function that saves it."""
        with task.actor.viewing(task.project_id) as (db, project):
            run = runs.find(db, project, self.run)
            if earlier := self._already_done(db, project):
                return lambda _: earlier
            self._check(project)
            model = runs.model_of(project, run)
            photos, digests = snapshots.snapshot(db, project, self.collection)
            met = list(db.scalars(_met_pictures(project))) if self.look == 1 else []
        copies = _copies_among(task, digests, met)
        rows = features.rows(task.actor.lab, digests, model.recipe.view, task.progress)
        scores = model.classifier.scores(rows)
        marks = np.c_[[digest in model.trained_on for digest in digests], model.unfamiliar(rows)]

        def save(db: Session) -> Evaluation:
            evaluation = self._next(db, task.actor.project(db, task.project_id), digests, copies)
            evaluation.marks, evaluation.threshold = marks, run.threshold
            return record(db, evaluation, run, photos, scores)

        return save

    def _already_done(self, db: Session, project: Project) -> Evaluation | None:
        """A second click on the same button leads to the same result, and is no second look."""
        same = select(Evaluation).filter_by(
            project_id=project.id, run_number=self.run, collection=self.collection, look=self.look
        )
        if not self.look:
            same = same.filter_by(checksum=project.checksum(self.collection))
        return db.scalar(same.limit(1))

    def _check(self, project: Project) -> None:
        if obstacle := why_not(project, self.run, self.collection):
            raise Refusal(obstacle)
        if self.look != (
            project.final_looks + 1 if self.collection is Collection.FINAL_TEST else 0
        ):
            raise Refusal("Final test opens only when you confirm it. Go back and confirm again.")

    def _next(
        self, db: Session, project: Project, digests: list[str], copies: set[str]
    ) -> Evaluation:
        seen = exposure.exposed(db, project) | copies if self.look else set()
        # A look in a copy of the project is a look at the same photos.
        family = select(Project).filter_by(family=project.family, owner_id=project.owner_id)
        for one in db.scalars(family).all() if self.look else [project]:
            exposure.expose(db, one, digests)
        project.final_looks = max(project.final_looks, self.look)
        last = db.scalar(select(func.max(Evaluation.number)).filter_by(project_id=project.id))
        practising = self.collection is Collection.DEVELOPMENT
        return Evaluation(
            project_id=project.id,
            number=(last or 0) + 1,
            run_number=self.run,
            collection=self.collection,
            look=self.look,
            exposed=sum(digest in seen for digest in digests),
            to_guess=practising and project.guess_first,
            to_count=practising and project.count_first and len(digests) <= MOST_TO_COUNT,
        )


def _met_pictures(project: Project) -> Select[str]:
    stored = select(Picture.digest).join(Exposure, Exposure.digest == Picture.digest)
    return stored.where(Exposure.project_id == project.id).order_by(Picture.digest)


def _copies_among(task: Task, digests: list[str], met: list[str]) -> set[str]:
    """A resized or brightened copy of a picture that a run has met is not unseen either."""
    if not met:
        return set()
    both = (features.rows(task.actor.lab, one, Measures(), task.progress) for one in (met, digests))
    return set(compress(digests, copies_of(*both)))


def why_not(project: Project, run_number: int, collection: Collection) -> str | None:
    """What stands in the way of predicting this collection with this run."""
    if collection is Collection.TRAINING:
        return "Training photos are for learning, not for testing."
    if not project.count(collection):
        return f"{FOLDERS[collection]} has no photos. Add some on the Photos tab."
    sealed = collection is Collection.FINAL_TEST and not project.final_looks
    if sealed and project.chosen_run != run_number:
        return "Final test is sealed until you choose this run as your best."
    return None


def record(
    db: Session, evaluation: Evaluation, run: Run, photos: Labels, scores: Floats
) -> Evaluation:
    """Fill in what follows from the answers, and save the evaluation."""
    actual = photos[:, 1]
    evaluation.photos, evaluation.scores, evaluation.total = photos, scores, len(photos)
    evaluation.right = int((predicted_classes(run, scores) == actual).sum())
    evaluation.baseline_right = int((actual == run.baseline_class).sum())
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
    exposed: list[int]  # the photos in it that a run has already met


def seal(actor: Actor, project_id: str, run_number: int) -> Seal:
    with actor.viewing(project_id) as (db, project):
        run = runs.find(db, project, run_number)
        if obstacle := why_not(project, run_number, Collection.FINAL_TEST):
            raise Refusal(obstacle)
        met = albums.in_collection(project, Collection.FINAL_TEST).where(
            exists().where(Exposure.project_id == project.id, Exposure.digest == Photo.digest)
        )
        return Seal(project, run, sorted(db.scalars(met.with_only_columns(Photo.number))))
