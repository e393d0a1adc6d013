"""Works out what each level of folders means, from the top down."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from teacup.formats.sources import folder_names as names
from teacup.formats.sources.folder_names import collection_in, collection_named
from teacup.formats.sources.reading import Role
from teacup.terms import Collection
from teacup.text import name_key

Folders = tuple[str, ...]

MAX_LEVELS = 24  # anything deeper is part of the last
SMALL = 0.25  # a folder with this share of another's photos may lie beside the set, not in it
EVERYDAY_WORDS = ("train", "training", "valid", "final")  # these name classes too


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

    def roles_if(self, rival: Rival) -> tuple[Role, ...]:
        """The class is at the rival's level, or else at the next that means something."""
        deeper = self.roles[rival.depth + 1 :]
        roles = [Role.OBJECT if role is Role.CLASS else role for role in deeper]
        if rival.role is not Role.CLASS and Role.OBJECT in roles:
            roles[roles.index(Role.OBJECT)] = Role.CLASS
        return (*self.roles[: rival.depth], rival.role, *roles)


def lay_out(photos: dict[Folders, int], known: set[str]) -> Layout:
    """`photos` counts those in each folder. The layout has a branch for each, in that order."""
    halves = names.split_in_two({path[-1] for path in photos if path})
    paths = [(*path[:-1], *halves[path[-1]]) if path and halves else path for path in photos]
    layout = Layout(list(map(Branch, paths, photos.values())), known)
    while going := [branch for branch in layout.branches if branch.rest]:
        deciding = [branch for branch in going if not branch.settled]
        if len(layout.roles) == MAX_LEVELS - 1:
            for branch in going:
                branch.rest = ("/".join(branch.rest),)
            _take(layout, going, Role.OBJECT if Role.CLASS in layout.roles else Role.CLASS)
        elif not deciding:
            _take(layout, going, Role.OBJECT)
        elif wrapped := _wrapped(layout, deciding):
            _take(layout, wrapped, Role.NOTHING)
        else:
            _take(layout, going, _role(layout, _siblings(deciding)))
    return layout


def _take(layout: Layout, branches: list[Branch], role: Role) -> None:
    """Make a level of these branches' next folders."""
    depth, siblings = len(layout.roles), _siblings(branches)
    settled = {name for name in siblings if (depth, name) in layout.asides}
    if role is Role.COLLECTION:
        meant = collections_among(siblings)
        settled |= {name for name in siblings if meant.get(name) is Collection.UNLABELLED}
        settled |= {*siblings} - {*meant} - holders_among(siblings)
    else:
        settled |= {name for name in siblings if _is_unlabelled(name)}
    layout.roles.append(role)
    layout.folders.append(siblings)
    for branch in layout.branches:
        branch.taken.append("")
    for branch in branches:
        name, branch.rest = branch.rest[0], branch.rest[1:]
        branch.taken[-1] = name
        branch.settled |= name in settled
        branch.parent += () if role is Role.NOTHING else (name,)


def _siblings(branches: list[Branch]) -> Siblings:
    found: Siblings = defaultdict(Contents)
    for branch in branches:
        contents = found[branch.rest[0]]
        contents.photos += branch.photos
        contents.leaves += 1
        contents.children.update(branch.rest[1:2])
        contents.below.update(map(name_key, branch.rest[1:MAX_LEVELS]))
    return dict(found)


def _is_unlabelled(name: str) -> bool:
    return collection_named(name) is Collection.UNLABELLED


# Folders that only wrap others


def _wrapped(layout: Layout, branches: list[Branch]) -> list[Branch]:
    """The branches whose next folder means nothing. `train/` may have one where `test/` has not."""
    families: dict[Folders, list[Branch]] = defaultdict(list)
    for branch in branches:
        families[branch.parent].append(branch)
    inside = {parent: _siblings(family) for parent, family in families.items()}
    if Role.CLASS in layout.roles:
        wrapping = {parent for parent in inside if _repeats_or_holds(parent, inside[parent])}
    elif () in inside:
        wrapping = {()} if _wraps_everything(layout, inside[()]) else set()
    else:
        wrapping = _wrapping_in_collections(layout, inside)
    return [branch for parent in wrapping for branch in families[parent]]


def _repeats_or_holds(parent: Folders, siblings: Siblings) -> bool:
    """`mug/mug/` and `mug/images/`."""
    name, *others = siblings
    return not others and (names.only_holds(name) or name_key(name) in map(name_key, parent))


def _wraps_everything(layout: Layout, siblings: Siblings) -> bool:
    if len(siblings) > 1:
        return _are_one_set(layout, siblings) or _set_small_folders_aside(layout, siblings)
    ((name, contents),) = siblings.items()
    if collection_named(name) or name_key(name) in layout.known:
        return len({*map(collection_in, contents.children)} - {None}) > 1
    return bool(contents.children) or names.only_holds(name)


def _wrapping_in_collections(layout: Layout, inside: dict[Folders, Siblings]) -> set[Folders]:
    several = [siblings for siblings in inside.values() if len(siblings) > 1]
    classes = layout.known | {name_key(name) for siblings in several for name in siblings}
    holding: dict[str, set[Folders]] = defaultdict(set)  # the collections with each deeper folder
    for parent, siblings in inside.items():
        for key in {key for contents in siblings.values() for key in contents.below}:
            holding[key].add(parent)

    def wraps(parent: Folders, siblings: Siblings) -> bool:
        if len(siblings) > 1:
            return _are_one_set(layout, siblings)
        ((name, contents),) = siblings.items()
        if name_key(name) in classes:
            return False
        doubled = (own := collection_in(name)) and own is collection_in(parent[-1])
        if doubled or names.says_no_class(name) or contents.below & classes:
            return True
        if len(inside) == 1:
            return contents.leaves > 1 and names.could_be_classes(contents.below)
        return contents.leaves > 1 and any(len(holding[key]) > 1 for key in contents.below)

    return {parent for parent, siblings in inside.items() if wraps(parent, siblings)}


def _are_one_set(layout: Layout, siblings: Siblings) -> bool:
    """A download that came in parts."""
    folders = list(siblings)
    if not all(one.children for one in siblings.values()) or _any_known(layout, folders):
        return False
    if len({*collections_among(siblings).values()}) > 1:
        return False
    children = {child for contents in siblings.values() for child in contents.children}
    if names.are_parts(folders):
        return True
    if len(children) == 1 and all(len(one.below) > 1 for one in siblings.values()):
        (root,) = children  # each has the same folder, with more inside
        is_named = names.could_be_classes([root]) and not names.only_holds(root)
        return names.are_downloads(folders) or (is_named and not collection_in(root))
    return names.are_downloads(folders) and (_repeat(siblings) or names.could_be_classes(children))


def _set_small_folders_aside(layout: Layout, siblings: Siblings) -> bool:
    """`Examples/` beside `Dataset/<class>/`. Gives whether that is the layout."""
    main = max(siblings, key=lambda name: siblings[name].photos)
    others = [name for name in siblings if name != main and not _is_unlabelled(name)]
    contents, depth = siblings[main], len(layout.roles)
    if any(map(collection_in, [main, *others])) or _any_known(layout, [main, *others]):
        return False
    is_set = names.only_holds(main) or len({*map(collection_in, contents.children)} - {None}) > 1
    by_name = bool(others) and all(map(names.is_aside, others))
    by_shape = contents.leaves > 1 and not any(siblings[name].children for name in others)
    small = 0 < sum(siblings[name].photos for name in others) <= SMALL * contents.photos
    sure = (by_name and (is_set or contents.leaves > 1)) or (is_set and by_shape)
    likely = by_shape and small and names.could_be_classes(contents.children)
    if sure or likely:
        layout.asides |= {(depth, name) for name in others}
    if likely and not sure:
        layout.rival = layout.rival or Rival(depth, Role.NOTHING, slight=False)
    return sure


def _any_known(layout: Layout, folders: list[str] | set[str]) -> bool:
    return not layout.known.isdisjoint(map(name_key, folders))


def _repeat(siblings: Siblings) -> bool:
    """Whether most of their subfolders are in more than one of them."""
    keys = [name_key(child) for contents in siblings.values() for child in contents.children]
    return len({*keys}) > 1 and len(keys) >= 1.5 * len({*keys})


# Folders that mean something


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


def _role(layout: Layout, siblings: Siblings) -> Role:
    meant = {} if Role.COLLECTION in layout.roles else collections_among(siblings)
    if Role.CLASS in layout.roles:  # read as two objects, mug/train/ and mug/test/ would leak
        return Role.COLLECTION if len(meant) == len(siblings) else Role.OBJECT
    if all(map(_is_unlabelled, siblings)) and meant:
        return Role.COLLECTION
    siblings = {name: one for name, one in siblings.items() if not _is_unlabelled(name)}
    meant = {name: one for name, one in meant.items() if name in siblings}
    role, rival, slight = (
        _collection_or_class(layout, siblings, meant) if meant else _class_or_not(layout, siblings)
    )
    if rival and not layout.rival:
        layout.rival = Rival(len(layout.roles), rival, slight)
    return role


Verdict = tuple[Role, Role | None, bool]  # the likeliest, a rival, and whether that is slight


def _collection_or_class(
    layout: Layout, siblings: Siblings, meant: dict[str, Collection]
) -> Verdict:
    """Is `train/` a collection or a vehicle?"""
    others = {name: contents for name, contents in siblings.items() if name not in meant}
    inner = {key for name in meant for key in siblings[name].below}
    if len({*meant.values()}) > 1 or inner & layout.known:
        return Role.COLLECTION, None, False
    if _any_known(layout, {*meant}):
        return Role.CLASS, None, False
    if not others:
        return Role.COLLECTION, None if inner else Role.CLASS, True
    everyday = any(name_key(name) in EVERYDAY_WORDS for name in meant)
    if holders_among(siblings) and not everyday:
        return Role.COLLECTION, None, False
    if not inner:
        if everyday or len(others) == 1:
            return Role.CLASS, Role.COLLECTION, True
        return Role.COLLECTION, Role.CLASS, True
    if all(map(names.is_aside, others)) or not inner.isdisjoint(map(name_key, others)):
        return Role.COLLECTION, None, False
    if any(not one.below or one.below & inner for one in others.values()):
        return Role.COLLECTION, Role.CLASS, names.could_be_classes(inner)
    return Role.CLASS, Role.COLLECTION, len(inner) < 2 or not names.could_be_classes(inner)


def _class_or_not(layout: Layout, siblings: Siblings) -> Verdict:
    """Is `Anna/mug/` beside `Ben/mug/` about people or about things?"""
    folders = list(siblings)
    children = {child for contents in siblings.values() for child in contents.children}
    deep = all(contents.children for contents in siblings.values())
    if not deep or _any_known(layout, folders) or all(map(collection_in, children)):
        return Role.CLASS, None, False
    if _any_known(layout, children):
        return Role.OBJECT, None, False
    if not _repeat(siblings):
        return Role.CLASS, None, False
    if names.are_sessions(folders) and not names.are_sessions(list(children)):
        return Role.OBJECT, Role.CLASS, True
    if not names.could_be_classes(children):
        return Role.CLASS, None, False
    if names.are_numbered(folders):
        return Role.NOTHING, Role.CLASS, True
    return Role.CLASS, Role.OBJECT, False
