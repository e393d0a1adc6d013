"""Two questions that take many trainings to answer. Neither reads Final test."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from pydantic import TypeAdapter

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.jobs.work import Outcome, Task, Work
from teacup.lab.photos import exposure, snapshots, views
from teacup.lab.pictures import features
from teacup.lab.runs import results, runs, training
from teacup.learn import model
from teacup.learn.arrays import Labels
from teacup.learn.baseline import majority
from teacup.learn.evidence import growth, methods
from teacup.learn.views import view_from
from teacup.store.database import Reader, Writer
from teacup.store.tables.history import Study
from teacup.store.tables.projects import Project
from teacup.terms import Collection

Found = TypeVar("Found")


class _Training(NamedTuple):
    """Today's Training photos, and the latest run's settings."""

    project: Project
    recipe: model.Recipe
    labels: Labels
    digests: list[str]
    groups: list[str]


def _training(db: Reader, project: Project) -> _Training:
    if latest := runs.given_or_latest(db, project):
        recipe = model.Recipe(view_from(latest.view), latest.rounds)
    else:
        recipe = model.Recipe(views.suited_view(db, project))
    counts = training.class_counts(project)
    model.check_trainable([one.name for one in project.classes], counts, recipe.view)
    photos, digests = snapshots.snapshot(db, project, Collection.TRAINING)
    labels = snapshots.places_among([one.number for one in project.classes], photos)
    return _Training(
        project, recipe, labels, digests, snapshots.groups_of(db, project, Collection.TRAINING)
    )


class Studied(Outcome):
    question: str  # its `kind`


class Question(Work, frozen=True):
    gives = Studied
    kind: ClassVar[str]

    def keep(self, db: Writer, task: Task, asked: _Training, answer: object) -> None:
        summary = {
            "answer": TypeAdapter(type(answer)).dump_python(answer, mode="json"),
            "view": asked.recipe.view.key,
            "rounds": asked.recipe.rounds,
            "photos": len(asked.labels),
        }
        project = asked.project
        db.merge(
            Study(
                project_id=project.id,
                kind=self.kind,
                state=project.state,
                summary=summary,
                detail={},
            )
        )
        task.outcome = Studied(question=self.kind)


class CompareMethods(Question, frozen=True):
    kind = "methods"

    def do(self, task: Task) -> None:
        with task.actor.viewing(task.project_id) as (db, project):
            asked = _training(db, project)
        view = asked.recipe.view
        used = methods.sample(asked.labels, asked.digests, view.length)
        labels, names = asked.labels[used], [one.name for one in project.classes]
        folds = methods.deal(labels, [asked.groups[one] for one in used], names)
        digests = [asked.digests[one] for one in used]
        rows = features.rows(task.actor.lab, digests, view, task.progress)
        comparison = methods.compare(rows, labels, folds, asked.recipe, task.progress)
        with task.finishing() as db:
            self.keep(db, task, asked, comparison)
            exposure.note(db, project, digests)


class TryFewerPhotos(Question, frozen=True):
    kind = "more-photos"

    def do(self, task: Task) -> None:
        with task.actor.viewing(task.project_id) as (db, project):
            asked = _training(db, project)
            photos, digests = snapshots.snapshot(db, project, Collection.DEVELOPMENT)
            if any(one.veiled for one in results.evaluations_of(db, project)[:1]):
                raise Refusal("veiled")
        if not digests:
            raise Refusal("collection-empty", collection=Collection.DEVELOPMENT)
        rows, development = (
            features.rows(task.actor.lab, some, asked.recipe.view, task.progress)
            for some in (asked.digests, digests)
        )
        answers = snapshots.places_among([one.number for one in project.classes], photos)
        examples = model.Examples(rows, asked.labels, asked.digests)
        points = growth.measure(
            examples, asked.groups, development, answers, asked.recipe, task.progress
        )
        baseline = int((answers == majority(np.bincount(asked.labels).tolist())).sum())
        with task.finishing() as db:
            self.keep(db, task, asked, growth.Growth(points, len(digests), baseline))
            exposure.note(db, project, [*asked.digests, *digests])


@dataclass(frozen=True)
class Answered(Generic[Found]):
    answer: Found
    view: str
    rounds: int
    photos: int  # in Training
    stale: bool


def kept(
    actor: Actor, project_id: str, question: type[Question], shape: type[Found]
) -> tuple[Project, Answered[Found] | None]:
    with actor.viewing(project_id) as (db, project):
        study = db.get(Study, (project.id, question.kind))
    if study is None:
        return project, None
    summary: dict[str, Any] = study.summary | {
        "answer": TypeAdapter(shape).validate_python(study.summary["answer"])
    }
    return project, Answered(**summary, stale=study.state != project.state)
