"""What was trained and tested. A row here never changes once it is written."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from app.store.base import Array, Created, InProject, Number, Table
from app.words import Collection


class Run(Table):
    __tablename__ = "run"

    project_id: Mapped[InProject]
    number: Mapped[Number]
    name: Mapped[str]
    hypothesis: Mapped[str]
    created: Mapped[Created]
    opened: Mapped[bool]  # came from a model file, so its Training photos are not here
    class_numbers: Mapped[list[int]]  # in the order of the model's scores
    baseline_class: Mapped[int]
    view: Mapped[str]
    rounds: Mapped[int]
    total: Mapped[int]
    checksum: Mapped[int] = mapped_column(BigInteger)  # of Training, at the time
    model: Mapped[bytes] = mapped_column(deferred=True)  # a model file
    photos: Mapped[NDArray[Any]] = mapped_column(Array, deferred=True)  # photo and class numbers


class Evaluation(Table):
    __tablename__ = "evaluation"

    project_id: Mapped[InProject]
    number: Mapped[Number]
    run_number: Mapped[int]
    collection: Mapped[Collection]
    created: Mapped[Created]
    look: Mapped[int]  # 1 for the first look at Final test; 0 for other collections
    exposed: Mapped[int]  # Final test photos that a run had already trained on or scored
    right: Mapped[int]
    baseline_right: Mapped[int]
    total: Mapped[int]
    checksum: Mapped[int] = mapped_column(BigInteger)  # of the collection, at the time
    photos: Mapped[NDArray[Any]] = mapped_column(Array, deferred=True, deferred_group="answers")
    scores: Mapped[NDArray[np.float32]] = mapped_column(
        Array, deferred=True, deferred_group="answers"
    )

    @property
    def clean(self) -> bool:
        return self.look == 1 and not self.exposed


class Exposure(Table):
    """A picture that some run has trained on or scored.

    Kept by digest, so that deleting a photo and adding it again does not make it unseen.
    """

    __tablename__ = "exposure"

    project_id: Mapped[InProject]
    digest: Mapped[str] = mapped_column(primary_key=True)
