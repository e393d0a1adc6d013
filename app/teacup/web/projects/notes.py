"""The Notes tab."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from teacup.lab.projects import notes
from teacup.store.tables.base import new_id
from teacup.terms import Prompt
from teacup.web.pages import render_in
from teacup.web.parameters import Acting, FormNumber, Text

router = APIRouter(prefix="/projects/{project_id}")


@router.get("/notes")
def show(request: Request, actor: Acting, project_id: str) -> Response:
    project, written = notes.read(actor, project_id)
    return render_in(project, request, "projects/notes.html", notes=written, writer=new_id())


@router.post("/notes/{prompt}")
def save(
    actor: Acting,
    project_id: str,
    prompt: Prompt,
    version: FormNumber,
    writer: Text,
    text: Text = "",
) -> Response:
    note, clashed = notes.save(actor, project_id, prompt, text, version, writer)
    return JSONResponse({"version": note.version, "merged": note.text if clashed else None})
