"""The Train tab."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from teacup.intake.files import MAX_FILE_BYTES
from teacup.lab.imports import model_files
from teacup.lab.jobs import queue
from teacup.lab.photos import views
from teacup.lab.runs import training
from teacup.limits import DEFAULT_ROUNDS
from teacup.text import tidy
from teacup.web.addresses import address
from teacup.web.jobs import follow
from teacup.web.pages import go_to, render_in
from teacup.web.parameters import Acting, Number, Text, uploaded
from teacup.wording.language import gettext

router = APIRouter(prefix="/projects/{project_id}")


@router.get("/train")
def show(request: Request, actor: Acting, project_id: str, run: Number = 0) -> Response:
    plan = training.plan(actor, project_id, run)
    running = queue.unfinished(actor, project_id)
    offers = views.offers(actor.lab)
    name = _default_name(plan)
    return render_in(
        plan.project,
        request,
        "runs/train.html",
        plan=plan,
        default_name=name,
        jobs=running,
        asked=run,
        offers=offers,
    )


@router.post("/train")
def train(
    actor: Acting,
    project_id: str,
    name: Text = "",
    hypothesis: Text = "",
    rounds: Annotated[int, Form()] = DEFAULT_ROUNDS,
    view: Text = "pixels",
    size: Annotated[int | None, Form()] = None,
    colour: Annotated[training.Colour, Form()] = "auto",
) -> Response:
    name = tidy(name) or _default_name(training.plan(actor, project_id, None))
    work = training.Train(
        name=name, hypothesis=hypothesis, rounds=rounds, view=view, size=size, colour=colour
    )
    return follow(training.start(actor, project_id, work))


@router.post("/view", status_code=204)
def choose_view(actor: Acting, project_id: str, view: Text = "") -> None:
    views.choose(actor, project_id, view)


@router.post("/models", max_body_size=MAX_FILE_BYTES)
def open_model(actor: Acting, project_id: str, file: UploadFile) -> Response:
    run = model_files.open_model(actor, project_id, uploaded(file))
    return go_to(address(project_id, "test", run=run.number))


def _default_name(plan: training.Plan) -> str:
    return gettext("Run %(number)s", number=str(plan.next_number))
