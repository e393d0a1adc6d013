"""Relabelling, moving, grouping and deleting photos, and undoing any of those."""

from collections.abc import Callable, Iterable, Mapping

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from app.errors import Refusal
from app.intake.parallel import batched
from app.lab import pictures, tallies
from app.lab.actor import Actor
from app.lab.tallies import Place
from app.limits import MAX_CLASSES
from app.store.projects import Change, Photo, Project
from app.words import Collection, checked, counted

CHANGES_KEPT = 20


def valid_place(
    project: Project, collection: Collection, class_number: int | None, group: str
) -> Place:
    """Unlabelled targets have no class, and every other photo has one."""
    group = checked(group, "The object's name", required=False)
    if collection is Collection.UNLABELLED:
        return Place(collection, None, group)
    if class_number not in [one.number for one in project.classes]:
        raise Refusal(f"Photos in {collection.caption} need a class. Choose one and try again.")
    return Place(collection, class_number, group)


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
            summary += f" to {collection.caption}"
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
        return _with_live_class(project, old._replace(deleted=False))

    return _alter(actor, project_id, numbers, "Restored {}.", restored)


def undo(actor: Actor, project_id: str, change_id: str) -> None:
    with actor.editing(project_id) as (db, project):
        change = db.get(Change, (project.id, change_id))
        if change is None:
            raise Refusal("That can no longer be undone. Deleted photos are in the bin.")
        if change.removed_class:
            project.class_by_number[change.removed_class].removed = False
            if len(project.classes) > MAX_CLASSES:
                raise Refusal(f"A project has at most {MAX_CLASSES} classes. Remove another first.")
        before = {
            int(number): _with_live_class(project, Place(Collection(collection), *rest))
            for number, (collection, *rest) in change.before.items()
        }
        _put(db, project, before)
        db.delete(change)


def last_change(actor: Actor, project_id: str, change_id: str) -> Change | None:
    with actor.viewing(project_id) as (db, project):
        return db.get(Change, (project.id, change_id))


def empty_bin(actor: Actor, project_id: str) -> None:
    with actor.editing(project_id) as (db, project):
        binned = select(Photo.number).filter_by(project_id=project.id, deleted=True)
        erase(db, project, db.scalars(binned).all())
    actor.lab.database.scrub()


def erase(db: Session, project: Project, numbers: Iterable[int]) -> None:
    """Only the ID stays, for old results to show. Call `Database.scrub` after the commit."""
    gone = {
        n: old._replace(deleted=True, group="") for n, old in places(db, project, numbers).items()
    }
    _put(db, project, gone)
    for batch in batched(gone):
        these = Photo.project_id == project.id, Photo.number.in_(batch)
        digests = db.scalars(select(Photo.digest).where(*these)).all()
        db.execute(update(Photo).where(*these).values(digest=None, file=""))
        pictures.drop_unused(db, digests)


def places(db: Session, project: Project, numbers: Iterable[int]) -> dict[int, Place]:
    """Where each of these photos is. Erased ones are nowhere."""
    columns = select(Photo.number, Photo.collection, Photo.class_number, Photo.group, Photo.deleted)
    in_project = columns.where(Photo.project_id == project.id, Photo.digest.is_not(None))
    return {
        number: Place(collection, class_number, group, deleted)
        for batch in batched(numbers, 1000)
        for number, collection, class_number, group, deleted in db.execute(
            in_project.where(Photo.number.in_(batch))
        )
    }


def undoably(db: Session, project: Project, after: Mapping[int, Place], summary: str) -> Change:
    before = _put(db, project, after)
    recent = select(Change.id).filter_by(project_id=project.id).order_by(Change.created.desc())
    old = db.scalars(recent.offset(CHANGES_KEPT)).all()
    db.execute(delete(Change).where(Change.project_id == project.id, Change.id.in_(old)))
    change = Change(project_id=project.id, summary=summary, before=before)
    db.add(change)
    return change


def _put(db: Session, project: Project, after: Mapping[int, Place]) -> dict[int, Place]:
    """Every change of place goes through here. Returns where the photos were."""
    before = places(db, project, after)
    if before:
        moves = [{"project_id": project.id, "number": n, **after[n]._asdict()} for n in before]
        db.execute(update(Photo), moves)
    tallies.record(project, before.items(), -1)
    tallies.record(project, ((number, after[number]) for number in before), +1)
    return before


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


def _with_live_class(project: Project, place: Place) -> Place:
    """A photo that comes back after its class was removed becomes an unlabelled one."""
    if (
        place.class_number
        and not place.deleted
        and project.class_by_number[place.class_number].removed
    ):
        return Place(Collection.UNLABELLED, None, place.group)
    return place
