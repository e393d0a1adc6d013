"""Changes of place, each of which can be undone."""

from collections.abc import Container, Mapping
from typing import Any

from sqlalchemy import delete, select, update

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.photos import places, tallies
from teacup.lab.photos.places import Place
from teacup.limits import MAX_CLASSES
from teacup.store.database import Writer
from teacup.store.tables.projects import Action, Change, Class, Photo, Project
from teacup.terms import Collection
from teacup.text import name_key, unused

CHANGES_KEPT = 20


def last_change(actor: Actor, project_id: str, change_id: str) -> Change | None:
    with actor.viewing(project_id) as (db, project):
        return db.get(Change, (project.id, change_id))


def undoably(
    db: Writer,
    project: Project,
    after: Mapping[int, Place],
    action: Action,
    collection: Collection | None = None,
    label: str = "",
) -> Change:
    """Put the photos there. The last three arguments say what was done, as `Change` does."""
    before = put(db, project, after)
    recent = select(Change.id).filter_by(project_id=project.id).order_by(Change.created.desc())
    old = db.scalars(recent.offset(CHANGES_KEPT)).all()
    db.execute(delete(Change).where(Change.project_id == project.id, Change.id.in_(old)))
    change = Change(project_id=project.id, before=before, after=dict(after), count=len(after))
    change.action, change.collection, change.label = action, collection, label
    db.add(change)
    return change


def put(db: Writer, project: Project, after: Mapping[int, Place]) -> dict[int, Place]:
    """Every change of place goes through here. Returns where the photos were."""
    before = places.of(db, project, after)
    if before:
        moves = [{"project_id": project.id, "number": n, **after[n]._asdict()} for n in before]
        db.execute(update(Photo), moves)
    tallies.record(project, before.items(), -1)
    tallies.record(project, ((number, after[number]) for number in before), +1)
    return before


def only_collection(after: Mapping[int, Place]) -> Collection | None:
    """Where the photos go, if that is one collection."""
    collections = {place.collection for place in after.values()}
    return collections.pop() if len(collections) == 1 else None


def bring_back(db: Writer, project: Project, removed: Class) -> None:
    """Under the name that it was removed with, unless another class has taken that."""
    if len(project.classes) >= MAX_CLASSES:
        raise Refusal("class-needs-room", name=removed.name, most=MAX_CLASSES)
    removals = select(Change.label).filter_by(project_id=project.id, removed_class=removed.number)
    own = db.scalar(removals.order_by(Change.created.desc()).limit(1)) or removed.name
    removed.name = unused(own, (one.name for one in project.classes))
    removed.removed = False
    for other in project.all_classes:
        if other.removed and name_key(other.name) == name_key(removed.name):
            other.name = unused(other.name, project.class_names.values())


def forget_names(db: Writer, project: Project, erased: Container[int]) -> None:
    """Undo keeps where photos were, but an erased photo leaves no object's name."""

    def unnamed(stored: Mapping[str, Any]) -> dict[str, Place]:
        kept = {number: Place(*place) for number, place in stored.items()}
        return {n: at._replace(group="") if int(n) in erased else at for n, at in kept.items()}

    for change in db.scalars(select(Change).filter_by(project_id=project.id)).all():
        change.before, change.after = unnamed(change.before), unnamed(change.after)
