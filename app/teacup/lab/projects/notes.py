"""Notes, saved as they are typed."""

from sqlalchemy import select

from teacup.edits import Clash, Edit, merged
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


def save(actor: Actor, project_id: str, prompt: Prompt, edit: Edit) -> str:
    if len(_tidied(edit.text)) > MAX_NOTE:
        raise Refusal("note-too-long", most=MAX_NOTE)
    try:
        with actor.editing(project_id) as (db, project):
            note = of(db, project)[prompt]
            note.text = edit.over(note.text, _tidied)
            db.add(note)
            return note.text
    except Clash as clash:  # merged out here, where it holds up no other writer
        base = edit.seen[0][: 2 * MAX_NOTE] if edit.seen else ""
        clash.both = merged(_tidied(base), _tidied(clash.stored), _tidied(edit.text))
        raise


def _tidied(text: str) -> str:
    """Browsers change line breaks on the way, and PostgreSQL holds no NUL."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def _empty(project: Project, prompt: Prompt) -> Note:
    return Note(project_id=project.id, prompt=prompt, text="")
