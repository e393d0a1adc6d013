"""A dropped folder, archive or table: its files arrive, then a preview, then the adding."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

from app.formats.folders import FolderSource, TopFolders
from app.lab import dropping, uploads
from app.limits import MAX_UPLOAD_BYTES
from app.web.asking import Acting, Number, uploaded
from app.web.jobs import follow
from app.web.pages import address, go_to, render_in
from app.words import Collection

router = APIRouter(prefix="/projects/{project_id}/drops")


class Confirmation(BaseModel):
    top: TopFolders | None = None
    collection: Collection = Collection.TRAINING
    group: str = ""
    name: list[str] = []
    fate: list[dropping.Fate] = []


@router.post("")
def begin(actor: Acting, project_id: str) -> Response:
    upload_id = dropping.begin(actor, project_id)
    return PlainTextResponse(address(project_id, f"drops/{upload_id}"), 201)


@router.post("/{upload_id}/files", max_body_size=MAX_UPLOAD_BYTES)
def add_files(actor: Acting, upload_id: str, files: list[UploadFile]) -> Response:
    uploads.add(actor, upload_id, list(map(uploaded, files)))
    return Response(status_code=204)


@router.get("/{upload_id}")
def preview(
    request: Request,
    actor: Acting,
    project_id: str,
    upload_id: str,
    top: TopFolders | None = None,
    collection: Collection = Collection.TRAINING,
    label: Number = 0,
    group: str = "",
) -> Response:
    shown = dropping.preview(actor, project_id, upload_id, top, label)
    folders = shown.source if isinstance(shown.source, FolderSource) else None
    asked = {"collection": collection, "label": label, "group": group}
    here = f"drops/{upload_id}"
    return render_in(
        shown.project, request, "drop.html", preview=shown, folders=folders, asked=asked, here=here
    )


@router.post("/{upload_id}")
def confirm(
    actor: Acting, project_id: str, upload_id: str, form: Annotated[Confirmation, Form()]
) -> Response:
    work = dropping.AddDrop(
        upload=upload_id,
        top=form.top,
        collection=form.collection,
        group=form.group,
        fates=dict(zip(form.name, form.fate, strict=False)),
    )
    return follow(dropping.confirm(actor, project_id, work))


@router.post("/{upload_id}/cancel")
def cancel(actor: Acting, project_id: str, upload_id: str) -> Response:
    uploads.cancel(actor, upload_id)
    return go_to(address(project_id))
