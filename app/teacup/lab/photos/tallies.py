"""Keeps a project's counts and checksums in step with its photos."""

import hashlib
from collections.abc import Iterable

from teacup.lab.photos.places import Place
from teacup.store.tables.projects import Project, Tally
from teacup.terms import Collection


def checksum(photos: Iterable[Iterable[int]]) -> int:
    """Of pairs of photo and class numbers. As a sum, it can be kept up one photo at a time."""
    return sum(
        int.from_bytes(hashlib.blake2s(b"%d %d" % tuple(pair), digest_size=5).digest())
        for pair in photos
    )


def record(project: Project, places: Iterable[tuple[int, Place]], change: int) -> None:
    """Count photos into their places with a `change` of 1, and out of them with -1."""
    project.revision += 1
    tallies = {(tally.collection, tally.class_number): tally for tally in project.tallies}
    pairs: dict[tuple[Collection, int], list[tuple[int, int]]] = {}
    for number, place in places:
        if not place.deleted:
            class_number = place.class_number or 0
            pairs.setdefault((place.collection, class_number), []).append((number, class_number))
    for (collection, class_number), photos in pairs.items():
        tally = tallies.get((collection, class_number))
        if tally is None:
            tally = Tally(collection=collection, class_number=class_number, count=0, checksum=0)
            project.tallies.append(tally)
        tally.count += change * len(photos)
        tally.checksum += change * checksum(photos)
