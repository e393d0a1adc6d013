"""What a check noticed, as plain data. The words for it are elsewhere."""

from dataclasses import dataclass, field

from app.words import Collection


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


def members(sets: list[list[int]]) -> list[int]:
    return sorted(photo for one in sets for photo in one)
