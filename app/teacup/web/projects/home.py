"""The home page: projects, and the ways to start one."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from teacup.lab.classroom import assignments, rooms
from teacup.lab.imports import new_projects
from teacup.lab.jobs import queue
from teacup.lab.projects import projects
from teacup.limits import MAX_UPLOAD_BYTES
from teacup.web.addresses import address
from teacup.web.jobs import follow
from teacup.web.pages import go_to, render
from teacup.web.parameters import Acting, Text, uploaded
from teacup.wording.language import gettext
from teacup.wording.samples import words_of

router = APIRouter()


@router.get("/")
def home(request: Request, actor: Acting, deleted: str = "") -> Response:
    return render(
        request,
        "projects/home.html",
        projects=projects.listed(actor),
        jobs=queue.unfinished(actor, None),
        just_deleted=deleted,
        tasks=assignments.tasks(actor),
        classrooms=rooms.listed(actor) if actor.is_teacher else None,
    )


@router.get("/projects/new")
def new_project(request: Request) -> Response:
    return render(request, "projects/new_project.html")


@router.post("/projects")
def create(
    actor: Acting,
    class_name: Annotated[list[str], Form()],
    class_rule: Annotated[list[str], Form()],
    name: Text = "",
) -> Response:
    project = projects.create(actor, name, zip(class_name, class_rule, strict=False))
    return go_to(address(project.id))


@router.post("/projects/open", max_body_size=MAX_UPLOAD_BYTES)
def open_project(actor: Acting, file: list[UploadFile]) -> Response:
    return follow(new_projects.open_project(actor, list(map(uploaded, file)), gettext("Project")))


@router.post("/samples/{sample}")
def make_sample(actor: Acting, sample: str) -> Response:
    work = new_projects.MakeSample(sample=sample, words=words_of(sample))
    return follow(queue.submit(actor, work))
