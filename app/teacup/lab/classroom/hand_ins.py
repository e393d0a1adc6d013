"""A learner hands in one run, once."""

from dataclasses import dataclass

import numpy as np

from teacup.errors import NotFound, Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.classroom import assignments, kept_tests
from teacup.lab.jobs.work import Outcome, Task, Work
from teacup.lab.lesson import progress
from teacup.lab.photos import exposure, snapshots
from teacup.lab.pictures import features
from teacup.lab.projects import classes
from teacup.lab.runs import board, results, runs
from teacup.learn.baseline import majority
from teacup.learn.scores import Scores
from teacup.store.database import Reader
from teacup.store.tables.base import now
from teacup.store.tables.history import Evaluation, Run
from teacup.store.tables.projects import Project
from teacup.store.tables.teaching import Assignment, HandIn, ScoredOn
from teacup.terms import Collection, Met


@dataclass(frozen=True)
class Draft:
    """What would be handed in. On the teacher's test, it has no counts yet."""

    project: Project
    assignment: Assignment
    hand_in: HandIn


def draft(
    actor: Actor,
    project_id: str,
    run_number: int | None,
    report: features.Progress = features.unreported,
) -> Draft:
    """The page before a hand-in and the hand-in itself both begin here, so they agree."""
    with actor.viewing(project_id) as (db, project):
        assignment, _ = _still_open(db, project)
        run = runs.given_or_latest(db, project, run_number or project.chosen_run)
        if run is None:
            raise NotFound("no-run")
        hand_in = HandIn(run_number=run.number, run_name=run.name, from_file=run.opened)
        if not assignment.teachers_test:
            _score_on_own_photos(db, hand_in, project, run)
            return Draft(project, assignment, hand_in)
    hand_in.scored_on, hand_in.look, hand_in.stale = ScoredOn.TEACHERS_TEST, 0, False
    hand_in.reasons = kept_tests.why_not_clean(actor.lab, project, assignment, report)
    hand_in.clean = not hand_in.reasons
    return Draft(project, assignment, hand_in)


class HandedIn(Outcome):
    pass


class HandInRun(Work, frozen=True):
    gives = HandedIn

    run: int

    def do(self, task: Task) -> None:
        drafted = draft(task.actor, task.project_id, self.run, task.progress)
        assignment, hand_in = drafted.assignment, drafted.hand_in
        marked_on = []
        if assignment.teachers_test:
            marked_on = _score_on_teachers_test(task, hand_in, assignment)
        with task.finishing() as db:
            project = task.actor.project(db, task.project_id)
            _, earlier = _still_open(db, project)
            exposure.note(db, project, marked_on, Met.MARKED_ON)
            hand_in.assignment_id, hand_in.learner_id = assignment.id, task.actor.id or ""
            hand_in.times = earlier.times + 1 if earlier else 1
            hand_in.reopened, hand_in.created = False, now()
            db.merge(hand_in)
            task.outcome = HandedIn()


def _still_open(db: Reader, project: Project) -> tuple[Assignment, HandIn | None]:
    """The project's assignment, with the hand-in that the teacher has reopened, if any."""
    (reached,) = progress.of(db, [project])
    if reached.assignment is None:
        raise NotFound("no-assignment")
    if reached.hand_in and not reached.hand_in.reopened:
        raise Refusal("already-handed-in", run=reached.hand_in.run_name)
    return reached.assignment, reached.hand_in


def _own_result(shown: board.Board, run: Run) -> Evaluation:
    """The run's first look at Final test, or else its result on today's Development photos."""
    if look := next((one for one in shown.looks if one.run_number == run.number), None):
        return look
    latest = shown.latest(run, Collection.DEVELOPMENT)
    if latest is None:
        raise Refusal("no-score-yet", run=run.name)
    if shown.is_stale(latest):
        raise Refusal("score-is-stale", run=run.name)
    if latest.veiled:
        raise Refusal("veiled")
    return latest


def _score_on_own_photos(db: Reader, hand_in: HandIn, project: Project, run: Run) -> None:
    shown = board.of(db, project, run.number)
    scored = _own_result(shown, run)
    hand_in.scored_on = ScoredOn.OWN_FINAL_TEST if scored.look else ScoredOn.OWN_DEVELOPMENT
    hand_in.look, hand_in.stale = scored.look, shown.is_stale(scored)
    hand_in.clean, hand_in.reasons = scored.clean, scored.reasons
    result = results.of(db, project, scored)
    _count(hand_in, [one.name for one in result.classes], result.confusion)


def _score_on_teachers_test(task: Task, hand_in: HandIn, assignment: Assignment) -> list[str]:
    """Gives the digests of the test's photos."""
    with task.actor.viewing(task.project_id) as (db, project):
        run = runs.find(db, project, hand_in.run_number)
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
    # An answer that no photo of the test has can never be right, so it is no baseline.
    counts = [n if answer in actual else -1 for answer, n in zip(answers, run.counts, strict=True)]
    _count(hand_in, names, Scores.of(actual, predicted, len(names), answers[majority(counts)]))
    return digests


def _count(hand_in: HandIn, names: list[str], scores: Scores) -> None:
    hand_in.baseline_class = names[scores.baseline_class]
    hand_in.baseline_right = scores.baseline.right
    hand_in.by_class = [
        (name, *own) for name, own in zip(names, scores.by_class, strict=True) if own.total
    ]
