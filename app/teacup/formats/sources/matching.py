"""Which photo a row of a label table means."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from functools import cache

from teacup.formats.sources.labels import names
from teacup.formats.sources.layouts.folder_names import collection_named
from teacup.formats.sources.source import Entry, Label
from teacup.intake.decoding import SUFFIXES
from teacup.terms import Collection, photo_id, photo_number
from teacup.text import name_key

MAX_DEPTH = 8  # how many parts of a path are compared
MAX_ALIKE = 200  # a name that fits more photos than this is not looked into


class Finder(ABC):
    """Tables name a photo by its path or the end of it, with or without extension, or by its ID.

    It is given each photo's path and number, and answers with places in those lists.
    """

    def __init__(self, paths: list[str], numbers: list[int | None]) -> None:
        self._paths = [name_key(path) for path in paths]
        self.numbers = {number: place for place, number in enumerate(numbers) if number}
        self._by_ending: dict[str, list[int]] = {}  # each in the order of the paths
        for place in sorted(range(len(paths)), key=self._paths.__getitem__):
            for ending in _endings(self._paths[place]):
                self._by_ending.setdefault(ending, []).append(place)

    def knows(self, cell: str) -> bool:
        """Whether any photo has this name, in whichever folder."""
        name = cell.casefold().replace("\\", "/").rpartition("/")[2]
        return _stem(name) in self._by_ending or photo_number(name) in self.numbers

    @abstractmethod
    def places(self, rows: list[Label]) -> list[list[int]]:
        """For each row of one table, the photos that it fits."""

    def _most_like(self, wanted: str, alike: list[int], folder: str = "") -> list[int]:
        if not 1 < len(alike) <= MAX_ALIKE:
            return alike

        def likeness(place: int) -> tuple[bool, bool, bool]:
            path = self._paths[place]
            same_zeros = _bare(_name(path)) == _bare(_name(wanted))
            beside_the_table = _bare(path) == _bare(folder + wanted)
            return same_zeros, beside_the_table, _name(path) == _name(wanted)

        best = max(map(likeness, alike))
        return [place for place in alike if likeness(place) == best]


class SourceFinder(Finder):
    """The table came with these photos, so its IDs are theirs, and its folders must agree."""

    def __init__(self, entries: list[Entry]) -> None:
        super().__init__([one.path for one in entries], [one.number for one in entries])
        self._collections = [one.collection for one in entries]
        self._folders = {_folder(path) for path in self._paths}

    def places(self, rows: list[Label]) -> list[list[int]]:
        if not rows:
            return []
        table = name_key(rows[0].table)
        by_name = rows[0].by_table_name
        found = self._fitting({name_key(one.file) for one in rows}, table, by_name)

        @cache
        def closest(wanted: str, stated: Collection | None) -> list[int]:
            alike = found[wanted]
            if stated and 1 < len(alike) <= MAX_ALIKE:
                alike = self._in_collection(alike, stated) or alike
            return self._most_like(wanted, alike, _folder(table))

        return [
            [self.numbers[one.number]]
            if one.number in self.numbers
            else closest(name_key(one.file), one.collection)
            for one in rows
        ]

    def _fitting(
        self, wanted: set[str], table: str, by_name: Collection | None
    ) -> dict[str, list[int]]:
        """A table is about one part of the source. A row whose file is missing stays in it."""
        around = _folders_around(table)
        for home in around:
            found = {one: self._below(home, _endings(one)[0]) for one in wanted}
            if any(found.values()):
                break

        bare = [one for one in wanted if "/" not in one]
        own = {one: self._in_collection(found[one], by_name) for one in bare} if by_name else {}
        if not any(own.values()) and any(len(found[one]) > 1 for one in bare):  # day2.csv, day2/
            own = {one: self._below(home, f"{names.stem(table)}/{_stem(one)}") for one in bare}
        if any(own.values()):
            found |= own

        found = {one: at or self._moved(one, around) for one, at in found.items()}
        if not any(found.values()):  # the photos were taken out of their folders
            loose = (one for one in wanted if _folder(one) not in self._folders)
            found |= {one: self._at(around[0] + _name(one)) for one in loose}
        return found

    def _below(self, folder: str, ending: str) -> list[int]:
        alike = self._by_ending.get(ending, [])
        if not folder:
            return alike
        after = folder[:-1] + chr(ord("/") + 1)
        start, end = (bisect_left(alike, at, key=self._paths.__getitem__) for at in (folder, after))
        return alike[start:end]

    def _moved(self, wanted: str, around: list[str]) -> list[int]:
        """`C:/set/images/1.jpg` is `images/1.jpg`: a path may start on another computer."""
        parts = wanted.split("/")[-MAX_DEPTH:]
        for start in range(len(parts) - 1):
            for folder in around:
                path = folder + "/".join(parts[start:])
                if _folder(path) in self._folders:
                    return self._at(path)
        return []

    def _at(self, path: str) -> list[int]:
        folder = _folder(path)
        alike = self._below(folder, _endings(path)[0])[:MAX_ALIKE]
        return [place for place in alike if _folder(self._paths[place]) == folder]

    def _in_collection(self, places: list[int], collection: Collection) -> list[int]:
        return [one for one in places if self._collections[one] is collection]


class ProjectFinder(Finder):
    """The table may be another project's, in which the same IDs mean other photos.

    A project keeps no folders, but a photo's collection, class and group often were its folders.
    """

    def __init__(
        self,
        files: list[str],
        numbers: list[int | None],
        homes: list[tuple[Collection, str, str]],
        *,
        follows_paths: bool = True,
    ) -> None:
        super().__init__(files, numbers)
        self._follows_paths = follows_paths
        self._homes = [(at, name_key(name), name_key(group)) for at, name, group in homes]
        self._groups = {group for _, _, group in self._homes if group}

    def places(self, rows: list[Label]) -> list[list[int]]:
        return [self._fitting(row) for row in rows]

    def _fitting(self, row: Label) -> list[int]:
        *folders, name = name_key(row.file).split("/")
        number = row.number or photo_number(_bare(name))
        if number in self.numbers:
            place = self.numbers[number]
            is_an_id = name_key(photo_id(number)) in name and (row.number or not has_suffix(name))
            if is_an_id or self._is_called(place, name):
                return [place]
        if not self._follows_paths and (folders or "/" in row.table):
            return []
        alike = self._by_ending.get(_stem(name), [])
        if len(alike) > MAX_ALIKE:
            return alike
        if has_suffix(name):  # then no spreadsheet has made a number of it
            alike = [place for place in alike if self._is_called(place, name)]
        return self._at_home(self._most_like(name, alike), folders, row.by_table_name)

    def _at_home(self, alike: list[int], folders: list[str], named: Collection | None) -> list[int]:
        if groups := self._groups.intersection([*folders, "/".join(folders[-2:])]):
            alike = [place for place in alike if self._homes[place][2] in {"", *groups}]
        if len(alike) < 2:
            return alike
        said = {*folders, *groups, *map(collection_named, folders), named}
        shared = [len(said.intersection(self._homes[place])) for place in alike]
        most = max(shared)
        return [place for place, count in zip(alike, shared, strict=True) if count == most]

    def _is_called(self, place: int, name: str) -> bool:
        return name in (self._paths[place], _bare(self._paths[place]))


def has_suffix(name: str) -> bool:
    return _bare(name.lower()) != name.lower()


def _folders_around(path: str) -> list[str]:
    """The nearest first, and last the top."""
    parts = path.split("/")[:-1]
    depths = range(len(parts), 0, -1)[:MAX_DEPTH]
    return ["/".join(parts[:depth]) + "/" for depth in depths] + [""]


def _endings(path: str) -> list[str]:
    """The longest first."""
    *folders, name = path.split("/")[-MAX_DEPTH:]
    stem = _stem(name)
    return ["/".join([*folders[start:], stem]) for start in range(len(folders) + 1)]


def _stem(name: str) -> str:
    """A spreadsheet saves the name 0007 as 7, and pandas perhaps as 7.0."""
    stem = _bare(name)
    number = re.fullmatch(r"([0-9]+)(\.0+)?", stem)
    return (number[1].lstrip("0") or "0") if number else stem


def _folder(path: str) -> str:
    return path[: path.rfind("/") + 1]


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def _bare(path: str) -> str:
    stem, dot, suffix = path.rpartition(".")
    return stem if dot + suffix in SUFFIXES else path
