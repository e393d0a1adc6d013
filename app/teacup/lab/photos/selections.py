"""What can be done to selected photos: relabel, move, group, delete and restore them."""

from collections.abc import Iterable

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.photos import places
from teacup.lab.photos.changes import bring_back, only_collection, undoably
from teacup.lab.photos.places import Place
from teacup.store.database import Reader
from teacup.store.tables.projects import Action, Change, Project
from teacup.terms import Collection
from teacup.text import checked


def move(
    actor: Actor,
    project_id: str,
    numbers: Iterable[int],
    collection: Collection | None,
    class_number: int | None,
) -> Change:
    """Give photos another collection, another class, or both. None keeps what each one has."""
    with actor.editing(project_id) as (db, project):
        after = {}
        for number, old in _selected(db, project, numbers).items():
            new = Place(collection or old.collection, class_number or old.class_number, old.group)
            after[number] = places.valid(project, new)
        labelled = any(place.class_number for place in after.values())
        label = project.class_names[class_number] if class_number and labelled else ""
        action = Action.MOVED if collection else Action.RELABELLED
        return undoably(db, project, after, action, collection, label)


def move_each(actor: Actor, project_id: str, wanted: Iterable[tuple[int, Place]]) -> Change:
    """Each photo to a place of its own. It keeps its group unless that place names one."""
    with actor.editing(project_id) as (db, project):
        new = dict(wanted)
        after = {
            n: places.valid(project, new[n]._replace(group=new[n].group or old.group))
            for n, old in _selected(db, project, new).items()
        }
        return undoably(db, project, after, Action.MOVED)


def name_group(actor: Actor, project_id: str, numbers: Iterable[int], group: str) -> Change:
    group = checked(group, "object-name", required=False)
    with actor.editing(project_id) as (db, project):
        after = {n: old._replace(group=group) for n, old in _selected(db, project, numbers).items()}
        return undoably(db, project, after, Action.NAMED_GROUP if group else Action.CLEARED_GROUP)


def put_in_bin(actor: Actor, project_id: str, numbers: Iterable[int]) -> Change:
    with actor.editing(project_id) as (db, project):
        after = {n: at._replace(deleted=True) for n, at in _selected(db, project, numbers).items()}
        return undoably(db, project, after, Action.DELETED)


def restore(actor: Actor, project_id: str, numbers: Iterable[int]) -> Change:
    """A removed class comes back with its photos."""
    with actor.editing(project_id) as (db, project):
        after = {n: at._replace(deleted=False) for n, at in _selected(db, project, numbers).items()}
        needed = {place.class_number for place in after.values()}
        returning = [one for one in project.all_classes if one.removed and one.number in needed]
        for one in returning:
            bring_back(db, project, one)
        change = undoably(db, project, after, Action.RESTORED, only_collection(after))
        change.returned = {str(one.number): one.name for one in returning}
        return change


def _selected(db: Reader, project: Project, numbers: Iterable[int]) -> dict[int, Place]:
    if found := places.of(db, project, numbers):
        return found
    raise Refusal("nothing-selected")
