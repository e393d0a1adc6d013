"""What is stored of a picture. Decoder processes work it out, so this imports nothing heavy."""

from dataclasses import dataclass
from typing import Self

from teacup.intake.working_copy import WorkingCopy
from teacup.learn.views import Pixels, Shape


@dataclass(frozen=True, slots=True)
class Prepared:
    digest: str
    shape: Shape
    data: bytes
    thumbnail: bytes | None
    view: str
    row: bytes

    @classmethod
    def of(cls, copy: WorkingCopy) -> Self:
        shape = Shape.of(copy.image)
        view = Pixels.suited_to([shape])  # the view that Train will most likely ask for
        return cls(copy.digest, shape, copy.data, copy.thumbnail, view.key, view.row(copy.image))
