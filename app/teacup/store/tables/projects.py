"""A project and what it holds today.

Classes, photos, runs and evaluations are numbered within their project, and a number is never
used twice. So history stays true when a project is copied or opened on another machine.
"""

from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import BigInteger, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from teacup.store.tables.base import Created, InProject, Number, RandomId, Table
from teacup.terms import Collection, Prompt, photo_id


class Class(Table):
    __tablename__ = "class"

    project_id: Mapped[InProject]
    number: Mapped[Number]
    position: Mapped[int]
    name: Mapped[str]
    rule: Mapped[str]
    removed: Mapped[bool] = mapped_column(default=False)  # old results still name it


class Tally(Table):
    """Kept up as photos change, so that no page has to count a big project's photos."""

    __tablename__ = "tally"

    project_id: Mapped[InProject]
    collection: Mapped[Collection] = mapped_column(primary_key=True)
    class_number: Mapped[Number]  # 0 for no class
    count: Mapped[int]
    checksum: Mapped[int] = mapped_column(BigInteger)  # see `lab.photos.tallies.checksum`


class Project(Table):
    __tablename__ = "project"

    id: Mapped[RandomId]
    owner_id: Mapped[str | None] = mapped_column(  # None in a lab with no accounts
        ForeignKey("account.id", ondelete="CASCADE"), index=True
    )
    assignment_id: Mapped[str | None] = mapped_column(
        ForeignKey("assignment.id", ondelete="SET NULL"), index=True
    )
    starter: Mapped[bool] = mapped_column(default=False)  # frozen, and listed nowhere
    given_photos: Mapped[int] = mapped_column(default=0)  # numbers up to this came from a starter
    opened_runs: Mapped[int] = mapped_column(default=0)  # numbers up to this came in a project file
    sample_photos: Mapped[int] = mapped_column(default=0)  # numbers up to this came from a sample
    sample_started: Mapped[datetime | None]  # what met those before this does not count
    name: Mapped[str]
    created: Mapped[Created]
    changed: Mapped[Created]
    deleted: Mapped[datetime | None]
    last_photo: Mapped[int] = mapped_column(default=0)
    chosen_run: Mapped[int | None]
    final_looks: Mapped[int] = mapped_column(default=0)
    downloaded: Mapped[bool] = mapped_column(default=False)
    run_downloaded: Mapped[bool] = mapped_column(default=False)  # with everything that goes with it
    revision: Mapped[int] = mapped_column(default=0)  # goes up whenever its photos change
    view: Mapped[str] = mapped_column(default="pixels")  # new photos are made ready for it
    guess_first: Mapped[bool] = mapped_column(default=False)  # this and the next are exercises
    count_first: Mapped[bool] = mapped_column(default=False)

    all_classes: Mapped[list[Class]] = relationship(order_by=Class.position, lazy="selectin")
    tallies: Mapped[list[Tally]] = relationship(lazy="selectin")

    @property
    def classes(self) -> list[Class]:
        return [one for one in self.all_classes if not one.removed]

    @property
    def class_by_number(self) -> dict[int, Class]:
        return {one.number: one for one in self.all_classes}

    @property
    def class_names(self) -> dict[int, str]:
        return {one.number: one.name for one in self.all_classes}

    @property
    def state(self) -> str:
        """Changes whenever its photos, their places or its classes do."""
        return " ".join(map(str, [self.revision, *(one.number for one in self.classes)]))

    def count(self, collection: Collection | None = None, class_number: int | None = None) -> int:
        return sum(
            tally.count
            for tally in self.tallies
            if collection in (None, tally.collection) and class_number in (None, tally.class_number)
        )

    def checksum(self, collection: Collection) -> int:
        """Changes whenever the collection's photos or their labels do."""
        return sum(tally.checksum for tally in self.tallies if tally.collection is collection)


class Photo(Table):
    __tablename__ = "photo"
    __table_args__ = (
        Index(None, "project_id", "deleted", "collection", "class_number", "number"),
        Index(None, "project_id", "group"),
        Index(None, "digest", "project_id"),
    )

    project_id: Mapped[InProject]
    number: Mapped[Number]
    digest: Mapped[str | None] = mapped_column(ForeignKey("picture.digest"))  # None once erased
    file: Mapped[str]
    group: Mapped[str]
    collection: Mapped[Collection]
    class_number: Mapped[int | None]
    deleted: Mapped[bool] = mapped_column(default=False)
    stamp: Mapped[str | None]  # a browser's random name for a file, the same each time it is sent

    @property
    def id(self) -> str:
        return photo_id(self.number)

    @property
    def erased(self) -> bool:
        return self.digest is None


class Note(Table):
    __tablename__ = "note"

    project_id: Mapped[InProject]
    prompt: Mapped[Prompt] = mapped_column(primary_key=True)
    text: Mapped[str]


class Action(StrEnum):
    MOVED = auto()
    RELABELLED = auto()
    LABELLED_FROM_TABLE = auto()
    NAMED_GROUP = auto()
    CLEARED_GROUP = auto()
    DELETED = auto()
    RESTORED = auto()
    SPLIT = auto()
    REMOVED_CLASS = auto()


class Change(Table):
    """What was done to some photos, and what Undo needs to put back."""

    __tablename__ = "change"

    project_id: Mapped[InProject]
    id: Mapped[RandomId]
    created: Mapped[Created]
    action: Mapped[Action]
    count: Mapped[int]  # of photos
    collection: Mapped[Collection | None]  # where they all went, if to one place
    label: Mapped[str]  # the name of the class that they all got, or that was removed
    removed_class: Mapped[int | None]
    before: Mapped[dict[str, Any]] = mapped_column(deferred=True)  # places, by photo number
    after: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    returned: Mapped[dict[str, Any]] = mapped_column(default=dict)  # class names, by their numbers
    undone: Mapped[dict[str, Any]] = mapped_column(default=dict)  # see `lab.photos.undoing.Undone`
