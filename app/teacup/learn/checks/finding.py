"""What a check noticed, as plain data. The words for it are elsewhere."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Self

from teacup.terms import Collection

EXAMPLES = 12  # photos, or sets of them, that are enough to show what was noticed

LEAKS = ("copy-across-collections", "group-across-collections")
UNFAIR = (
    *LEAKS,
    "background-shortcut",
    "brightness-shortcut",
    "class-missing",
    "class-tiny",
)


@dataclass(frozen=True)
class Finding:
    """Photos and classes are given by their places in the lists that were checked."""

    check: str
    photos: list[int] = field(default_factory=list)
    sets: list[list[int]] = field(default_factory=list)  # the photos again, as they belong together
    classes: list[int] = field(default_factory=list)
    collection: Collection | None = None
    numbers: dict[str, int] = field(default_factory=dict)

    # The remedy, where one click can make it.
    delete: list[int] = field(default_factory=list)
    move: list[tuple[int, Collection]] = field(default_factory=list)  # each photo, and where to
    relabel: list[tuple[int, int]] = field(default_factory=list)  # each photo, and its new class

    @property
    def unfair(self) -> bool:
        """Whether it makes a score misleading, and not only a model worse."""
        return self.check in UNFAIR

    @property
    def remedied(self) -> int:
        return len(self.delete) + len(self.move) + len(self.relabel)

    def leaks(self, taught: Set[int], tested: Set[int]) -> bool:
        """Whether it found one object, or one picture, among both of these photos."""
        return self.check in LEAKS and any(
            not taught.isdisjoint(one) and not tested.isdisjoint(one) for one in self.sets
        )

    def renumbered(self, photos: Sequence[int], classes: Sequence[int]) -> Self:
        """With these numbers instead of places."""
        return replace(
            self,
            photos=[photos[one] for one in self.photos],
            sets=[[photos[one] for one in together] for together in self.sets],
            classes=[classes[one] for one in self.classes],
            delete=[photos[one] for one in self.delete],
            move=[(photos[one], where) for one, where in self.move],
            relabel=[(photos[one], classes[label]) for one, label in self.relabel],
        )

    def abridged(self) -> Self:
        """A few examples, with the full counts among its numbers."""
        counts = {"photos": len(self.photos), "sets": len(self.sets), "remedied": self.remedied}
        return replace(
            self,
            photos=self.photos[:EXAMPLES],
            sets=[one[:3] + one[3:][-2:] for one in self.sets[:EXAMPLES]],
            numbers=counts | self.numbers,
            delete=self.delete[:EXAMPLES],
            move=self.move[:EXAMPLES],
            relabel=self.relabel[:EXAMPLES],
        )


def members(sets: list[list[int]]) -> list[int]:
    return sorted(photo for one in sets for photo in one)
