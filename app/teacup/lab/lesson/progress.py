"""How far a project has come through the lesson, read from its state."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from teacup.store.tables.history import Evaluation, Run
from teacup.store.tables.projects import Note, Project
from teacup.store.tables.teaching import Assignment, HandIn
from teacup.terms import Collection, Prompt


class Step(StrEnum):
    CLASSES = "Name classes and rules"
    RESERVE = "Set objects aside"
    TRAINING = "Add Training photos"
    TESTS = "Add Development and Final test photos"
    NOTES = "Write notes"
    TRAIN = "Train a model"
    DOWNLOAD = "Download your work"
    PREDICT = "Predict Development"
    READ = "Read the scores against the baseline"
    RETRAIN = "Change one thing and train again"
    CHOOSE = "Choose a run"
    FINAL = "Open Final test, once"
    UNLABELLED = "Predict unlabelled photos"
    KEEP = "Keep the run’s files together"


NEEDED = (Step.TRAINING, Step.TRAIN)


@dataclass(frozen=True)
class Progress:
    project: Project
    runs: int
    written: set[Prompt]
    evaluations: list[Evaluation]  # newest first
    teachers_test: bool  # then handing in takes the place of Final test
    handed_in: bool

    def latest(self, collection: Collection) -> Evaluation | None:
        return next((one for one in self.evaluations if one.collection is collection), None)

    @property
    def development(self) -> Evaluation | None:
        return self.latest(Collection.DEVELOPMENT)

    @property
    def first_look(self) -> Evaluation | None:
        return next((one for one in self.evaluations if one.look == 1), None)

    @cached_property
    def steps(self) -> dict[Step, bool]:
        project = self.project
        held_out = project.count(Collection.DEVELOPMENT), project.count(Collection.FINAL_TEST)
        tested = project.final_looks > 0 or (self.teachers_test and self.handed_in)
        return {
            Step.CLASSES: all(one.rule for one in project.classes),
            Step.RESERVE: any(held_out) or Prompt.SPLIT in self.written,
            Step.TRAINING: all(
                project.count(Collection.TRAINING, c.number) for c in project.classes
            ),
            Step.TESTS: all(held_out[:1] if self.teachers_test else held_out),
            Step.NOTES: bool(self.written),
            Step.TRAIN: self.runs > 0,
            Step.DOWNLOAD: project.downloaded and self.runs > 0,
            Step.PREDICT: self.development is not None,
            Step.READ: any(
                one.collection is Collection.DEVELOPMENT and not one.veiled
                for one in self.evaluations
            ),
            Step.RETRAIN: self.runs > 1,
            Step.CHOOSE: project.chosen_run is not None or self.handed_in,
            Step.FINAL: tested,
            Step.UNLABELLED: self.latest(Collection.UNLABELLED) is not None,
            Step.KEEP: project.run_downloaded and tested,
        }

    @property
    def next_step(self) -> Step | None:
        """The first that is open. One that was passed over waits, unless the rest need it."""
        waiting = [step for step, done in self.steps.items() if not done]
        passed = list(Step)[: self.reached[0] - 1]
        ahead = [step for step in waiting if step not in passed or step in NEEDED]
        return next(iter(ahead + waiting), None)

    @property
    def reached(self) -> tuple[int, Step]:
        """The furthest step that is done, with its number."""
        done = [(n, step) for n, (step, is_done) in enumerate(self.steps.items(), 1) if is_done]
        return max(done, default=(1, Step.CLASSES))


def of(db: Session, projects: Sequence[Project]) -> list[Progress]:
    """In four queries, however many projects there are."""
    ids = [project.id for project in projects]
    counted = select(Run.project_id, func.count()).where(Run.project_id.in_(ids))
    runs = dict(db.execute(counted.group_by(Run.project_id)).all())
    written = defaultdict(set)
    notes = select(Note.project_id, Note.prompt).where(Note.project_id.in_(ids), Note.text != "")
    for project_id, prompt in db.execute(notes):
        written[project_id].add(prompt)
    evaluations = defaultdict(list)
    newest_first = select(Evaluation).order_by(Evaluation.number.desc())
    for one in db.scalars(newest_first.where(Evaluation.project_id.in_(ids))):
        evaluations[one.project_id].append(one)
    own = (HandIn.assignment_id == Assignment.id) & (HandIn.learner_id == Project.owner_id)
    handed_in = exists().where(own, ~HandIn.reopened)
    set_work = select(Project.id, Assignment.teachers_test, handed_in).join(Assignment)
    states: dict[str, Sequence[bool]] = {}
    if assigned := [project.id for project in projects if project.assignment_id]:
        states = {row[0]: row[1:] for row in db.execute(set_work.where(Project.id.in_(assigned)))}
    return [
        Progress(
            p,
            runs.get(p.id, 0),
            written[p.id],
            evaluations[p.id],
            *states.get(p.id, (False, False)),
        )
        for p in projects
    ]
