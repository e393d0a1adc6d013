"""A classroom's own pages: the live overview, the projector page, and its settings."""

from fastapi import APIRouter, Request, Response

from teacup.lab.classroom import gradebook, overview, rooms
from teacup.web import addresses
from teacup.web.edits import Edited, answer
from teacup.web.pages import attachment, go_to, render
from teacup.web.parameters import Acting, Text, Ticked

router = APIRouter(prefix="/classrooms")


@router.post("")
def create(actor: Acting, name: Text = "") -> Response:
    return go_to(f"/classrooms/{rooms.create(actor, name).id}")


@router.get("/{classroom_id}")
def show(request: Request, actor: Acting, classroom_id: str, assignment: str = "") -> Response:
    shown = overview.of(actor, classroom_id, assignment)
    return render(request, "classroom/overview.html", classroom=shown.classroom, overview=shown)


@router.get("/{classroom_id}/projector")
def projector(request: Request, actor: Acting, classroom_id: str) -> Response:
    classroom, joined = rooms.with_learners(actor, classroom_id)
    where = addresses.for_others(request)
    return render(
        request, "classroom/projector.html", classroom=classroom, joined=len(joined), where=where
    )


@router.post("/{classroom_id}/rename")
def rename(actor: Acting, classroom_id: str, edit: Edited) -> Response:
    return answer(lambda: rooms.rename(actor, classroom_id, edit))


@router.post("/{classroom_id}/joining")
def set_joinable(actor: Acting, classroom_id: str, joinable: Ticked = False) -> Response:
    rooms.set_joinable(actor, classroom_id, joinable=joinable)
    return go_to(f"/classrooms/{classroom_id}/learners")


@router.post("/{classroom_id}/code")
def replace_code(actor: Acting, classroom_id: str) -> Response:
    rooms.replace_code(actor, classroom_id)
    return go_to(f"/classrooms/{classroom_id}/learners")


@router.post("/{classroom_id}/erase")
def erase(actor: Acting, classroom_id: str, name: Text = "") -> Response:
    rooms.erase(actor, classroom_id, name)
    return go_to("/")


@router.get("/{classroom_id}/gradebook.csv")
def download_gradebook(actor: Acting, classroom_id: str) -> Response:
    return attachment(gradebook.gradebook(actor, classroom_id))


@router.get("/{classroom_id}/download")
def download_everything(actor: Acting, classroom_id: str) -> Response:
    return attachment(gradebook.everything(actor, classroom_id))
