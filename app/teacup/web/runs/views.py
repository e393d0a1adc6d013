"""The page where a host gets the pretrained views."""

from fastapi import APIRouter, Request, Response

from teacup.formats.networks import runtime
from teacup.lab.photos import views
from teacup.web.jobs import follow
from teacup.web.pages import render
from teacup.web.parameters import Acting, Text

router = APIRouter(prefix="/views")


@router.get("")
def offers(request: Request, actor: Acting, project: str = "") -> Response:
    shown = views.offers(actor.lab)
    lacking = None if runtime.works() else runtime.Missing().problem
    return render(
        request,
        "runs/views.html",
        offers=shown,
        may=not actor.is_learner,
        origin=project,
        lacking=lacking,
    )


@router.post("")
def download(actor: Acting, view: Text = "", project: Text = "") -> Response:
    return follow(views.download(actor, view, project or None))
