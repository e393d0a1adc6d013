"""Changes of place, each of which can be undone."""

from collections.abc import Mapping

from sqlalchemy import delete, select, update

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.photos import places, tallies
from teacup.lab.photos.places import Place
from teacup.limits import MAX_CLASSES
from teacup.store.database import Writer
from teacup.store.tables.projects import Action, Change, Photo, Project
from teacup.terms import Collection

CHANGES_KEPT = 20


def undo(actor: Actor, project_id: str, change_id: str) -> None:
    with actor.editing(project_id) as (db, project):
        change = db.get(Change, (project.id, change_id))
        if change is None:
            raise Refusal("cannot-undo")
        if change.removed_class:
            project.class_by_number[change.removed_class].removed = False
            if len(project.classes) > MAX_CLASSES:
                raise Refusal("undo-needs-room", most=MAX_CLASSES)
        before = {
            int(number): with_live_class(project, Place(Collection(collection), *rest))
            for number, (collection, *rest) in change.before.items()
        }
        put(db, project, before)
        db.delete(change)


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
    change = Change(project_id=project.id, before=before, count=len(after))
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


def with_live_class(project: Project, place: Place) -> Place:
    """A photo that comes back after its class was removed becomes an unlabelled one."""
    if (
        place.class_number
        and not place.deleted
        and project.class_by_number[place.class_number].removed
    ):
        return Place(Collection.UNLABELLED, None, place.group)
    return place
