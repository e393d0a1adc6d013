"""Everything that a reader needs to judge one run, for one printable page."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from sqlalchemy.exc import OperationalError

from teacup.lab.access.actor import Actor
from teacup.lab.insight import findings
from teacup.lab.photos import albums, exposure, snapshots
from teacup.lab.projects import notes
from teacup.lab.runs import board, results, runs
from teacup.lab.runs.board import Board
from teacup.lab.runs.results import Answer, Filter, Result
from teacup.learn.arrays import Labels
from teacup.learn.checks import objects
from teacup.store.database import Reader
from teacup.store.tables.history import Run
from teacup.store.tables.projects import Note, Project
from teacup.store.tables.teaching import Assignment
from teacup.terms import Collection, Met

WORST = 8


class Stock(NamedTuple):
    """One collection as the run met it, by class number."""

    collection: Collection
    photos: Counter[int]
    objects: Counter[int]  # as its result counts them, or with no result those that have a name
    unnamed: Counter[int]  # photos
    scored: bool


class Section(NamedTuple):
    result: Result
    worst: list[Answer]


class Report(NamedTuple):
    board: Board
    run: Run
    stocks: list[Stock]
    sections: list[Section]  # its first look at Final test and its Development result, if any
    thumbnails: dict[int, bytes]
    noticed: findings.Noticed
    notes: list[Note]
    teachers_test: bool
    exposed: Counter[Met]  # the Final test photos that are no longer unseen, by how

    @property
    def baseline_class(self) -> int:
        return runs.baseline_of(self.board.project, self.run)


def of(actor: Actor, project_id: str, run_number: int) -> Report:
    with suppress(OperationalError):  # a full disk must not stand in the way of a download
        findings.refreshed(actor, project_id)
    with actor.viewing(project_id) as (db, project):
        run, shown = runs.find(db, project, run_number), board.of(db, project, run_number)
        looks = [one for one in shown.looks if one.run_number == run.number]
        scored = [results.of(db, project, e) for e in [*looks[:1], shown.development(run)] if e]
        surest_mistakes = Filter(mistakes=True, surest_first=True)
        sections = [Section(one, one.listing(db, surest_mistakes, WORST).answers) for one in scored]
        stocks = _stocks(db, project, run, scored)
        noticed = findings.kept(db, [project])[project.id]
        written = [note for note in notes.of(db, project).values() if note.text]
        assignment = db.get(Assignment, project.assignment_id) if project.assignment_id else None
        teachers_test = bool(assignment and assignment.teachers_test)
        _, final_test = snapshots.snapshot(db, project, Collection.FINAL_TEST)
        seen = exposure.exactly(db, project, final_test)
    if not project.final_looks:
        with suppress(OperationalError):  # as above: the search for copies keeps what it measures
            seen = exposure.among(actor.lab, project, final_test)
    exposed = Counter(seen[digest] for digest in final_test if digest in seen)
    thumbnails = {
        one.photo.number: albums.picture(actor, project_id, one.photo.number, thumbnail=True)
        for section in sections
        for one in section.worst
        if not one.photo.erased
    }
    return Report(
        shown, run, stocks, sections, thumbnails, noticed, written, teachers_test, exposed
    )


def _stocks(db: Reader, project: Project, run: Run, scored: list[Result]) -> list[Stock]:
    """A collection that the run has not met is counted as it is today."""
    met = {one.evaluation.collection: one for one in scored}
    stocks = []
    for collection in (Collection.TRAINING, Collection.DEVELOPMENT, Collection.FINAL_TEST):
        if result := met.get(collection):
            labels, names = result.actual, result.names
            counted = labels[np.unique(result.objects, return_index=True)[1]].tolist()
        else:
            labels, names = _unscored(db, project, run, collection)
            counted = [label for label, _ in objects.named(labels, names)]
        unnamed = [label for label, name in zip(labels.tolist(), names, strict=True) if not name]
        photos = Counter(labels.tolist())
        stocks.append(Stock(collection, photos, Counter(counted), Counter(unnamed), bool(result)))
    return stocks


def _unscored(
    db: Reader, project: Project, run: Run, collection: Collection
) -> tuple[Labels, list[str]]:
    """Each photo's class number and object name."""
    if collection is Collection.TRAINING:
        return run.photos[:, 1], run.names or snapshots.names_of(db, project, run.photos)
    photos, _ = snapshots.snapshot(db, project, collection)
    return photos[:, 1], snapshots.names_of(db, project, photos)
