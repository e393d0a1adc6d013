"""Slow work and how far it has come."""

from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from teacup.store.tables.base import Created, RandomId, Table


class JobState(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (JobState.WAITING, JobState.RUNNING)


class Job(Table):
    __tablename__ = "job"

    id: Mapped[RandomId]
    project_id: Mapped[str | None] = mapped_column(
        ForeignKey("project.id", ondelete="CASCADE"), index=True
    )
    owner_id: Mapped[str | None] = mapped_column(
        ForeignKey("account.id", ondelete="CASCADE"), index=True
    )
    lane: Mapped[str]  # jobs in one lane run one at a time
    in_background: Mapped[bool] = mapped_column(default=False)  # nobody waits for it
    kind: Mapped[str]
    details: Mapped[dict[str, Any]]
    created: Mapped[Created]
    state: Mapped[JobState] = mapped_column(default=JobState.WAITING, index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    stops: Mapped[int] = mapped_column(default=0)  # attempts that ended because Teacup was stopped
    done: Mapped[int] = mapped_column(default=0)
    total: Mapped[int] = mapped_column(default=0)
    outcome: Mapped[dict[str, Any]] = mapped_column(default=dict)

    @property
    def unfinished(self) -> bool:
        return self.state in UNFINISHED


class Hold(Table):
    """A picture that an unfinished job has stored, and that no photo shows yet."""

    __tablename__ = "hold"

    digest: Mapped[str] = mapped_column(ForeignKey("picture.digest"), primary_key=True)
    job_id: Mapped[str] = mapped_column(
        ForeignKey("job.id", ondelete="CASCADE"), primary_key=True, index=True
    )
