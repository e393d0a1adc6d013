"""A project's classes: add, rename, reorder, remove."""

from sqlalchemy import select

from teacup.edits import Edit
from teacup.errors import NotFound, Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.photos import changes, places
from teacup.limits import MAX_CLASSES, MAX_SENTENCE
from teacup.store.tables.projects import Action, Change, Class, Photo, Project
from teacup.text import checked, name_key, unused


def named(project: Project, name: str) -> Class | None:
    return next((one for one in project.all_classes if name_key(one.name) == name_key(name)), None)


def include(project: Project, name: str, rule: str = "") -> Class:
    """The class of this name: the one that is there, a removed one brought back, or a new one."""
    name, rule = _checked_name(name), _checked_rule(rule)
    found = named(project, name)
    if found and not found.removed:
        return found
    if len(project.classes) >= MAX_CLASSES:
        raise Refusal("one-class-too-many", name=name, most=MAX_CLASSES)
    if found is None:
        number = max(project.class_by_number, default=0) + 1
        found = Class(number=number, position=len(project.all_classes), rule="")
        project.all_classes.append(found)
    found.name, found.rule, found.removed = name, rule or found.rule, False
    return found


def append(project: Project, name: str, rule: str) -> None:
    _refuse_twin(named(project, name))
    include(project, name, rule)


def add(actor: Actor, project_id: str, name: str, rule: str) -> None:
    with actor.editing(project_id) as (_, project):
        append(project, name, rule)


def rename(actor: Actor, project_id: str, number: int, edit: Edit) -> str:
    with actor.editing(project_id) as (_, project):
        renamed = _live(project, number)
        name = _checked_name(edit.over(renamed.name))
        twin = named(project, name)
        if twin and twin is not renamed:
            _refuse_twin(twin)
            twin.name = unused(twin.name, project.class_names.values())  # a removed one gives way
        renamed.name = name
        return name


def set_rule(actor: Actor, project_id: str, number: int, edit: Edit) -> str:
    with actor.editing(project_id) as (_, project):
        edited = _live(project, number)
        edited.rule = _checked_rule(edit.over(edited.rule))
        return edited.rule


def move(actor: Actor, project_id: str, number: int, *, up: bool) -> None:
    with actor.editing(project_id) as (_, project):
        moved = _live(project, number)
        place = project.classes.index(moved) + (-1 if up else 1)
        if 0 <= place < len(project.classes):
            other = project.classes[place]
            moved.position, other.position = other.position, moved.position


def remove(actor: Actor, project_id: str, number: int) -> Change:
    """Its photos go to the bin."""
    with actor.editing(project_id) as (db, project):
        removed = _live(project, number)
        if len(project.classes) <= 2:
            raise Refusal("last-two-classes")
        removed.removed = True
        photos = select(Photo.number).filter_by(
            project_id=project.id, class_number=number, deleted=False
        )
        before = places.of(db, project, db.scalars(photos).all())
        binned = {photo: place._replace(deleted=True) for photo, place in before.items()}
        change = changes.undoably(db, project, binned, Action.REMOVED_CLASS, label=removed.name)
        change.removed_class = number
        return change


def _live(project: Project, number: int) -> Class:
    found = project.class_by_number.get(number)
    if found is None or found.removed:
        raise NotFound("no-class")
    return found


def _checked_name(name: str) -> str:
    return checked(name, "class-name")


def _checked_rule(rule: str) -> str:
    return checked(rule, "class-rule", limit=MAX_SENTENCE, required=False)


def _refuse_twin(twin: Class | None) -> None:
    if twin and not twin.removed:
        raise Refusal("class-exists", name=twin.name)
