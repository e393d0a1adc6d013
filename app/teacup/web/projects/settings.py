"""The Classes & project page."""

from fastapi import APIRouter, Request, Response

from teacup.lab.lesson import exercises
from teacup.lab.projects import classes, projects
from teacup.limits import MAX_NAME
from teacup.web.addresses import address
from teacup.web.edits import Edited, answer
from teacup.web.pages import go_to, render_in
from teacup.web.parameters import Acting, Number, Text, Ticked
from teacup.wording.language import gettext

router = APIRouter(prefix="/projects/{project_id}")


@router.get("")
def first_tab(actor: Acting, project_id: str) -> Response:
    return go_to(address(projects.find(actor, project_id).id))


@router.get("/settings")
def settings(request: Request, actor: Acting, project_id: str) -> Response:
    return render_in(projects.find(actor, project_id), request, "projects/settings.html")


@router.post("/rename")
def rename(actor: Acting, project_id: str, edit: Edited) -> Response:
    return answer(lambda: projects.rename(actor, project_id, edit))


@router.post("/exercises/{exercise}")
def switch_exercise(
    actor: Acting, project_id: str, exercise: exercises.Exercise, edit: Edited
) -> Response:
    """Any text is a tick. Of two values, neither can be lost unseen, so there is no clash."""
    exercises.switch(actor, project_id, exercise, on=bool(edit.text))
    return answer(lambda: edit.text)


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
    return go_to(address(project_id, "settings"))


@router.post("/classes/{number}/name")
def rename_class(actor: Acting, project_id: str, number: Number, edit: Edited) -> Response:
    return answer(lambda: classes.rename(actor, project_id, number, edit))


@router.post("/classes/{number}/rule")
def set_rule(actor: Acting, project_id: str, number: Number, edit: Edited) -> Response:
    return answer(lambda: classes.set_rule(actor, project_id, number, edit))


@router.post("/classes/{number}/move")
def move_class(actor: Acting, project_id: str, number: Number, up: Ticked = False) -> Response:
    classes.move(actor, project_id, number, up=up)
    return go_to(address(project_id, "settings"))


@router.post("/classes/{number}/remove")
def remove_class(actor: Acting, project_id: str, number: Number) -> Response:
    return go_to(address(project_id, change=classes.remove(actor, project_id, number).id))
