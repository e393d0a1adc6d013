"""The Test & export tab."""

from fastapi import APIRouter, Request, Response

from app.lab import board, evaluating, exercises, jobs, results, runs
from app.web.asking import Acting, FormCollection, FormNumber, Number, Ticked
from app.web.jobs import follow
from app.web.pages import address, go_to, render_in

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
        "test.html",
        board=found,
        shown=shown,
        asked=result,
        jobs=jobs.unfinished(actor, project_id),
    )


@router.post("/runs/{run}/predict")
def predict(
    actor: Acting,
    project_id: str,
    run: Number,
    collection: FormCollection,
    look: FormNumber = 0,
) -> Response:
    work = evaluating.Predict(run=run, collection=collection, look=look)
    return follow(jobs.submit(actor, work, project_id))


@router.post("/runs/{run}/choose")
def choose(actor: Acting, project_id: str, run: Number) -> Response:
    runs.choose(actor, project_id, run)
    return go_to(address(project_id, "test", run=run))


@router.get("/runs/{run}/final-test")
def confirm_final_test(request: Request, actor: Acting, project_id: str, run: Number) -> Response:
    seal = evaluating.seal(actor, project_id, run)
    return render_in(seal.project, request, "final_test.html", seal=seal)


@router.post("/results/{result}/exercise")
def answer_exercise(
    actor: Acting, project_id: str, result: Number, right: FormNumber, is_guess: Ticked = False
) -> Response:
    exercises.answer(actor, project_id, result, right, is_guess=is_guess)
    return go_to(address(project_id, "test", result=result))
