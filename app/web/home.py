"""The home page: projects, and the ways to start one."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from app.lab import jobs, opening, projects
from app.lab.classroom import assignments, rooms
from app.limits import MAX_UPLOAD_BYTES
from app.web.asking import Acting, Text, uploaded
from app.web.jobs import follow
from app.web.pages import address, go_to, render

router = APIRouter()


@router.get("/")
def home(request: Request, actor: Acting, deleted: str = "") -> Response:
    return render(
        request,
        "home.html",
        projects=projects.listed(actor),
        jobs=jobs.unfinished(actor, None),
        just_deleted=deleted,
        tasks=assignments.tasks(actor),
        classrooms=rooms.listed(actor) if actor.account and not actor.is_learner else None,
    )


@router.get("/projects/new")
def new_project(request: Request) -> Response:
    return render(request, "new_project.html")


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
    return follow(opening.open_project(actor, list(map(uploaded, file))))


@router.post("/samples/{sample}")
def make_sample(actor: Acting, sample: str) -> Response:
    return follow(opening.make_sample(actor, sample))
