"""Folders that mean nothing: they only wrap others, or hold the parts of one download."""

from collections import defaultdict

from teacup.formats.sources.layouts import folder_names as names
from teacup.formats.sources.layouts.folder_names import collection_in, collection_named
from teacup.formats.sources.layouts.layout import (
    Branch,
    Folders,
    Layout,
    Rival,
    Siblings,
    collections_among,
    is_unlabelled,
    share_children,
    siblings_of,
)
from teacup.formats.sources.reading import Role
from teacup.text import name_key

SMALL = 0.25  # a folder with this share of another's photos may lie beside the set, not in it


def wrapped(layout: Layout, branches: list[Branch]) -> list[Branch]:
    """The branches whose next folder means nothing. `train/` may have one where `test/` has not."""
    families: dict[Folders, list[Branch]] = defaultdict(list)
    for branch in branches:
        families[branch.parent].append(branch)
    inside = {parent: siblings_of(family) for parent, family in families.items()}
    if Role.CLASS in layout.roles:
        wrapping = {parent for parent in inside if _repeats_or_holds(parent, inside[parent])}
    elif () in inside:
        wrapping = {()} if _wraps_everything(layout, inside[()]) else set()
    else:
        wrapping = _wrapping_in_collections(layout, inside)
    if wrapping or Role.CLASS in layout.roles:
        return [branch for parent in wrapping for branch in families[parent]]
    again = {parent: _holding_their_siblings(siblings) for parent, siblings in inside.items()}
    return [branch for branch in branches if branch.rest[0] in again[branch.parent]]


def _holding_their_siblings(siblings: Siblings) -> set[str]:
    """`more/rose/` and `more/tulip/`, beside `rose/` and `tulip/`."""
    flat = {name for name, contents in siblings.items() if not contents.children}
    return {
        name
        for name, contents in siblings.items()
        if len(contents.children) > 1 and contents.children <= flat and not collection_in(name)
    }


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
    """A download that came in parts. Where they may be classes too, that is the rival."""
    folders = list(siblings)
    if not all(one.children for one in siblings.values()) or layout.knows_any(folders):
        return False
    if len({*collections_among(siblings).values()}) > 1:
        return False
    children = {child for contents in siblings.values() for child in contents.children}
    if names.are_parts(folders):
        return True
    if len(children) == 1 and all(len(one.below) > 1 for one in siblings.values()):
        (root,) = children  # each has the same folder, with more inside
        is_named = names.could_be_classes([root]) and not names.only_holds(root)
        inner = {key for one in siblings.values() for key in one.below} - {name_key(root)}
        sure = names.are_downloads(folders)
        likely = is_named and not collection_in(root) and names.could_be_classes(inner)
    else:
        likely = names.are_downloads(folders) and (
            share_children(siblings) or names.could_be_classes(children)
        )
        sure = likely and (any(map(collection_in, children)) or not share_children(siblings))
    if likely and not sure:  # sign-001/Ann/ beside sign-002/Ann/
        layout.rival = layout.rival or Rival(len(layout.roles), Role.CLASS, slight=True)
    return sure or likely


def _set_small_folders_aside(layout: Layout, siblings: Siblings) -> bool:
    """`Examples/` beside `Dataset/<class>/`. Gives whether that is the layout."""
    main = max(siblings, key=lambda name: (not names.is_aside(name), siblings[name].photos))
    others = [name for name in siblings if name != main and not is_unlabelled(name)]
    contents, depth = siblings[main], len(layout.roles)
    if any(one.photos > contents.photos for one in siblings.values()):
        return False
    if any(map(collection_in, [main, *others])) or layout.knows_any([main, *others]):
        return False
    is_split = len({*map(collection_in, contents.children)} - {None}) > 1
    is_set = is_split or names.only_holds(main)
    by_name = bool(others) and all(map(names.is_aside, others))
    by_shape = contents.leaves > 1 and not any(siblings[name].children for name in others)
    small = 0 < sum(siblings[name].photos for name in others) <= SMALL * contents.photos
    of_classes = contents.leaves > 1 and names.could_be_classes(contents.children)
    stands_out = is_split or small or not others  # unlike photos/Ann/ beside drawings/
    sure = (by_name and (is_set or of_classes)) or (is_set and by_shape and stands_out)
    likely = (by_shape and (is_set or (small and of_classes))) or (by_name and contents.leaves > 1)
    if sure or likely:
        layout.asides |= {(depth, name) for name in others}
    if likely and not sure:
        layout.rival = layout.rival or Rival(depth, Role.NOTHING, slight=False)
    return sure
