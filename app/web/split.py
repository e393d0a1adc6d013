"""The Split for me page."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from app.lab import splitting
from app.web.asking import Acting
from app.web.pages import address, go_to, render_in

router = APIRouter(prefix="/projects/{project_id}")


class Shown(splitting.Wish):
    token: int = 0


@router.get("/split")
def preview(
    request: Request, actor: Acting, project_id: str, wish: Annotated[splitting.Wish, Query()]
) -> Response:
    split = splitting.preview(actor, project_id, wish)
    return render_in(split.project, request, "split.html", split=split, wish=wish)


@router.post("/split")
def carry_out(actor: Acting, project_id: str, shown: Annotated[Shown, Form()]) -> Response:
    change = splitting.carry_out(actor, project_id, shown, shown.token)
    return go_to(address(project_id, change=change.id))
