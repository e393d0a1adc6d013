"""Photos sorted into folders: `<class>/` or `<collection>/<class>/`, then perhaps `<group>/`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from teacup.errors import BadFile
from teacup.formats.sources.source import Entry, Source
from teacup.intake.decoding import SUFFIXES, check_starts_like_a_photo
from teacup.intake.files import File
from teacup.terms import Collection
from teacup.text import name_key, tidy

Folders = tuple[str, ...]

MAX_WRAPPING = 20  # folders, one inside the other

_SPELLINGS = {
    Collection.TRAINING: "train(ing)?",
    Collection.DEVELOPMENT: "dev(elopment)?|val(id(ation)?)?",
    Collection.FINAL_TEST: "(final)?test(ing)?|final",
    Collection.UNLABELLED: "unlabell?ed(targets?)?",
}


class TopFolders(StrEnum):
    CLASSES = "classes"
    COLLECTIONS = "collections"


@dataclass
class FolderSource(Source):
    top_folders: TopFolders = TopFolders.CLASSES
    doubtful: list[str] = field(default_factory=list)  # folders that could be read the other way


def collection_named(name: str) -> Collection | None:
    """`train`, `Final test`, `val_set` and the other usual spellings."""
    squeezed = re.sub(r"[\s_-]", "", name.casefold())
    for collection, spelling in _SPELLINGS.items():
        if re.fullmatch(f"({spelling})(set|data|images|photos)?", squeezed):
            return collection
    return None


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
    name: str,
    files: list[File],
    top_folders: TopFolders | None = None,
    known_classes: Iterable[str] = (),
) -> FolderSource:
    source = FolderSource(name)
    by_folder: dict[Folders, list[File]] = defaultdict(list)
    for file in photos_among(files, source):
        by_folder[tuple(file.path.split("/")[:-1])].append(file)
    inner = _collections_first(_unwrapped(list(by_folder), {*map(name_key, known_classes)}))
    guess, source.doubtful = _guess(inner)
    source.top_folders = top_folders or guess

    for folders, found in zip(inner, by_folder.values(), strict=True):
        collection = collection_named(folders[0]) if folders else None
        if source.top_folders is TopFolders.CLASSES and collection is not Collection.UNLABELLED:
            collection = None
        elif collection:
            folders = folders[1:]
        elif folders:
            source.skipped += [
                BadFile(f.path, "folder-not-collection", folder=folders[0]) for f in found
            ]
            continue
        label = None
        if folders and collection is not Collection.UNLABELLED:
            label, folders = source.class_named(folders[0]), folders[1:]
        group = tidy("/".join(folders))
        source.entries += [Entry(f.path, f, collection, label, group) for f in found]
    source.classes.sort(key=name_key)
    return source


def _unwrapped(folders: list[Folders], known_classes: set[str]) -> list[Folders]:
    """Drop a top folder that only wraps the rest, as zipping a folder adds."""
    for _ in range(MAX_WRAPPING):
        if len(tops := {path[0] for path in folders if path}) != 1:
            break
        top = tops.pop()
        inside = {path[1] for path in folders if len(path) > 1}
        holds_collections = len({*map(collection_named, inside)} - {None}) > 1
        is_meant = collection_named(top) or name_key(top) in known_classes
        if not inside or (is_meant and not holds_collections):
            break
        folders = [path[1:] for path in folders]
    return folders


def _collections_first(folders: list[Folders]) -> list[Folders]:
    """`mug/train/` beside `mug/test/` is a split too. Read as two groups, it would leak."""
    deep = [path for path in folders if len(path) > 1]
    if all(collection_named(path[1]) and not collection_named(path[0]) for path in deep):
        return [(path[1], path[0], *path[2:]) if len(path) > 1 else path for path in folders]
    return folders


def _guess(folders: list[Folders]) -> tuple[TopFolders, list[str]]:
    """Is `train/` a collection or a vehicle? Gives the guess, and the folders still in doubt."""
    inside: dict[str, set[str]] = defaultdict(set)  # the subfolders of each top folder
    for path in folders:
        if path and collection_named(path[0]) is not Collection.UNLABELLED:
            inside[path[0]].update(map(name_key, path[1:2]))
    named = sorted(top for top in inside if collection_named(top))
    others = [inside[top] for top in inside if top not in named]
    classes = {name for top in named for name in inside[top]}
    if not named:
        return TopFolders.CLASSES, []
    if not others:
        return TopFolders.COLLECTIONS, [] if classes else named
    if classes and (len(named) > 1 or any(not own or own & classes for own in others)):
        return TopFolders.COLLECTIONS, named
    return TopFolders.CLASSES, named
