"""What the checks noticed. A page asks for it once it has loaded, so that it never waits."""

from fastapi import APIRouter, Request, Response

from teacup.lab.insight import findings, remedies
from teacup.lab.photos.albums import Page
from teacup.web.addresses import address
from teacup.web.pages import go_to, render, render_in
from teacup.web.parameters import Acting, Number, Text

router = APIRouter(prefix="/projects/{project_id}/findings")


@router.get("")
def noticed(request: Request, actor: Acting, project_id: str, unfair: bool = False) -> Response:
    project, found = findings.refreshed_in_turn(actor, project_id)
    return render(
        request,
        "parts/findings.html",
        project=project,
        noticed=found,
        only_unfair=unfair,
        editable=actor.may_change(project),
        wait=2,
    )


@router.get("/{check}")
def preview(
    request: Request, actor: Acting, project_id: str, check: str, page: Number = 1
) -> Response:
    remedy = remedies.preview(actor, project_id, check)
    shown = Page(page, max(len(remedy.after), len(remedy.staying)))
    return render_in(
        remedy.project, request, "photos/remedy.html", remedy=remedy, check=check, page=shown
    )


@router.post("")
def carry_out(actor: Acting, project_id: str, check: Text = "", state: Text = "") -> Response:
    return go_to(address(project_id, change=remedies.carry_out(actor, project_id, check, state).id))
