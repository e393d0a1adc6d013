"""A dropped folder, archive or table: its files arrive, then a preview, then the adding."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

from teacup.formats.sources.folders import FolderSource, TopFolders
from teacup.lab.imports import drops, previews
from teacup.lab.jobs import uploads
from teacup.limits import MAX_UPLOAD_BYTES
from teacup.terms import Collection
from teacup.web.addresses import address
from teacup.web.jobs import follow
from teacup.web.pages import go_to, render_in
from teacup.web.parameters import Acting, Number, uploaded

router = APIRouter(prefix="/projects/{project_id}/drops")


class Confirmation(BaseModel):
    top: TopFolders | None = None
    collection: Collection = Collection.TRAINING
    group: str = ""
    name: list[str] = []
    fate: list[previews.Fate] = []


@router.post("")
def begin(actor: Acting, project_id: str) -> Response:
    upload_id = drops.begin(actor, project_id)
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
    shown = previews.preview(actor, project_id, upload_id, top, label)
    folders = shown.source if isinstance(shown.source, FolderSource) else None
    asked = {"collection": collection, "label": label, "group": group}
    here = f"drops/{upload_id}"
    return render_in(
        shown.project,
        request,
        "photos/drop.html",
        preview=shown,
        folders=folders,
        asked=asked,
        here=here,
    )


@router.post("/{upload_id}")
def confirm(
    actor: Acting, project_id: str, upload_id: str, form: Annotated[Confirmation, Form()]
) -> Response:
    work = drops.AddDrop(
        upload=upload_id,
        top=form.top,
        collection=form.collection,
        group=form.group,
        fates=dict(zip(form.name, form.fate, strict=False)),
    )
    return follow(drops.confirm(actor, project_id, work))


@router.post("/{upload_id}/cancel")
def cancel(actor: Acting, project_id: str, upload_id: str) -> Response:
    uploads.cancel(actor, upload_id)
    return go_to(address(project_id))
