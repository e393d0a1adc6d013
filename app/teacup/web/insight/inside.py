"""The pages that show what the model sees."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from teacup.lab.insight import inside
from teacup.web.pages import render_in
from teacup.web.parameters import Acting, Number

router = APIRouter(prefix="/projects/{project_id}")


@router.get("/inside")
def overall(request: Request, actor: Acting, project_id: str, run: Number = 0) -> Response:
    shown = inside.overall(actor, project_id, run)
    return render_in(shown.project, request, "inside/overall.html", shown=shown)


@router.get("/inside/{number}")
def one_photo(
    request: Request,
    actor: Acting,
    project_id: str,
    number: Number,
    channel: Annotated[int, Field(ge=0, le=2)] = 0,
) -> Response:
    seen = inside.one_photo(actor, project_id, number)
    return render_in(seen.project, request, "inside/photo.html", seen=seen, channel=channel)


@router.get("/results/{result}/photos/{number}")
def one_answer(
    request: Request, actor: Acting, project_id: str, result: Number, number: Number
) -> Response:
    shown = inside.one_answer(actor, project_id, result, number)
    return render_in(shown.result.project, request, "inside/answer.html", shown=shown)
