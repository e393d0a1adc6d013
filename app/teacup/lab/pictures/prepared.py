"""What is stored of a picture. Decoder processes work it out, so this imports nothing heavy."""

from dataclasses import dataclass
from typing import Self

from teacup.intake.working_copy import WorkingCopy
from teacup.learn.checks.looks.measures import Measures
from teacup.learn.views import Pixels, Shape


@dataclass(frozen=True, slots=True)
class Prepared:
    digest: str
    shape: Shape
    data: bytes
    thumbnail: bytes | None
    rows: dict[str, bytes]  # by the key of their view

    @classmethod
    def of(cls, copy: WorkingCopy) -> Self:
        shape = Shape.of(copy.image)
        view = Pixels.suited_to([shape])  # the view that Train will most likely ask for
        rows = {view.key: view.row(copy.image)}
        if not shape.small:  # for a small one, this would cost more than all the rest
            rows[Measures().key] = Measures().row(copy.image)
        return cls(copy.digest, shape, copy.data, copy.thumbnail, rows)
