"""The Split for me page."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from teacup.lab.photos import splits
from teacup.web.addresses import address
from teacup.web.pages import go_to, render_in
from teacup.web.parameters import Acting

router = APIRouter(prefix="/projects/{project_id}")


class Shown(splits.Wish):
    token: int = 0


@router.get("/split")
def preview(
    request: Request, actor: Acting, project_id: str, wish: Annotated[splits.Wish, Query()]
) -> Response:
    split = splits.preview(actor, project_id, wish)
    return render_in(split.project, request, "photos/split.html", split=split, wish=wish)


@router.post("/split")
def carry_out(actor: Acting, project_id: str, shown: Annotated[Shown, Form()]) -> Response:
    change = splits.carry_out(actor, project_id, shown, shown.token)
    return go_to(address(project_id, change=change.id))
