"""Which photo a row of a label table means."""

import re
from collections import defaultdict

from teacup.formats.sources.source import Label
from teacup.intake.decoding import SUFFIXES
from teacup.terms import photo_id, photo_number
from teacup.text import name_key

MAX_DEPTH = 8  # how many parts of a path are compared
MAX_ALIKE = 200  # a name that fits more photos than this is not looked into


class Finder:
    """Tables name a photo by its path or the end of it, with or without extension, or by its ID.

    It is given each photo's path and number, and answers with places in those lists.
    """

    def __init__(self, paths: list[str], numbers: list[int | None]) -> None:
        self._paths = [name_key(path) for path in paths]
        self._by_number = {number: place for place, number in enumerate(numbers) if number}
        self._by_ending: dict[str, list[int]] = defaultdict(list)
        for place, path in enumerate(self._paths):
            for ending in _endings(path):
                self._by_ending[ending].append(place)

    def places_in_a_source(self, label: Label, folder: str) -> list[int]:
        """The table came with these photos, so its IDs are theirs. `folder` is where it lies."""
        if label.number in self._by_number:
            return [self._by_number[label.number]]
        return self._most_like(name_key(label.file), folder)

    def places_in_a_project(self, label: Label) -> list[int]:
        """The table may be another project's, in which the same IDs mean other photos."""
        name = name_key(label.file.rpartition("/")[2])  # a project keeps no folders
        number = label.number or photo_number(name)
        if number in self._by_number:
            place = self._by_number[number]
            if name_key(photo_id(number)) in name or self._is_called(place, name):
                return [place]
        places = self._most_like(name, "")
        if label.number or _bare(name) != name:  # then no spreadsheet has made a number of it
            return [place for place in places if self._is_called(place, name)]
        return places

    def _is_called(self, place: int, name: str) -> bool:
        return name in (self._paths[place], _bare(self._paths[place]))

    def _most_like(self, wanted: str, folder: str) -> list[int]:
        """The photos that share the longest ending with it, and of those the closest."""
        shared = [ending for ending in _endings(wanted) if ending in self._by_ending]
        if not shared:
            return []
        alike = self._by_ending[shared[0]]
        if len(alike) > MAX_ALIKE:
            return alike

        def likeness(place: int) -> tuple[bool, bool, bool]:
            path = self._paths[place]
            same_zeros = _bare(path).rpartition("/")[2] == _bare(wanted).rpartition("/")[2]
            beside_the_table = _bare(path) == _bare(folder + wanted)
            return same_zeros, beside_the_table, path.endswith(wanted)

        best = max(map(likeness, alike))
        return [place for place in alike if likeness(place) == best]


def _endings(path: str) -> list[str]:
    """The longest first. A spreadsheet saves the name 0007 as 7, and pandas perhaps as 7.0."""
    *folders, stem = _bare(path).split("/")[-MAX_DEPTH:]
    if number := re.fullmatch(r"([0-9]+)(\.0+)?", stem):
        stem = number[1].lstrip("0") or "0"
    return ["/".join([*folders[start:], stem]) for start in range(len(folders) + 1)]


def _bare(path: str) -> str:
    stem, dot, suffix = path.rpartition(".")
    return stem if dot + suffix in SUFFIXES else path
