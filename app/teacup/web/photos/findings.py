"""What the checks noticed. A page asks for it once it has loaded, so that it never waits."""

from fastapi import APIRouter, Request, Response

from teacup.lab.insight import findings
from teacup.web.addresses import address
from teacup.web.pages import go_to, render
from teacup.web.parameters import Acting, Text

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


@router.post("")
def remedy(actor: Acting, project_id: str, check: Text = "", state: Text = "") -> Response:
    return go_to(address(project_id, change=findings.remedy(actor, project_id, check, state).id))
