"""What was trained and tested. Models and answers never change, though a model can be dropped."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import JSON, BigInteger, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from teacup.store.tables.base import Array, Created, InProject, Number, Table
from teacup.terms import Collection, Met


class Run(Table):
    __tablename__ = "run"

    project_id: Mapped[InProject]
    number: Mapped[Number]
    name: Mapped[str]
    hypothesis: Mapped[str]
    created: Mapped[Created]
    opened: Mapped[bool]  # came from a model file, so its Training photos are not here
    class_numbers: Mapped[list[int]]  # in the order of the model's scores
    view: Mapped[str]
    rounds: Mapped[int]
    total: Mapped[int]
    checksum: Mapped[int] = mapped_column(BigInteger)  # of Training, at the time
    counts: Mapped[list[int]]  # Training photos in each of its classes
    losses: Mapped[NDArray[Any]] = mapped_column(Array, deferred=True)  # one for each round
    model: Mapped[bytes] = mapped_column(deferred=True)  # a model file
    model_dropped: Mapped[bool] = mapped_column(default=False)  # then it has only its summary
    photos: Mapped[NDArray[Any]] = mapped_column(  # photo and class numbers
        Array, deferred=True, deferred_group="training"
    )
    names: Mapped[list[str]] = mapped_column(  # of those photos' objects; none from Teacup 1.0.0
        JSON, default=list, deferred=True, deferred_group="training"
    )
    training_right: Mapped[int | None]  # its score on its own photos, unless it was opened

    # What the learner adds afterwards.
    note: Mapped[str] = mapped_column(default="")
    threshold: Mapped[float]  # an answer that scores less goes to a person; 0 for none

    @property
    def named(self) -> dict[int, str]:
        """`names`, by photo number."""
        return dict(zip(self.photos[:, 0].tolist(), self.names, strict=False))


class Evaluation(Table):
    __tablename__ = "evaluation"

    project_id: Mapped[InProject]
    number: Mapped[Number]
    run_number: Mapped[int]
    collection: Mapped[Collection]
    created: Mapped[Created]
    look: Mapped[int]  # 1 for the first look at Final test; 0 for other collections
    exposed: Mapped[int]  # Final test photos that a run had already met
    reasons: Mapped[dict[str, Any]] = mapped_column(default=dict)  # how many of those in each way
    baseline_class: Mapped[int]  # the run's, unless that class had been removed
    right: Mapped[int]
    baseline_right: Mapped[int]
    total: Mapped[int]
    checksum: Mapped[int] = mapped_column(BigInteger)  # of the collection, at the time
    photos: Mapped[NDArray[Any]] = mapped_column(Array, deferred=True, deferred_group="answers")
    scores: Mapped[NDArray[np.float32]] = mapped_column(
        Array, deferred=True, deferred_group="answers"
    )
    marks: Mapped[NDArray[np.bool]] = mapped_column(  # for each photo: trained on, unfamiliar
        Array, deferred=True, deferred_group="answers"
    )
    objects: Mapped[NDArray[Any]] = mapped_column(  # a number for each photo, equal for one object
        Array, deferred=True, deferred_group="answers"
    )
    threshold: Mapped[float]  # the run's, at the time

    # The exercises: whether each is still to do, and the learner's number of right answers.
    to_guess: Mapped[bool] = mapped_column(default=False)
    to_count: Mapped[bool] = mapped_column(default=False)
    guessed: Mapped[int | None]
    counted: Mapped[int | None]

    @property
    def veiled(self) -> bool:
        return self.to_guess or self.to_count

    @property
    def clean(self) -> bool:
        return self.look == 1 and not self.exposed


class Exposure(Table):
    """A picture that one person's runs have met, in any of their projects.

    Kept by digest, so that deleting a photo and adding it again does not make it unseen.
    """

    __tablename__ = "exposure"
    __table_args__ = (Index(None, "account_id", "digest"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    account_id: Mapped[str | None] = mapped_column(  # None in a lab with no accounts
        ForeignKey("account.id", ondelete="CASCADE")
    )
    digest: Mapped[str] = mapped_column(index=True)
    how: Mapped[Met]
    project_id: Mapped[str]  # where it happened; no foreign key, because it outlives the project
    created: Mapped[Created]
    sketch: Mapped[bytes | None]  # to know a copy by, where the picture itself is not stored


class Study(Table):
    """The latest answer to a slow question about a project's photos. It can be asked again."""

    __tablename__ = "study"

    project_id: Mapped[InProject]
    kind: Mapped[str] = mapped_column(primary_key=True)
    state: Mapped[str]  # the project's, at the time
    summary: Mapped[dict[str, Any]]
    detail: Mapped[dict[str, Any]] = mapped_column(deferred=True)
