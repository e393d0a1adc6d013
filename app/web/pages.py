"""Templates in, responses out."""

from base64 import b64encode
from datetime import datetime
from typing import Any
from urllib.parse import quote, urlencode

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse, StreamingResponse
from PIL import Image

from app import limits
from app.intake.working_copy import WorkingCopy, is_png
from app.lab import frame
from app.lab.downloads import Download
from app.learn.scores import Fraction
from app.learn.views import MAX_SIDE, view_from
from app.settings import RESOURCES
from app.store.base import now
from app.store.projects import Project
from app.web.addresses import qr_code
from app.words import VIEWS, Collection, counted, percent, photo_id, roughly

_MEDIA_TYPES = {"csv": "text/csv", "zip": "application/zip"}


def address(project_id: str, page: str = "photos", /, **query: object) -> str:
    """Of a page in a project. Parts of the query that are empty are left out."""
    asked = urlencode({name: value for name, value in query.items() if value})
    return f"/projects/{project_id}/{page}{'?' if asked else ''}{asked}"


def ago(moment: datetime) -> str:
    """Says when without knowing the reader's time zone."""
    seconds = int((now() - moment).total_seconds())
    for length, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= length:
            return f"{counted(seconds // length, unit)} ago"
    return "just now"


def left(moment: datetime) -> str:
    return counted(int((moment - now()).total_seconds()) // 60 + 1, "minute")


def embedded(picture: Image.Image | bytes) -> str:
    """An address that holds the picture itself."""
    data = picture if isinstance(picture, bytes) else WorkingCopy.of(picture).data
    return f"data:{media_type(data)};base64,{b64encode(data).decode()}"


def media_type(picture: bytes) -> str:
    return "image/png" if is_png(picture) else "image/jpeg"


templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(RESOURCES / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters |= {
    "ago": ago,
    "embedded": embedded,
    "left": left,
    "counted": counted,
    "percent": percent,
    "photo_id": photo_id,
    "roughly": roughly,
}
templates.globals |= {
    "address": address,
    "Collection": Collection,
    "Fraction": Fraction,
    "limits": limits,
    "qr_code": qr_code,
    "MAX_SIDE": MAX_SIDE,
    "view_from": view_from,
    "VIEWS": VIEWS,
}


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
