"""The Test & export tab."""

from fastapi import APIRouter, Request, Response

from teacup.lab.jobs import queue
from teacup.lab.lesson import exercises
from teacup.lab.runs import board, evaluations, results, runs
from teacup.web.addresses import address
from teacup.web.jobs import follow
from teacup.web.pages import go_to, render_in
from teacup.web.parameters import Acting, FormCollection, FormNumber, Number, Ticked

router = APIRouter(prefix="/projects/{project_id}")


@router.get("/test")
def show(
    request: Request,
    actor: Acting,
    project_id: str,
    run: Number = 0,
    result: Number = 0,
    mistakes: bool = False,
    actual: Number = 0,
    predicted: Number = 0,
    page: Number = 0,
    unfamiliar: bool = False,
) -> Response:
    shown = results.Filter(mistakes, actual, predicted, page, unfamiliar)
    found = board.read(actor, project_id, run, result, shown)
    return render_in(
        found.project,
        request,
        "runs/test.html",
        board=found,
        shown=shown,
        asked=result,
        jobs=queue.unfinished(actor, project_id),
    )


@router.post("/runs/{run}/predict")
def predict(
    actor: Acting,
    project_id: str,
    run: Number,
    collection: FormCollection,
    look: FormNumber = 0,
) -> Response:
    work = evaluations.Predict(run=run, collection=collection, look=look)
    return follow(queue.submit(actor, work, project_id))


@router.post("/runs/{run}/choose")
def choose(actor: Acting, project_id: str, run: Number) -> Response:
    runs.choose(actor, project_id, run)
    return go_to(address(project_id, "test", run=run))


@router.get("/runs/{run}/final-test")
def confirm_final_test(request: Request, actor: Acting, project_id: str, run: Number) -> Response:
    seal = evaluations.seal(actor, project_id, run)
    return render_in(seal.project, request, "runs/final_test.html", seal=seal)


@router.post("/results/{result}/exercise")
def answer_exercise(
    actor: Acting, project_id: str, result: Number, right: FormNumber, is_guess: Ticked = False
) -> Response:
    exercises.answer(actor, project_id, result, right, is_guess=is_guess)
    return go_to(address(project_id, "test", result=result))
