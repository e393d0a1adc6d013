"""The pages that look closer at one result."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import BeforeValidator, Field

from teacup.lab.insight import evidence
from teacup.web.addresses import address
from teacup.web.pages import go_to, render_in
from teacup.web.parameters import Acting, Number

router = APIRouter(prefix="/projects/{project_id}/results/{result}")

Percent = Annotated[float, Field(ge=0, le=100)]
MaybePercent = Annotated[Percent | None, BeforeValidator(lambda typed: typed or None)]


@router.get("/scores")
def more_scores(request: Request, actor: Acting, project_id: str, result: Number) -> Response:
    shown = evidence.more_scores(actor, project_id, result)
    return _render(request, "scores", shown)


@router.get("/threshold")
def try_threshold(
    request: Request,
    actor: Acting,
    project_id: str,
    result: Number,
    at: MaybePercent = None,
    page: Number = 1,
) -> Response:
    shown = evidence.try_threshold(actor, project_id, result, _share(at), page)
    return _render(request, "threshold", shown)


@router.post("/threshold")
def set_threshold(
    actor: Acting, project_id: str, result: Number, at: Annotated[Percent, Form()] = 0
) -> Response:
    evidence.set_threshold(actor, project_id, result, at / 100)
    return go_to(address(project_id, f"results/{result}/threshold"))


@router.get("/one-class")
def one_class(
    request: Request,
    actor: Acting,
    project_id: str,
    result: Number,
    label: Number = 0,
    wanted: MaybePercent = None,
) -> Response:
    shown = evidence.against_the_rest(actor, project_id, result, label, _share(wanted))
    return _render(request, "one_class", shown, wanted=wanted)


def _share(percent: float | None) -> float | None:
    return None if percent is None else percent / 100


def _render(
    request: Request,
    page: str,
    shown: evidence.MoreScores | evidence.WhatIf | evidence.OneClass,
    wanted: float | None = None,
) -> Response:
    result, template = shown.result, f"evidence/{page}.html"
    return render_in(result.project, request, template, shown=shown, result=result, wanted=wanted)
