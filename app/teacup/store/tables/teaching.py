"""What passes between a teacher and their learners."""

from enum import StrEnum, auto
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from teacup.store.tables.base import Created, InProject, RandomId, Table
from teacup.store.tables.people import OfAccount


class Assignment(Table):
    """Its classes and photos are in the project that has its ID and is a `starter`."""

    __tablename__ = "assignment"

    id: Mapped[RandomId]
    classroom_id: Mapped[str] = mapped_column(
        ForeignKey("classroom.id", ondelete="CASCADE"), index=True
    )
    title: Mapped[str]
    instructions: Mapped[str]
    teachers_test: Mapped[bool]  # the starter's Final test stays with the teacher
    released: Mapped[bool] = mapped_column(default=False)
    created: Mapped[Created]


class ScoredOn(StrEnum):
    OWN_DEVELOPMENT = auto()
    OWN_FINAL_TEST = auto()
    TEACHERS_TEST = auto()


class HandIn(Table):
    """Only counts: which of the teacher's photos were right is kept nowhere."""

    __tablename__ = "hand_in"

    assignment_id: Mapped[str] = mapped_column(
        ForeignKey("assignment.id", ondelete="CASCADE"), primary_key=True
    )
    learner_id: Mapped[OfAccount] = mapped_column(primary_key=True)
    created: Mapped[Created]
    times: Mapped[int]
    reopened: Mapped[bool]  # another may take its place; until then it stands
    run_number: Mapped[int]
    run_name: Mapped[str]
    from_file: Mapped[bool]  # the run came from a model file
    scored_on: Mapped[ScoredOn]
    look: Mapped[int]  # which look at their own Final test, or else 0
    stale: Mapped[bool]  # that Final test had changed since the look
    clean: Mapped[bool]
    reasons: Mapped[dict[str, Any]]  # how many of the photos spoil the test in each way
    baseline_class: Mapped[str]
    baseline_right: Mapped[int]
    by_class: Mapped[list[tuple[str, int, int]]]  # name, right, total

    @property
    def is_test(self) -> bool:
        """Development is for practice, so it is neither clean nor unclean."""
        return self.scored_on is not ScoredOn.OWN_DEVELOPMENT

    @property
    def unclean(self) -> bool:
        return self.is_test and not self.clean

    @property
    def right(self) -> int:
        return sum(right for _, right, _ in self.by_class)

    @property
    def total(self) -> int:
        return sum(total for _, _, total in self.by_class)

    @property
    def share(self) -> float:
        return self.right / self.total


class Comment(Table):
    __tablename__ = "comment"

    project_id: Mapped[InProject]
    id: Mapped[RandomId]
    author: Mapped[str]
    text: Mapped[str]
    created: Mapped[Created]
    read: Mapped[bool] = mapped_column(default=False)
