"""Templates in, responses out."""

from hashlib import sha256
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse, StreamingResponse
from starlette.types import Receive, Scope, Send

from teacup.lab.exports.downloads import Download
from teacup.lab.lesson import frame
from teacup.store.tables.projects import Project
from teacup.web.templates import templates

_MEDIA_TYPES = {"csv": "text/csv", "zip": "application/zip"}

HAS = "Teacup-Has"  # a refresh sends the digest of what it has in this header


def render(request: Request, template: str, status: int = 200, **shown: Any) -> Response:
    """A refresh that has this page already gets no content.

    A page with a `ui.secret` is not compressed. Its length would tell somebody who can put text on
    it, such as a nickname, how much of the secret they had guessed.
    """
    actor = request.state.actor
    me = actor.account if actor else None
    page = templates.get_template(template).render(me=me, **shown)
    digest = sha256(page.encode()).hexdigest()[:32]
    if request.headers.get(HAS) == digest:
        return Response(status_code=204)
    # Neither mark can be typed by a person, whose quotation marks are escaped.
    headers = {"Content-Encoding": "identity"} if 'data-secret=""' in page else {}
    return HTMLResponse(page.replace('data-digest=""', f'data-digest="{digest}"'), status, headers)


def render_in(project: Project, request: Request, template: str, **shown: Any) -> Response:
    """A page that extends project.html."""
    around = frame.around(request.state.actor, project)
    editable = around.learner is None
    return render(request, template, project=project, frame=around, editable=editable, **shown)


def go_to(where: str) -> RedirectResponse:
    return RedirectResponse(where, 303)


class _Attachment(StreamingResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """downloads.js first asks whether the download would be refused."""
        if "Teacup-Only-Asking" in Request(scope).headers:
            await Response(status_code=204)(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


def attachment(download: Download) -> StreamingResponse:
    return _Attachment(
        download.pieces,
        media_type=_MEDIA_TYPES.get(download.name.rpartition(".")[2], "application/octet-stream"),
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(download.name, '')}"},
    )
