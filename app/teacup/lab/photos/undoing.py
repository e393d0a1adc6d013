"""Undo: putting back what a change changed, wherever that has not been changed since."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.photos import changes, places
from teacup.lab.photos.places import Place
from teacup.store.database import Writer
from teacup.store.tables.projects import Change, Project
from teacup.terms import Collection


class Undone(NamedTuple):
    """What came of it. The first three count photos."""

    put_back: int
    changed_since: int
    erased: int
    class_back: str  # the name under which a removed class returned
    classes_gone: list[str]  # those that had returned with restored photos


def undo(actor: Actor, project_id: str, change_id: str) -> Undone:
    with actor.editing(project_id) as (db, project):
        change = db.get(Change, (project.id, change_id))
        if change is None:
            raise Refusal("cannot-undo")
        if change.undone:
            raise Refusal("already-undone")
        class_back = _undo_removal(db, project, change)
        before, after = _places(change.before), _places(change.after)
        changed = [number for number in before if before[number] != after[number]]
        left = places.of(db, project, before)
        today = {number: left[number] for number in changed if number in left}
        erased = len(before) - len(left)
        back = {
            number: place
            for number, now in today.items()
            if (place := _put_back(project, before[number], after[number], now))
        }
        if erased and not today:
            raise Refusal("undo-erased")
        if changed and not back and not class_back:
            raise Refusal("undo-overtaken")
        changes.put(db, project, back)
        undone = Undone(
            put_back=len(back),
            changed_since=len(today) - len(back),
            erased=erased,
            class_back=class_back,
            classes_gone=_undo_returns(project, change),
        )
        change.undone = undone._asdict()
        return undone


def _put_back(project: Project, before: Place, after: Place, now: Place) -> Place | None:
    """The photo's place without the change, or None if a later one stands in the way."""
    changed = [field for field in Place._fields if getattr(before, field) != getattr(after, field)]
    if any(getattr(now, field) != getattr(after, field) for field in changed):
        return None
    place = now._replace(**{field: getattr(before, field) for field in changed})
    if place.class_number is None:
        return place if place.collection is Collection.UNLABELLED else None
    class_is_gone = project.class_by_number[place.class_number].removed and not place.deleted
    return None if class_is_gone or place.collection is Collection.UNLABELLED else place


def _undo_removal(db: Writer, project: Project, change: Change) -> str:
    removed = project.class_by_number.get(change.removed_class or 0)
    if removed is None or not removed.removed:
        return ""
    changes.bring_back(db, project, removed)
    return removed.name


def _undo_returns(project: Project, change: Change) -> list[str]:
    """A class that came back with its photos leaves with them, unless it has been put to use."""
    gone = []
    for one in project.classes:
        as_it_came = change.returned.get(str(one.number)) == one.name
        if as_it_came and not project.count(class_number=one.number) and len(project.classes) > 2:
            one.removed = True
            gone.append(one.name)
    return gone


def _places(stored: Mapping[str, Any]) -> dict[int, Place]:
    return {int(n): Place(Collection(where), *rest) for n, (where, *rest) in stored.items()}
