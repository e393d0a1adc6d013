"""The Classes & project page."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from teacup.lab.lesson import exercises
from teacup.lab.projects import classes, projects
from teacup.limits import MAX_NAME
from teacup.web.addresses import address
from teacup.web.pages import go_to, render_in
from teacup.web.parameters import Acting, Number, Text, Ticked
from teacup.wording.language import gettext

router = APIRouter(prefix="/projects/{project_id}")


@router.get("")
def first_tab(actor: Acting, project_id: str) -> Response:
    return go_to(address(projects.find(actor, project_id).id))


@router.get("/settings")
def settings(request: Request, actor: Acting, project_id: str, saved: bool = False) -> Response:
    return render_in(
        projects.find(actor, project_id), request, "projects/settings.html", saved=saved
    )


@router.post("/rename")
def rename(actor: Acting, project_id: str, name: Text = "") -> Response:
    projects.rename(actor, project_id, name)
    return _saved(project_id)


@router.post("/exercises")
def switch_exercises(
    actor: Acting, project_id: str, guess_first: Ticked = False, count_first: Ticked = False
) -> Response:
    exercises.switch(actor, project_id, guess_first=guess_first, count_first=count_first)
    return _saved(project_id)


@router.post("/copy")
def copy(actor: Acting, project_id: str) -> Response:
    name = gettext("%(name)s (copy)", name=projects.find(actor, project_id).name[: MAX_NAME - 20])
    return go_to(address(projects.copy(actor, project_id, name).id))


@router.post("/delete")
def delete(actor: Acting, project_id: str) -> Response:
    projects.put_in_bin(actor, project_id)
    return go_to(f"/?deleted={project_id}")


@router.post("/restore")
def restore(actor: Acting, project_id: str) -> Response:
    projects.restore(actor, project_id)
    return go_to("/")


@router.post("/erase")
def erase(actor: Acting, project_id: str) -> Response:
    projects.erase(actor, project_id)
    return go_to("/")


@router.post("/classes")
def add_class(actor: Acting, project_id: str, name: Text = "", rule: Text = "") -> Response:
    classes.add(actor, project_id, name, rule)
    return _saved(project_id)


@router.post("/classes/{number}")
def edit_class(
    actor: Acting,
    project_id: str,
    number: Number,
    name: Text = "",
    rule: Text = "",
    move: Annotated[Literal["up", "down"] | None, Form()] = None,
) -> Response:
    classes.edit(actor, project_id, number, name, rule)
    if move:
        classes.move(actor, project_id, number, up=move == "up")
    return _saved(project_id)


@router.post("/classes/{number}/remove")
def remove_class(actor: Acting, project_id: str, number: Number) -> Response:
    return go_to(address(project_id, change=classes.remove(actor, project_id, number).id))


def _saved(project_id: str) -> Response:
    return go_to(address(project_id, "settings", saved=True))
