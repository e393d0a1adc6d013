"""Notes, saved as they are typed."""

from sqlalchemy import select

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.limits import MAX_NOTE
from teacup.store.database import Reader
from teacup.store.tables.projects import Note, Project
from teacup.terms import Prompt


def of(db: Reader, project: Project) -> dict[Prompt, Note]:
    saved = {
        note.prompt: note for note in db.scalars(select(Note).filter_by(project_id=project.id))
    }
    return {prompt: saved.get(prompt) or _empty(project, prompt) for prompt in Prompt}


def read(actor: Actor, project_id: str) -> tuple[Project, dict[Prompt, Note]]:
    with actor.viewing(project_id) as (db, project):
        return project, of(db, project)


def save(
    actor: Actor, project_id: str, prompt: Prompt, text: str, version: int, writer: str
) -> tuple[Note, bool]:
    """`writer` is the open page, and `version` the last that it saw.

    If another page has written since, both texts are kept, and the second value is True.
    """
    text = text.replace("\r\n", "\n").replace("\0", "")
    with actor.editing(project_id) as (db, project):
        note = of(db, project)[prompt]
        unseen = note.version != version and note.writer != writer
        clashed = unseen and note.text not in ("", text)
        if clashed:
            text, writer = f"{note.text}\n\n{text}", ""
        if len(text) > MAX_NOTE:
            raise Refusal("note-too-long", most=MAX_NOTE)
        note.text, note.writer = text, writer
        note.version += 1
        db.add(note)
        return note, clashed


def _empty(project: Project, prompt: Prompt) -> Note:
    return Note(project_id=project.id, prompt=prompt, text="", version=0, writer="")
