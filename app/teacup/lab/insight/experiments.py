"""The log of runs, and two of them side by side."""

from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.jobs.work import Outcome, Task, Work
from teacup.lab.runs import board, results
from teacup.lab.runs.board import Board
from teacup.lab.runs.evaluations import Predict
from teacup.lab.runs.results import Answer, Result
from teacup.learn.evidence import luck
from teacup.learn.scores import Fraction
from teacup.store.database import Reader
from teacup.store.tables.history import Evaluation, Run
from teacup.terms import Collection
from teacup.text import name_key

PHOTOS_SHOWN = 60  # of those that were fixed, and of those that broke


class Difference(NamedTuple):
    """Between a run and the one before it."""

    before: Run
    things: list[str]  # of "photos", "names", "classes", "view" and "rounds"
    added: int
    removed: int
    relabelled: int


@dataclass(frozen=True)
class Line:
    run: Run
    version: int | None  # counts the different Training collections; None for an opened model
    difference: Difference | None
    result: Result | None  # on Development

    @property
    def evaluation(self) -> Evaluation | None:
        return self.result.evaluation if self.result else None

    @property
    def score(self) -> Fraction | None:
        return Fraction(self.evaluation.right, self.evaluation.total) if self.evaluation else None

    @property
    def interval(self) -> luck.Interval | None:
        return self.result.interval if self.result else None


@dataclass(frozen=True)
class Log:
    board: Board
    lines: list[Line]  # oldest first
    plateaus: set[int]  # the runs that end three in a row whose differences could be luck


def log(actor: Actor, project_id: str) -> Log:
    with actor.viewing(project_id) as (db, project):
        shown = board.of(db, project)
        runs = shown.runs[::-1]
        trained = [run for run in runs if not run.opened]
        versions = list(dict.fromkeys(run.checksum for run in trained))
        differences = {run.number: _difference(before, run) for before, run in pairwise(trained)}
        lines = [
            Line(
                run,
                None if run.opened else versions.index(run.checksum) + 1,
                differences.get(run.number),
                results.of(db, project, e) if (e := shown.development(run)) else None,
            )
            for run in runs
        ]
    scored = [line.result for line in lines]
    threes = zip(scored, scored[1:], scored[2:], strict=False)
    return Log(
        shown, lines, {c.run.number for a, b, c in threes if a and b and c and _level(a, b, c)}
    )


def _level(*scored: Result) -> bool:
    return all(
        one.evaluation.checksum == other.evaluation.checksum and one.duel_with(other).could_be_luck
        for one, other in combinations(scored, 2)
    )


def _difference(before: Run, run: Run) -> Difference:
    counts = [0, 0, 0]
    if before.checksum != run.checksum:
        # A class that comes or goes brings its photos with it. That is one change, not two.
        common = list(set(before.class_numbers) & set(run.class_numbers))
        old, new = (one.photos[np.isin(one.photos[:, 1], common)] for one in (before, run))
        both, in_old, in_new = np.intersect1d(old[:, 0], new[:, 0], return_indices=True)
        relabelled = int((old[in_old, 1] != new[in_new, 1]).sum())
        counts = [len(new) - len(both), len(old) - len(both), relabelled]
    changed = {
        "photos": any(counts),
        "names": _renamed(before, run),
        "classes": set(before.class_numbers) != set(run.class_numbers),
        "view": before.view != run.view,
        "rounds": before.rounds != run.rounds,
    }
    return Difference(before, [thing for thing, differs in changed.items() if differs], *counts)


def _renamed(before: Run, run: Run) -> bool:
    """Whether a photo that both trained on had another object name."""
    old, new = before.named, run.named
    both = np.intersect1d(before.photos[:, 0], run.photos[:, 0]).tolist()
    pairs = {(old.get(number, ""), new.get(number, "")) for number in both}
    return any(name_key(one) != name_key(other) for one, other in pairs)


class PredictedBoth(Outcome):
    first: int
    second: int


class PredictBoth(Work, frozen=True):
    gives = PredictedBoth

    first: int
    second: int

    def do(self, task: Task) -> None:
        if self.first == self.second:
            raise Refusal("same-run-twice")
        runs = self.first, self.second
        saves = [Predict(run=run, collection=Collection.DEVELOPMENT).answer(task) for run in runs]
        with task.finishing() as db:
            for save in saves:
                save(db)
            task.outcome = PredictedBoth(first=self.first, second=self.second)


class Match(NamedTuple):
    """Two runs' answers for the same Development photos."""

    first: Result
    second: Result
    duel: luck.Duel  # won by the second
    fixed: list[tuple[Answer, Answer]]
    broke: list[tuple[Answer, Answer]]


class SideBySide(NamedTuple):
    board: Board
    chosen: list[Run]  # the two, or none where there are not two to choose
    match: Match | None  # None until both have predicted the same photos


def side_by_side(actor: Actor, project_id: str, first: int, second: int) -> SideBySide:
    """Without numbers: the last two runs."""
    with actor.viewing(project_id) as (db, project):
        shown = board.of(db, project)
        if len(shown.runs) < 2:
            return SideBySide(shown, [], None)
        by_number = {run.number: run for run in shown.runs}
        chosen = [by_number.get(first, shown.runs[1]), by_number.get(second, shown.runs[0])]
        one, other = map(shown.development, chosen)
        if one is None or other is None or one.checksum != other.checksum:
            return SideBySide(shown, chosen, None)
        both = results.of(db, project, one), results.of(db, project, other)
        return SideBySide(shown, chosen, _match(db, *both))


def _match(db: Reader, first: Result, second: Result) -> Match:
    fixed = np.flatnonzero(second.right & ~first.right)
    broke = np.flatnonzero(first.right & ~second.right)
    pairs = (
        list(zip(first.answers(db, rows), second.answers(db, rows), strict=True))
        for rows in (fixed[:PHOTOS_SHOWN], broke[:PHOTOS_SHOWN])
    )
    return Match(first, second, second.duel_with(first), *pairs)
