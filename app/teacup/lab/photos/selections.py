"""Relabelling, moving, grouping and deleting photos, and undoing any of those."""

from collections.abc import Callable, Iterable

from sqlalchemy.orm import Session

from teacup.errors import Refusal
from teacup.formats.names import FOLDERS
from teacup.lab.access.actor import Actor
from teacup.lab.photos.changes import undoably, with_live_class
from teacup.lab.photos.places import Place, places, valid_place
from teacup.store.tables.projects import Change, Project
from teacup.terms import Collection
from teacup.text import checked
from teacup.wording.numbers import counted


def move(
    actor: Actor,
    project_id: str,
    numbers: Iterable[int],
    collection: Collection | None,
    class_number: int | None,
) -> Change:
    """Give photos another collection, another class, or both. None keeps what each one has."""
    with actor.editing(project_id) as (db, project):
        after = {
            number: valid_place(
                project, collection or old.collection, class_number or old.class_number, old.group
            )
            for number, old in _selected(db, project, numbers).items()
        }
        summary = f"{'Moved' if collection else 'Relabelled'} {counted(len(after), 'photo')}"
        if collection:
            summary += f" to {FOLDERS[collection]}"
        if class_number and (first := next(iter(after.values())).class_number):
            summary += f" as {project.class_by_number[first].name}"
        return undoably(db, project, after, f"{summary}.")


def move_each(actor: Actor, project_id: str, wanted: Iterable[tuple[int, Place]]) -> Change:
    """Each photo to a place of its own. It keeps its group unless that place names one."""
    with actor.editing(project_id) as (db, project):
        new = dict(wanted)
        after = {
            n: valid_place(
                project, new[n].collection, new[n].class_number, new[n].group or old.group
            )
            for n, old in _selected(db, project, new).items()
        }
        return undoably(db, project, after, f"Moved {counted(len(after), 'photo')}.")


def name_group(actor: Actor, project_id: str, numbers: Iterable[int], group: str) -> Change:
    group = checked(group, "The object's name", required=False)
    summary = "Named the object in {}." if group else "Cleared the object's name from {}."
    return _alter(actor, project_id, numbers, summary, lambda _, old: old._replace(group=group))


def put_in_bin(actor: Actor, project_id: str, numbers: Iterable[int]) -> Change:
    return _alter(
        actor, project_id, numbers, "Deleted {}.", lambda _, old: old._replace(deleted=True)
    )


def restore(actor: Actor, project_id: str, numbers: Iterable[int]) -> Change:
    def restored(project: Project, old: Place) -> Place:
        return with_live_class(project, old._replace(deleted=False))

    return _alter(actor, project_id, numbers, "Restored {}.", restored)


def _alter(
    actor: Actor,
    project_id: str,
    numbers: Iterable[int],
    summary: str,
    altered: Callable[[Project, Place], Place],
) -> Change:
    with actor.editing(project_id) as (db, project):
        after = {n: altered(project, old) for n, old in _selected(db, project, numbers).items()}
        return undoably(db, project, after, summary.format(counted(len(after), "photo")))


def _selected(db: Session, project: Project, numbers: Iterable[int]) -> dict[int, Place]:
    if found := places(db, project, numbers):
        return found
    raise Refusal("No photos are selected. Tick some first.")
