"""Photos sorted into folders: `<class>/` or `<collection>/<class>/`, then perhaps `<group>/`."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import dropwhile
from typing import NamedTuple

from teacup.errors import BadFile, Problem
from teacup.formats.sources.layouts import levels
from teacup.formats.sources.layouts.folder_names import collection_in, collection_named
from teacup.formats.sources.layouts.layout import (
    Folders,
    Layout,
    Rival,
    classes_among,
    collections_among,
    holders_among,
)
from teacup.formats.sources.reading import NONE, Corrections, Doubt, Level, Role
from teacup.formats.sources.source import Entry, Source
from teacup.intake.decoding import SUFFIXES, check_starts_like_a_photo
from teacup.intake.files import File
from teacup.terms import Collection
from teacup.text import name_key, tidy

EXAMPLES = 4  # how many of a level's folders are named


class FolderSource(Source):
    """Its classes are only what Teacup made of some names."""


class Place(NamedTuple):
    collection: Collection | None
    label: str
    group: str


Meaning = Role | Collection | None
"""Of one folder: its role, or the collection that it names. None if it should name one."""


def photos_among(files: Iterable[File], source: Source) -> list[File]:
    """Set other files aside first, so that a folder of documents does not become a class."""
    photos = []
    for file in files:
        try:
            if file.suffix not in SUFFIXES:
                check_starts_like_a_photo(file.path, file.start(16))
            photos.append(file)
        except BadFile as error:
            source.skipped.append(error)
    return photos


def read(
    name: str, files: list[File], corrections: Corrections = NONE, known_classes: Iterable[str] = ()
) -> FolderSource:
    source = FolderSource(name)
    by_folder: dict[Folders, list[File]] = defaultdict(list)
    for file in photos_among(files, source):
        by_folder[tuple(file.path.split("/")[:-1])].append(file)
    counts = {folders: len(found) for folders, found in by_folder.items()}
    layout = levels.lay_out(counts, {*map(name_key, known_classes)})
    roles = corrections.levels or tuple(layout.roles)
    if roles and not layout.roles:
        raise BadFile(name, "levels-without-folders")
    if len(roles) != len(layout.roles):
        tops = [f"{next(iter(siblings))}/" for siblings in layout.folders]
        raise BadFile(name, "levels-miscounted", count=len(tops), example="".join(tops))
    meanings = [_meanings(layout, depth, role) for depth, role in enumerate(roles)]

    for branch, found in zip(layout.branches, by_folder.values(), strict=True):
        way = zip(branch.taken, meanings, strict=True)
        match _place([(folder, meant[folder]) for folder, meant in way if folder]):
            case str(stray):
                source.skipped += [
                    BadFile(f.path, "folder-not-collection", folder=stray) for f in found
                ]
                source.reading.plain = False
            case Place(collection, label, group):
                own = source.class_named(label) if label else None
                source.entries += [Entry(file.path, file, collection, own, group) for file in found]

    source.reading.correctable = True
    source.reading.levels = [Level(role, _examples(layout, n)) for n, role in enumerate(roles)]
    if layout.rival and not corrections.levels:
        source.reading.doubts.append(_doubt(layout, layout.rival, corrections))
    source.reading.plain &= _is_plain(source, layout, roles)
    return source


def _meanings(layout: Layout, depth: int, role: Role) -> dict[str, Meaning]:
    siblings = layout.folders[depth]
    meant: dict[str, Meaning] = dict.fromkeys(siblings, role)
    if role is Role.COLLECTION:
        meant = dict.fromkeys(siblings)
        meant |= dict.fromkeys(holders_among(siblings), Role.NOTHING)
        meant |= collections_among(siblings) or {
            name: collection for name in siblings if (collection := collection_in(name))
        }
        meant |= dict.fromkeys(classes_among(siblings), Role.CLASS)
    for name in siblings:
        is_aside = role is Role.NOTHING and (depth, name) in layout.asides
        if is_aside or collection_named(name) is Collection.UNLABELLED:
            meant[name] = Collection.UNLABELLED
    return meant


def _place(way: list[tuple[str, Meaning]]) -> Place | str:
    """Where a way down the folders leads, or the folder on it that is no collection."""
    collection, label, group = None, "", []
    above = ""
    for folder, meaning in way:
        if meaning is None:
            return folder
        if isinstance(meaning, Collection):
            collection = meaning
        elif meaning is Role.CLASS and collection is not Collection.UNLABELLED and not label:
            label = tidy(folder)
        elif meaning is not Role.NOTHING and folder != above:
            group.append(folder)
        above = folder
    labelled = collection is not Collection.UNLABELLED
    return Place(collection, label if labelled else "", tidy("/".join(group)))


def _examples(layout: Layout, depth: int) -> list[str]:
    siblings = layout.folders[depth]
    return sorted(siblings, key=lambda name: -siblings[name].photos)[:EXAMPLES]


def _doubt(layout: Layout, rival: Rival, corrections: Corrections) -> Doubt:
    def choice(roles: tuple[Role, ...]) -> tuple[Problem, Corrections]:
        if roles[rival.depth] is Role.COLLECTION:
            named = [*collections_among(layout.folders[rival.depth])][:EXAMPLES]
            words = Problem("read-as-collections", {"count": len(named), "folders": named})
        else:
            classes = _examples(layout, roles.index(Role.CLASS) if Role.CLASS in roles else -1)
            words = Problem("read-as-classes", {"folders": classes})
        return words, corrections.model_copy(update={"levels": roles})

    choices = [choice(tuple(layout.roles)), choice(layout.roles_if(rival))]
    return Doubt(Problem("which-folders-are-classes", {}), choices, rival.slight)


def _is_plain(source: Source, layout: Layout, roles: tuple[Role, ...]) -> bool:
    """`<collection>/<class>/` or `<class>/`, perhaps inside the folder that was zipped."""
    pairs = zip(roles, layout.folders, strict=True)
    meant = list(dropwhile(lambda pair: pair[0] is Role.NOTHING and len(pair[1]) == 1, pairs))
    if [role for role, _ in meant] not in ([Role.CLASS], [Role.COLLECTION, Role.CLASS]):
        return False
    usual = len(meant) == 1 or all(map(collection_named, meant[0][1]))
    placed = all(one.label or one.collection is Collection.UNLABELLED for one in source.entries)
    return usual and placed
