"""The Notes tab."""

from fastapi import APIRouter, Request, Response

from teacup.lab.projects import notes
from teacup.terms import Prompt
from teacup.web.edits import Edited, answer
from teacup.web.pages import render_in
from teacup.web.parameters import Acting

router = APIRouter(prefix="/projects/{project_id}")


@router.get("/notes")
def show(request: Request, actor: Acting, project_id: str) -> Response:
    project, written = notes.read(actor, project_id)
    return render_in(project, request, "projects/notes.html", notes=written)


@router.post("/notes/{prompt}")
def save(actor: Acting, project_id: str, prompt: Prompt, edit: Edited) -> Response:
    return answer(lambda: notes.save(actor, project_id, prompt, edit))
