"""Try it live."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from teacup.intake.files import MAX_FILE_BYTES
from teacup.lab.insight import live
from teacup.web.pages import render, render_in
from teacup.web.parameters import Acting, Number, uploaded

router = APIRouter(prefix="/projects/{project_id}/runs/{run}/live")


@router.get("")
def show(request: Request, actor: Acting, project_id: str, run: Number) -> Response:
    project, found = live.subject(actor, project_id, run)
    return render_in(project, request, "runs/live.html", run=found)


@router.post("", max_body_size=MAX_FILE_BYTES)
def answer(
    request: Request,
    actor: Acting,
    project_id: str,
    run: Number,
    file: UploadFile,
    origin: Annotated[live.Origin, Form()] = "file",
) -> Response:
    glimpse = live.answer(actor, project_id, run, uploaded(file), origin)
    if glimpse is None:
        return Response(status_code=204)
    return render(request, "parts/glimpse.html", verdict=glimpse.verdict, rest=glimpse.rest)
