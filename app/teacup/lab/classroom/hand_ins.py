"""A learner hands in one run, once."""

import numpy as np

from teacup.errors import NotFound, Refusal
from teacup.lab.classroom import assignments
from teacup.lab.jobs.work import Outcome, Task, Work
from teacup.lab.lesson import progress
from teacup.lab.photos import exposure, snapshots
from teacup.lab.pictures import features
from teacup.lab.projects import classes
from teacup.lab.runs import results, runs
from teacup.learn.scores import Scores
from teacup.store.database import Reader
from teacup.store.tables.base import now
from teacup.store.tables.history import Run
from teacup.store.tables.projects import Project
from teacup.store.tables.teaching import Assignment, HandIn, ScoredOn
from teacup.terms import Collection


class HandedIn(Outcome):
    pass


class HandInRun(Work, frozen=True):
    gives = HandedIn

    run: int

    def do(self, task: Task) -> None:
        with task.actor.viewing(task.project_id) as (db, project):
            assignment, _ = _still_open(db, project)
            run = runs.find(db, project, self.run)
            hand_in = None if assignment.teachers_test else _on_own_photos(db, project, run)
        hand_in = hand_in or _on_teachers_test(task, self.run, assignment)
        with task.finishing() as db:
            _, earlier = _still_open(db, task.actor.project(db, task.project_id))
            hand_in.assignment_id, hand_in.learner_id = assignment.id, task.actor.id or ""
            hand_in.times, hand_in.reopened = earlier.times + 1 if earlier else 1, False
            hand_in.run_name, hand_in.from_file, hand_in.created = run.name, run.opened, now()
            db.merge(hand_in)
            task.outcome = HandedIn()


def _still_open(db: Reader, project: Project) -> tuple[Assignment, HandIn | None]:
    """The project's assignment, with the hand-in that the teacher has reopened, if any."""
    (reached,) = progress.of(db, [project])
    if reached.assignment is None:
        raise NotFound("no-assignment")
    if reached.hand_in and reached.handed_in:
        raise Refusal("already-handed-in", run=reached.hand_in.run_name)
    return reached.assignment, reached.hand_in


def _on_own_photos(db: Reader, project: Project, run: Run) -> HandIn:
    """The run's first look at Final test, or else its latest Development result."""
    own = [one for one in results.evaluations_of(db, project) if one.run_number == run.number]
    scored = [one for one in own if one.look][::-1]
    scored += [one for one in own if one.collection is Collection.DEVELOPMENT]
    if not scored:
        raise Refusal("no-score-yet", run=run.name)
    result = results.of(db, project, scored[0])
    hand_in = _counts([one.name for one in result.classes], result.confusion)
    hand_in.scored_on = ScoredOn.OWN_FINAL_TEST if scored[0].look else ScoredOn.OWN_DEVELOPMENT
    hand_in.clean = scored[0].clean
    return hand_in


def _on_teachers_test(task: Task, run_number: int, assignment: Assignment) -> HandIn:
    with task.actor.viewing(task.project_id) as (db, project):
        run = runs.find(db, project, run_number)
        starter, model = assignments.starter_of(db, assignment), runs.model_of(project, run)
        photos, digests = snapshots.snapshot(db, starter, Collection.FINAL_TEST)
    rows = features.rows(task.actor.lab, digests, model.recipe.view, task.progress)

    # The learner may have renamed classes, or added their own. Those come after the teacher's.
    names = [one.name for one in starter.classes]
    places = {one.number: place for place, one in enumerate(starter.classes)}
    by_name = [classes.named(starter, name) for name in model.classes]
    answers = []
    for number, name, same in zip(run.class_numbers, model.classes, by_name, strict=True):
        renamed = starter.class_by_number.get(number)
        meant = same or (renamed if renamed not in by_name else None)
        if meant and not meant.removed:
            answers.append(places[meant.number])
        else:
            answers.append(len(names))
            names.append(name)

    actual = snapshots.places_among(list(places), photos)
    predicted = np.array(answers)[model.classifier.scores(rows).argmax(axis=1)]
    hand_in = _counts(names, Scores.of(actual, predicted, len(names), answers[model.baseline]))
    hand_in.scored_on = ScoredOn.TEACHERS_TEST
    hand_in.clean = not exposure.among(task.actor.lab, project, digests, task.progress)
    return hand_in


def _counts(names: list[str], scores: Scores) -> HandIn:
    return HandIn(
        baseline_class=names[scores.baseline_class],
        baseline_right=scores.baseline.right,
        by_class=[
            (name, *own) for name, own in zip(names, scores.by_class, strict=True) if own.total
        ],
    )
