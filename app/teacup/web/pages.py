"""Templates in, responses out."""

from typing import Any
from urllib.parse import quote

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse, StreamingResponse

from teacup.lab.exports.downloads import Download
from teacup.lab.lesson import frame
from teacup.store.tables.projects import Project
from teacup.web.templates import templates

_MEDIA_TYPES = {"csv": "text/csv", "zip": "application/zip"}


def render(request: Request, template: str, status: int = 200, **shown: Any) -> HTMLResponse:
    actor = request.state.actor
    me = actor.account if actor else None
    return HTMLResponse(templates.get_template(template).render(me=me, **shown), status)


def render_in(project: Project, request: Request, template: str, **shown: Any) -> HTMLResponse:
    """A page that extends project.html."""
    around = frame.around(request.state.actor, project)
    editable = around.learner is None
    return render(request, template, project=project, frame=around, editable=editable, **shown)


def go_to(where: str) -> RedirectResponse:
    return RedirectResponse(where, 303)


def attachment(download: Download) -> StreamingResponse:
    return StreamingResponse(
        download.pieces,
        media_type=_MEDIA_TYPES.get(download.name.rpartition(".")[2], "application/octet-stream"),
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(download.name, '')}"},
    )
