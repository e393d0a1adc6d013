"""What the Test & export tab shows: the runs with their scores, and one result in full."""

from dataclasses import dataclass, replace

from teacup.errors import Problem
from teacup.lab.access.actor import Actor
from teacup.lab.runs import evaluations, results, runs
from teacup.lab.runs.results import Filter, Listing, Result
from teacup.store.database import Reader
from teacup.store.tables.history import Evaluation, Run
from teacup.store.tables.projects import Project
from teacup.terms import Collection


@dataclass(frozen=True)
class Board:
    project: Project
    runs: list[Run]  # newest first
    evaluations: list[Evaluation]  # newest first
    run: Run | None
    result: Result | None = None
    listing: Listing | None = None

    def latest(self, run: Run, collection: Collection) -> Evaluation | None:
        """The run's result on today's photos if it has one, else its newest."""
        own = [
            e for e in self.evaluations if (e.run_number, e.collection) == (run.number, collection)
        ]
        return min(own, key=self.is_stale, default=None)

    def development(self, run: Run) -> Evaluation | None:
        """The score to show for a run: none while an exercise holds it back."""
        latest = self.latest(run, Collection.DEVELOPMENT)
        return None if latest is None or latest.veiled else latest

    def is_stale(self, evaluation: Evaluation) -> bool:
        return results.is_stale(self.project, evaluation)

    def training_changed(self, run: Run) -> bool:
        return not run.opened and run.checksum != self.project.checksum(Collection.TRAINING)

    def why_not(self, run: Run, collection: Collection) -> Problem | None:
        return evaluations.why_not(self.project, run.number, collection)

    def run_of(self, evaluation: Evaluation) -> Run:
        return next(run for run in self.runs if run.number == evaluation.run_number)

    @property
    def looks(self) -> list[Evaluation]:
        return sorted((one for one in self.evaluations if one.look), key=lambda one: one.look)


def of(db: Reader, project: Project, run_number: int | None = None) -> Board:
    """At this run, or else the latest, with no result opened."""
    every_run = runs.newest_first(db, project)
    run = runs.given_or_latest(db, project, run_number)
    return Board(project, every_run, results.evaluations_of(db, project), run)


def read(
    actor: Actor,
    project_id: str,
    run_number: int | None = None,
    evaluation_number: int | None = None,
    shown: Filter = Filter(),  # noqa: B008
) -> Board:
    """Without numbers: the latest run, and its latest result."""
    with actor.viewing(project_id) as (db, project):
        asked = results.find(db, project, evaluation_number) if evaluation_number else None
        board = of(db, project, asked.run_number if asked else run_number)
        own = (one for one in board.evaluations if board.run and one.run_number == board.run.number)
        if (evaluation := asked or next(own, None)) is None:
            return board
        result = results.of(db, project, evaluation)
        listing = result.listing(db, Filter() if evaluation.veiled else shown)
        return replace(board, result=result, listing=listing)
