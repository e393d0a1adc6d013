"""Files that are dropped on a project, or opened as one: a preview, and then the adding."""

import json
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response, UploadFile
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Json

from teacup.errors import NotFound
from teacup.formats.sources.reading import NONE, Corrections
from teacup.lab.access.actor import Actor
from teacup.lab.imports import drops, new_projects, previews
from teacup.lab.imports.plans import Fate, Planned
from teacup.lab.jobs import queue, uploads
from teacup.lab.projects import projects
from teacup.limits import MAX_UPLOAD_BYTES
from teacup.store.tables.projects import Project
from teacup.terms import Collection
from teacup.text import checked
from teacup.web.addresses import address, preview_address
from teacup.web.jobs import follow
from teacup.web.pages import go_to, render, render_in
from teacup.web.parameters import Acting, Number, uploaded
from teacup.web.photos.corrections import Choices
from teacup.wording.language import gettext

router = APIRouter(prefix="/projects")

# One preview has two addresses. The second has no project.
DROP, OPENING = "/{project_id}/drops/{upload_id}", "/open/{upload_id}"


class Settled(BaseModel):
    read: Json[Corrections] | None = None
    collection: Collection = Collection.TRAINING
    group: str = ""
    fate: list[Fate] = []


class Asked(Settled):
    label: Number = 0  # the class that the files were dropped on
    one_class: str | None = None  # the one correction that is typed
    chosen: Json[dict[str, Fate]] | None = None  # before the last correction or confirmation
    correcting: bool = False
    again: bool = False  # what was confirmed no longer held


class Confirmation(Settled):
    name: list[str] = []
    token: str = ""


@router.post("/{project_id}/drops")
def begin(actor: Acting, project_id: str) -> Response:
    return PlainTextResponse(preview_address(project_id, drops.begin(actor, project_id)), 201)


@router.post(f"{DROP}/files", max_body_size=MAX_UPLOAD_BYTES)
def add_files(actor: Acting, upload_id: str, files: list[UploadFile]) -> Response:
    uploads.add(actor, upload_id, list(map(uploaded, files)))
    return Response(status_code=204)


@router.get(DROP)
@router.get(OPENING)
def preview(
    request: Request, actor: Acting, upload_id: str, asked: Annotated[Asked, Query()]
) -> Response:
    corrections = asked.read or NONE
    if asked.one_class is not None:
        label = checked(asked.one_class, "class-name", required=False)
        corrections = corrections.model_copy(update={"label": label})

    def show(project: Project | None) -> Response:
        found = previews.preview(
            actor,
            project,
            upload_id,
            corrections,
            asked.collection,
            asked.label,
            asked.fate,
            asked.chosen,
        )
        shown = {
            "preview": found,
            "asked": asked,
            "chosen_fates": json.dumps(found.chosen) if found.chosen else "",
            "choices": Choices(corrections, found.plan.source.reading),
            "here": preview_address(project.id if project else None, upload_id),
        }
        if project:
            return render_in(project, request, "photos/preview.html", **shown)
        return render(request, "photos/preview.html", 200, project=None, **shown)

    return _while_waiting(request, actor, show)


@router.post(DROP)
@router.post(OPENING)
def confirm(
    request: Request, actor: Acting, upload_id: str, form: Annotated[Confirmation, Form()]
) -> Response:
    settled = {
        "upload": upload_id,
        "corrections": form.read or NONE,
        "collection": form.collection,
        "fates": dict(zip(form.name, form.fate, strict=False)),
        "token": form.token,
    }

    def start(project: Project | None) -> Response:
        uploads.check_waiting(actor, upload_id)
        work: Planned
        if project:
            work = drops.AddDrop.model_validate(settled | {"group": form.group})
        else:
            work = new_projects.OpenProject.model_validate(
                settled | {"unnamed": gettext("Project")}
            )
        return follow(queue.submit(actor, work, project.id if project else None))

    return _while_waiting(request, actor, start)


@router.post(f"{DROP}/cancel")
@router.post(f"{OPENING}/cancel")
def cancel(request: Request, actor: Acting, upload_id: str) -> Response:
    def forget(project: Project | None) -> Response:
        uploads.cancel(actor, upload_id)
        return go_to(address(project.id) if project else "/")

    return _while_waiting(request, actor, forget)


def _while_waiting(
    request: Request, actor: Actor, answer: Callable[[Project | None], Response]
) -> Response:
    """Back, a second tab or a long break leads to files that are gone. That gets a page."""
    project_id = request.path_params.get("project_id")
    project = projects.find(actor, project_id) if project_id else None
    try:
        return answer(project)
    except NotFound as error:
        if error.problem.code != "no-upload":
            raise
        return render(request, "photos/preview_over.html", 404, project=project)
