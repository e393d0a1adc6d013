"""Works out what each level of folders means, from the top down."""

from teacup.formats.sources.layouts import folder_names as names
from teacup.formats.sources.layouts.folder_names import collection_in
from teacup.formats.sources.layouts.layout import (
    MAX_LEVELS,
    Branch,
    Folders,
    Layout,
    Rival,
    Siblings,
    collections_among,
    holders_among,
    is_unlabelled,
    share_children,
    siblings_of,
)
from teacup.formats.sources.layouts.wrappers import wrapped
from teacup.formats.sources.reading import Role
from teacup.terms import Collection
from teacup.text import name_key

EVERYDAY_WORDS = ("train", "training", "valid", "final")  # these name classes too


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
        elif wrapping := wrapped(layout, deciding):
            _take(layout, wrapping, Role.NOTHING)
        else:
            _take(layout, going, _role(layout, siblings_of(deciding)))
    return layout


def _take(layout: Layout, branches: list[Branch], role: Role) -> None:
    """Make a level of these branches' next folders."""
    depth, siblings = len(layout.roles), siblings_of(branches)
    settled = {name for name in siblings if (depth, name) in layout.asides}
    if role is Role.COLLECTION:
        meant = collections_among(siblings)
        settled |= {name for name in siblings if meant.get(name) is Collection.UNLABELLED}
        settled |= {*siblings} - {*meant} - holders_among(siblings)
    else:
        settled |= {name for name in siblings if is_unlabelled(name)}
    layout.roles.append(role)
    layout.folders.append(siblings)
    for branch in layout.branches:
        branch.taken.append("")
    for branch in branches:
        name, branch.rest = branch.rest[0], branch.rest[1:]
        branch.taken[-1] = name
        branch.settled |= name in settled
        branch.parent += () if role is Role.NOTHING else (name,)


def _role(layout: Layout, siblings: Siblings) -> Role:
    meant = {} if Role.COLLECTION in layout.roles else collections_among(siblings)
    if Role.CLASS in layout.roles:  # read as two objects, mug/train/ and mug/test/ would leak
        return Role.COLLECTION if len(meant) == len(siblings) else Role.OBJECT
    if all(map(is_unlabelled, siblings)) and meant:
        return Role.COLLECTION
    siblings = {name: one for name, one in siblings.items() if not is_unlabelled(name)}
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
    several = len({*meant.values()}) > 1
    if inner & layout.known:
        return Role.COLLECTION, None, False
    if inner and _may_be_things(meant):
        if others or not names.could_be_classes(inner) or layout.knows_any(meant):
            return Role.CLASS, Role.COLLECTION, layout.knows_any(siblings)
        return Role.COLLECTION, Role.CLASS, True
    if several and (inner or len(others) < 2):
        return Role.COLLECTION, None, False
    if layout.knows_any({*meant}):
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
        alike = any(one.below & inner for one in others.values())
        if everyday and (alike or len(others) > 1):  # train/Ann/ beside car/Ann/
            return Role.CLASS, Role.COLLECTION, False
        return Role.COLLECTION, Role.CLASS, names.could_be_classes(inner)
    return Role.CLASS, Role.COLLECTION, len(inner) < 2 or not names.could_be_classes(inner)


def _may_be_things(meant: dict[str, Collection]) -> bool:
    """`train` and `test tube`, unlike `train` and `test`, or `seg_train` and `seg_test`."""
    everyday = all(name_key(name) in EVERYDAY_WORDS or names.affix(name) for name in meant)
    return len(meant) == len({*map(names.affix, meant)}) == 2 and everyday


def _class_or_not(layout: Layout, siblings: Siblings) -> Verdict:
    """Is `Anna/mug/` beside `Ben/mug/` about people or about things?"""
    folders = list(siblings)
    children = {child for contents in siblings.values() for child in contents.children}
    deep = all(contents.children for contents in siblings.values())
    if not deep or layout.knows_any(folders):
        return Role.CLASS, None, False
    if all(map(collection_in, children)):  # mug/train/blue/, or else Ann/train/mug/
        shared = set.intersection(*(contents.below for contents in siblings.values()))
        deeper = {key for key in shared if not collection_in(key)}
        is_rival = len(deeper) > 1 and names.could_be_classes(deeper)
        return Role.CLASS, Role.OBJECT if is_rival else None, False
    if layout.knows_any(children):
        return Role.OBJECT, None, False
    if not share_children(siblings):
        return Role.CLASS, None, False
    if names.are_sessions(folders) and not names.are_sessions(list(children)):
        return Role.OBJECT, Role.CLASS, True
    if not names.could_be_classes(children):
        return Role.CLASS, None, False
    if names.are_numbered(folders):
        return Role.NOTHING, Role.CLASS, False
    return Role.CLASS, Role.OBJECT, Role.COLLECTION in layout.roles
