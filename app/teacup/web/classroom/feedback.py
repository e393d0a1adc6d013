"""A teacher's comments on a project, and their erasing of a photo."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from teacup.lab.classroom import feedback
from teacup.web.addresses import address
from teacup.web.pages import go_to
from teacup.web.parameters import Acting, Number, Text

router = APIRouter(prefix="/projects/{project_id}")


@router.post("/comments")
def comment(actor: Acting, project_id: str, text: Text = "") -> Response:
    feedback.comment(actor, project_id, text)
    return go_to(address(project_id, "notes"))


@router.post("/comments/read")
def mark_read(
    actor: Acting, project_id: str, shown: Annotated[list[str], Form(default_factory=list)]
) -> Response:
    feedback.mark_read(actor, project_id, shown)
    return Response(status_code=204)


@router.post("/photos/{number}/erase")
def erase_photo(actor: Acting, project_id: str, number: Number) -> Response:
    feedback.erase_photo(actor, project_id, number)
    return go_to(address(project_id))
