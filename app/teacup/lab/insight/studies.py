"""Two questions that take many trainings to answer. Neither reads Final test."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from pydantic import TypeAdapter

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.insight import findings
from teacup.lab.jobs.work import Outcome, Task, Work
from teacup.lab.photos import exposure, snapshots, views
from teacup.lab.pictures import features
from teacup.lab.runs import board, runs, training
from teacup.learn import model
from teacup.learn.arrays import Labels
from teacup.learn.baseline import majority
from teacup.learn.evidence import growth, methods
from teacup.store.database import Reader, Writer
from teacup.store.tables.history import Study
from teacup.store.tables.projects import Project
from teacup.terms import Collection

Found = TypeVar("Found")


class _Training(NamedTuple):
    """Today's Training photos, and the latest run's settings."""

    project: Project
    recipe: model.Recipe
    photos: Labels
    labels: Labels
    digests: list[str]


def _training(db: Reader, project: Project) -> _Training:
    if latest := runs.given_or_latest(db, project):
        recipe = model.Recipe(runs.view_of(latest), latest.rounds)
    else:
        recipe = model.Recipe(views.suited_view(db, project))
    counts = training.class_counts(project)
    model.check_trainable([one.name for one in project.classes], counts, recipe.view)
    photos, digests = snapshots.snapshot(db, project, Collection.TRAINING)
    labels = snapshots.places_among([one.number for one in project.classes], photos)
    return _Training(project, recipe, photos, labels, digests)


def _check_gives_no_score_away(db: Reader, project: Project) -> None:
    """Training on all the photos makes the latest run again, whose score may be an exercise."""
    shown = board.of(db, project)
    result = shown.latest(shown.run, Collection.DEVELOPMENT) if shown.run else None
    if result and result.veiled:
        raise Refusal("veiled")
    if (project.guess_first or project.count_first) and (not result or shown.is_stale(result)):
        raise Refusal("predict-first")


class Studied(Outcome):
    question: str  # its `kind`


class Question(Work, frozen=True):
    gives = Studied
    kind: ClassVar[str]

    def keep(self, db: Writer, task: Task, asked: _Training, answer: object, unnamed: int) -> None:
        project = asked.project
        summary = {
            "answer": TypeAdapter(type(answer)).dump_python(answer, mode="json"),
            "view": asked.recipe.view.key,
            "rounds": asked.recipe.rounds,
            "photos": len(asked.labels),
            "classes": [one.number for one in project.classes],
            "unnamed": unnamed,
        }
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
        digests = [asked.digests[one] for one in used]
        objects = snapshots.objects_of(task.actor.lab, project, asked.photos[used], digests)
        folds = methods.deal(labels, objects.numbers, names)
        rows = features.rows(task.actor.lab, digests, view, task.progress)
        comparison = methods.compare(
            rows, labels, objects.numbers, folds, asked.recipe, task.progress
        )
        with task.finishing() as db:
            self.keep(db, task, asked, comparison, objects.unnamed)
            exposure.note(db, project, digests)


class TryFewerPhotos(Question, frozen=True):
    kind = "more-photos"

    def do(self, task: Task) -> None:
        with task.actor.viewing(task.project_id) as (db, project):
            asked = _training(db, project)
            photos, digests = snapshots.snapshot(db, project, Collection.DEVELOPMENT)
            _check_gives_no_score_away(db, project)
        if not digests:
            raise Refusal("collection-empty", collection=Collection.DEVELOPMENT)
        rows, development = (
            features.rows(task.actor.lab, some, asked.recipe.view, task.progress)
            for some in (asked.digests, digests)
        )
        answers = snapshots.places_among([one.number for one in project.classes], photos)
        examples = model.Examples(rows, asked.labels, asked.digests)
        taught = snapshots.objects_of(task.actor.lab, project, asked.photos, asked.digests)
        tested = snapshots.objects_of(task.actor.lab, project, photos, digests)
        noticed = findings.in_full(task.actor, project.id, task.progress)
        sides = set(asked.photos[:, 0].tolist()), set(photos[:, 0].tolist())
        points = growth.measure(
            examples, taught.numbers, development, answers, asked.recipe, task.progress
        )
        answer = growth.Growth(
            points,
            len(digests),
            int((answers == majority(np.bincount(asked.labels).tolist())).sum()),
            growth.Supply.by_class(asked.labels, taught.numbers, len(project.classes)),
            growth.Supply.by_class(answers, tested.numbers, len(project.classes)),
            leaky=any(one.leaks(*sides) for one in noticed),
        )
        with task.finishing() as db:
            self.keep(db, task, asked, answer, taught.unnamed + tested.unnamed)
            exposure.note(db, project, [*asked.digests, *digests])


@dataclass(frozen=True)
class Answered(Generic[Found]):
    answer: Found
    view: str
    rounds: int
    photos: int  # in Training
    stale: bool
    classes: Sequence[int] = ()  # their numbers, in the answer's order
    unnamed: int = 0  # photos that it used, and that have no object name

    @property
    def outdated(self) -> bool:
        """Teacup 1.0.0 kept nothing about classes or objects, and a verdict needs both."""
        return not self.classes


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
