"""A closer look at one result: more scores, a threshold, and one class against the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.runs import results, runs
from teacup.lab.runs.results import Filter, Listing, Result
from teacup.learn.evidence import one_class
from teacup.learn.evidence.thresholds import Sorted
from teacup.store.database import Reader
from teacup.store.tables.projects import Class
from teacup.terms import Collection

YES_FROM = 0.5


@contextmanager
def reading(actor: Actor, project_id: str, number: int) -> Iterator[tuple[Reader, Result]]:
    with actor.viewing(project_id) as (db, project):
        evaluation = results.find(db, project, number)
        if evaluation.veiled:
            raise Refusal("veiled")
        yield db, results.of(db, project, evaluation)


class MoreScores(NamedTuple):
    result: Result
    by_even_guessing: float
    by_habit: float  # guessing each class as often as it is in Training


def more_scores(actor: Actor, project_id: str, number: int) -> MoreScores:
    with reading(actor, project_id, number) as (_, result):
        _need_labels(result)
    counts = dict(zip(result.run.class_numbers, result.run.counts, strict=True))
    habits = [counts.get(one.number, 0) for one in result.classes]
    even = [int(one.number in counts) for one in result.classes]
    return MoreScores(result, *map(result.confusion.by_guessing, (even, habits)))


class WhatIf(NamedTuple):
    """What a threshold would do."""

    result: Result
    threshold: float
    sorted: Sorted
    for_a_person: Listing


def try_threshold(
    actor: Actor, project_id: str, number: int, threshold: float | None, page: int = 1
) -> WhatIf:
    with reading(actor, project_id, number) as (db, result):
        _need_development(result)
        threshold = result.threshold if threshold is None else threshold
        listing = result.listing(db, Filter(below=threshold, page=page))
        return WhatIf(result, threshold, result.sorted_by(threshold), listing)


def set_threshold(actor: Actor, project_id: str, number: int, threshold: float) -> None:
    with actor.editing(project_id) as (db, project):
        result = results.of(db, project, results.find(db, project, number))
        _need_development(result)
        result.run.threshold = threshold


class OneClass(NamedTuple):
    result: Result
    label: Class
    threshold: float
    counts: one_class.Counts
    curves: one_class.Curves | None
    reached: bool  # whether the threshold is the one for a wanted precision


def against_the_rest(
    actor: Actor, project_id: str, number: int, class_number: int, wanted: float | None
) -> OneClass:
    """For the given class if the run has it, or else for its first class that has photos here."""
    with reading(actor, project_id, number) as (_, result):
        _need_labels(result)
    numbers = result.run.class_numbers
    classes = runs.classes_of(result.project, result.run)
    first = min(classes, key=lambda one: (one.number not in result.actual, one.removed))
    column = numbers.index(class_number if class_number in numbers else first.number)
    scores, truth = (
        result.evaluation.scores[:, column],
        np.asarray(result.actual == numbers[column]),
    )
    found = None
    if wanted is not None:
        _need_development(result)
        found = one_class.threshold_for(wanted, scores, truth)
    threshold = YES_FROM if found is None else found
    return OneClass(
        result,
        classes[column],
        threshold,
        one_class.Counts.at(threshold, scores, truth),
        one_class.curves(scores, truth),
        found is not None,
    )


def _need_labels(result: Result) -> None:
    if result.scores is None:
        raise Refusal("no-labels")


def _need_development(result: Result) -> None:
    if result.evaluation.collection is not Collection.DEVELOPMENT:
        raise Refusal("threshold-needs-development")
