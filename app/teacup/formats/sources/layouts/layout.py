"""A source's folders in levels, and what the folders of one level say about each other."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from teacup.formats.sources.layouts import folder_names as names
from teacup.formats.sources.layouts.folder_names import collection_in, collection_named
from teacup.formats.sources.reading import Role
from teacup.terms import Collection
from teacup.text import name_key

Folders = tuple[str, ...]

MAX_LEVELS = 24  # anything deeper is part of the last


@dataclass
class Branch:
    """The photos of one folder, and their way down the levels."""

    rest: Folders
    photos: int
    taken: list[str] = field(default_factory=list)  # for each level its folder, or "" for none
    parent: Folders = ()  # those of `taken` that mean something
    settled: bool = False  # it has no say in what deeper levels mean


@dataclass
class Contents:
    """What the folders of one name hold."""

    photos: int = 0
    children: set[str] = field(default_factory=set)
    below: set[str] = field(default_factory=set)  # the keys of all deeper folders
    leaves: int = 0


Siblings = dict[str, Contents]


class Rival(NamedTuple):
    """Another likely meaning of a level."""

    depth: int
    role: Role
    slight: bool


@dataclass
class Layout:
    branches: list[Branch]
    known: set[str]  # the keys of names that are certainly classes
    roles: list[Role] = field(default_factory=list)
    folders: list[Siblings] = field(default_factory=list)  # at each level
    asides: set[tuple[int, str]] = field(default_factory=set)  # by depth and name
    rival: Rival | None = None

    def knows_any(self, folders: Iterable[str]) -> bool:
        return not self.known.isdisjoint(map(name_key, folders))

    def roles_if(self, rival: Rival) -> tuple[Role, ...]:
        """The class is at the rival's level, or else at the next that means something."""
        deeper = self.roles[rival.depth + 1 :]
        roles: list[Role] = [Role.OBJECT if role is Role.CLASS else role for role in deeper]
        if rival.role is not Role.CLASS and Role.OBJECT in roles:
            roles[roles.index(Role.OBJECT)] = Role.CLASS
        return (*self.roles[: rival.depth], rival.role, *roles)


def siblings_of(branches: list[Branch]) -> Siblings:
    found: Siblings = defaultdict(Contents)
    for branch in branches:
        contents = found[branch.rest[0]]
        contents.photos += branch.photos
        contents.leaves += 1
        contents.children.update(branch.rest[1:2])
        contents.below.update(map(name_key, branch.rest[1:MAX_LEVELS]))
    return dict(found)


def is_unlabelled(name: str) -> bool:
    return collection_named(name) is Collection.UNLABELLED


def share_children(siblings: Siblings) -> bool:
    """Whether most of their subfolders are in more than one of them."""
    keys = [name_key(child) for contents in siblings.values() for child in contents.children]
    return len({*keys}) > 1 and len(keys) >= 1.5 * len({*keys})


def collections_among(siblings: Siblings) -> dict[str, Collection]:
    """`seg_train` is Training beside `seg_test`, but `toy train` is not beside `test tube`."""
    hinted = {name: one for name in siblings if (one := collection_in(name))}
    plain = {one for name, one in hinted.items() if collection_named(name)}
    sharing: dict[object, set[Collection]] = defaultdict(set)  # an affix, or a deeper folder
    for name, collection in hinted.items():
        for shared in (names.affix(name), *siblings[name].below):
            sharing[shared].add(collection)
    only_hinted = len(hinted) == len(siblings) and any(one.below for one in siblings.values())
    return {
        name: collection
        for name, collection in hinted.items()
        if collection_named(name)
        or (only_hinted and plain - {collection})
        or any(len(sharing[one]) > 1 for one in (names.affix(name), *siblings[name].below))
    }


def classes_among(siblings: Siblings) -> set[str]:
    """The folders that are classes although they lie beside collections: `mug/` by `test/mug/`."""
    meant = collections_among(siblings)
    inner = {key for name in meant for key in siblings[name].below}
    others = {*siblings} - {*meant} - holders_among(siblings)
    if len({*meant.values()} - {Collection.UNLABELLED}) == 1 and not inner:
        return others
    found = {name for name in others if name_key(name) in inner}
    return others if found and Collection.TRAINING not in meant.values() else found


def holders_among(siblings: Siblings) -> set[str]:
    """The folder that holds the rest, where only test photos are named: `pets/` by `test/`."""
    meant = collections_among(siblings)
    others = [name for name in siblings if name not in meant]
    if not meant or len(others) != 1 or Collection.TRAINING in meant.values():
        return set()
    is_class = any(name_key(others[0]) in siblings[name].below for name in meant)
    holds = names.only_holds(others[0]) or names.could_be_classes(siblings[others[0]].children)
    return {*others} if holds and not is_class else set()
