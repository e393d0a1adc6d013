"""How far a project has come through the lesson, read from its state."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from sqlalchemy import select

from teacup.lab.access import ownership
from teacup.store.database import Reader
from teacup.store.tables.history import Evaluation, Run
from teacup.store.tables.projects import Note, Project
from teacup.store.tables.teaching import Assignment, HandIn
from teacup.terms import Collection, Prompt


class Step(StrEnum):
    """The lesson, in order."""

    CLASSES = auto()
    RESERVE = auto()
    TRAINING = auto()
    TESTS = auto()
    NOTES = auto()
    TRAIN = auto()
    DOWNLOAD = auto()
    PREDICT = auto()
    READ = auto()
    RETRAIN = auto()
    CHOOSE = auto()
    FINAL = auto()
    UNLABELLED = auto()
    KEEP = auto()


NEEDED = (Step.TRAINING, Step.TRAIN)


@dataclass(frozen=True)
class Progress:
    project: Project
    runs: dict[int, Run]  # by number
    written: set[Prompt]
    evaluations: list[Evaluation]  # newest first
    assignment: Assignment | None = None
    hand_in: HandIn | None = None

    @property
    def teachers_test(self) -> bool:
        """Then handing in takes the place of Final test."""
        return self.assignment is not None and self.assignment.teachers_test

    def latest(self, collection: Collection) -> Evaluation | None:
        return next((one for one in self.evaluations if one.collection is collection), None)

    def run_of(self, evaluation: Evaluation) -> Run:
        return self.runs[evaluation.run_number]

    def came_in_a_project_file(self, evaluation: Evaluation) -> bool:
        """Then its run may be the learner's own from another day, or anybody's."""
        return evaluation.run_number <= self.project.opened_runs

    @property
    def own_results(self) -> list[Evaluation]:
        """Those of runs that were trained here. A model file may be anybody's work."""
        return [one for one in self.evaluations if not self.run_of(one).opened]

    def development(self, handed_in: HandIn | None) -> Evaluation | None:
        """The latest result of the run that was handed in, or else of any run of their own."""
        among = self.own_results
        if handed_in:
            among = [one for one in self.evaluations if one.run_number == handed_in.run_number]
        return next((one for one in among if one.collection is Collection.DEVELOPMENT), None)

    @property
    def first_own_look(self) -> Evaluation | None:
        return next((one for one in reversed(self.own_results) if one.look), None)

    @cached_property
    def steps(self) -> dict[Step, bool]:
        project = self.project
        held_out = project.count(Collection.DEVELOPMENT), project.count(Collection.FINAL_TEST)
        handed_in = self.hand_in is not None
        tested = project.final_looks > 0 or (self.teachers_test and handed_in)
        return {
            Step.CLASSES: all(one.rule for one in project.classes),
            Step.RESERVE: any(held_out) or Prompt.SPLIT in self.written,
            Step.TRAINING: all(
                project.count(Collection.TRAINING, c.number) for c in project.classes
            ),
            Step.TESTS: all(held_out[:1] if self.teachers_test else held_out),
            Step.NOTES: bool(self.written),
            Step.TRAIN: bool(self.runs),
            Step.DOWNLOAD: project.downloaded and bool(self.runs),
            Step.PREDICT: self.latest(Collection.DEVELOPMENT) is not None,
            Step.READ: any(
                one.collection is Collection.DEVELOPMENT and not one.veiled
                for one in self.evaluations
            ),
            Step.RETRAIN: len(self.runs) > 1,
            Step.CHOOSE: project.chosen_run is not None or handed_in,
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


def of(db: Reader, projects: Sequence[Project]) -> list[Progress]:
    """In four queries, however many projects there are."""
    ids = [project.id for project in projects]
    runs: dict[str, dict[int, Run]] = defaultdict(dict)
    for run in db.scalars(select(Run).where(Run.project_id.in_(ids))):
        runs[run.project_id][run.number] = run
    written = defaultdict(set)
    notes = select(Note.project_id, Note.prompt).where(Note.project_id.in_(ids), Note.text != "")
    for project_id, prompt in db.execute(notes):
        written[project_id].add(prompt)
    evaluations = defaultdict(list)
    newest_first = select(Evaluation).order_by(Evaluation.number.desc())
    for one in db.scalars(newest_first.where(Evaluation.project_id.in_(ids))):
        evaluations[one.project_id].append(one)
    set_work: dict[str, tuple[Assignment, HandIn | None]] = {}
    if assigned := [project.id for project in projects if project.assignment_id]:
        own = (HandIn.assignment_id == Assignment.id) & ownership.owned_by(HandIn.learner_id)
        joined = select(Project.id, Assignment, HandIn).select_from(Project).join(Assignment)
        found = db.execute(joined.outerjoin(HandIn, own).where(Project.id.in_(assigned)))
        set_work = {project_id: (assignment, hand_in) for project_id, assignment, hand_in in found}

    return [
        Progress(p, runs[p.id], written[p.id], evaluations[p.id], *set_work.get(p.id, ()))
        for p in projects
    ]
