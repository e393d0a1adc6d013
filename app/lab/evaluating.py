"""Predicting a collection, and the seal on Final test."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from app.errors import Refusal
from app.lab import browsing, jobs, pictures, runs, tallies
from app.lab.actor import Actor
from app.learn.arrays import Floats, Labels
from app.store.history import Evaluation, Exposure, Run
from app.store.projects import Photo, Project
from app.words import Collection


class Predict(jobs.Work, frozen=True):
    run: int
    collection: Collection
    look: int = 0  # the look at Final test that the learner confirmed

    def do(self, task: jobs.Task) -> None:
        with task.actor.viewing(task.project_id) as (db, project):
            run = runs.find(db, project, self.run)
            evaluation = self._already_done(db, project)
            if evaluation is None:
                self._check(project)
                model = runs.model_of(project, run)
                photos, digests = runs.snapshot(db, project, self.collection)
        if evaluation is None:
            rows = pictures.rows(task.actor.lab, digests, model.recipe.view, task.progress)
            scores = model.classifier.scores(rows)
        with task.finishing() as db:
            if evaluation is None:
                project = task.actor.project(db, task.project_id)
                evaluation = record(db, self._next(db, project, digests), run, photos, scores)
            task.outcome |= {"run": evaluation.run_number, "evaluation": evaluation.number}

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

    def _next(self, db: Session, project: Project, digests: list[str]) -> Evaluation:
        seen = runs.exposed(db, project) if self.look else set()
        runs.expose(db, project, digests)
        project.final_looks = max(project.final_looks, self.look)
        last = db.scalar(select(func.max(Evaluation.number)).filter_by(project_id=project.id))
        return Evaluation(
            project_id=project.id,
            number=(last or 0) + 1,
            run_number=self.run,
            collection=self.collection,
            look=self.look,
            exposed=sum(digest in seen for digest in digests),
        )


def why_not(project: Project, run_number: int, collection: Collection) -> str | None:
    """What stands in the way of predicting this collection with this run."""
    if collection is Collection.TRAINING:
        return "Training photos are for learning, not for testing."
    if not project.count(collection):
        return f"{collection.caption} has no photos. Add some on the Photos tab."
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
        met = browsing.in_collection(project, Collection.FINAL_TEST).where(
            exists().where(Exposure.project_id == project.id, Exposure.digest == Photo.digest)
        )
        return Seal(project, run, sorted(db.scalars(met.with_only_columns(Photo.number))))
