"""Two exercises that hold a Development score back: guess it first, and work it out."""

from typing import Literal

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.runs import results

Exercise = Literal["guess_first", "count_first"]


def switch(actor: Actor, project_id: str, exercise: Exercise, *, on: bool) -> None:
    with actor.editing(project_id) as (_, project):
        if project.assignment_id:
            raise Refusal("teacher-chooses-exercises")
        setattr(project, exercise, on)


def answer(actor: Actor, project_id: str, number: int, right: int, *, is_guess: bool) -> None:
    """The first answer stands, so that a second click changes nothing."""
    with actor.editing(project_id) as (db, project):
        evaluation = results.find(db, project, number)
        if not 0 <= right <= evaluation.total:
            raise Refusal("guess-out-of-range", most=evaluation.total)
        if is_guess and evaluation.to_guess:
            evaluation.guessed, evaluation.to_guess = right, False
        elif not is_guess and evaluation.to_count:
            evaluation.counted, evaluation.to_count = right, False
