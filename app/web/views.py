"""The page where a host gets the pretrained views."""

from fastapi import APIRouter, Request, Response

from app.lab import views
from app.web.asking import Acting, Text
from app.web.jobs import follow
from app.web.pages import render

router = APIRouter(prefix="/views")


@router.get("")
def offers(request: Request, actor: Acting, project: str = "") -> Response:
    shown = views.offers(actor.lab)
    return render(request, "views.html", offers=shown, may=not actor.is_learner, origin=project)


@router.post("")
def download(actor: Acting, view: Text = "", project: Text = "") -> Response:
    return follow(views.download(actor, view, project or None))
