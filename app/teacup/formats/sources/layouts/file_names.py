"""Labels in the names of files, as in `cat.1.jpg`, `dog (2).jpg` or `003_cat.jpg`."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from teacup.errors import Problem
from teacup.formats.sources.layouts import folder_names
from teacup.formats.sources.layouts.folder_names import collection_in, collection_named, words
from teacup.formats.sources.reading import Corrections, Doubt
from teacup.formats.sources.source import Entry, Source
from teacup.limits import MAX_CLASSES
from teacup.terms import Collection
from teacup.text import name_key

NEARLY_ALL = 0.9

_LABELLED = re.compile(
    r"([^\d.]+)\.\w.*"  # cat.1 and cat.3fk2a
    r"|(\D+)\d[\d ._()-]*"  # cat1 and cat (1)
    r"|(\D+)[ _-]\d.*"  # cat_1_left
    r"|([^\d_]+)_[0-9a-f-]{8,}"  # cat_9f3c01ab
    r"|\d+[ ._-]+(\D+)"  # 1_cat
    r"|(\d)_\d+"  # 7_001, of a digit
)
_CAMERAS = re.compile(  # what cameras, phones and programs call any picture
    "(mv|c)?img[ep]?|dsc[fn]?|pxl|dji|gopr|pict?|pano|burst|win|sam|mg|vid|wp|fb|received|signal"
    "|(image|photo|picture|pic|file|frame|sample|scan|capture)s?|screen(shot)?|shot|snap(shot|chat)?"
    "|whats|app|webcam|camera|untitled|unnamed|unknown|download|copy|of|jpe?g|png"
    "|foto|bild|image[nm]|immagine|afbeelding|zdjęcie|obraz|resim|фото|изображение|写真|画像|图片|사진"
)


def apply(source: Source, corrections: Corrections, known: set[str]) -> None:
    """Label photos by their names where nothing else labels them, or where a person says so."""
    found = [_label_in(entry) for entry in source.entries]
    if all(map(collection_named, {*found} - {""})):  # train_1.jpg and test_1.jpg
        return
    halves = folder_names.split_in_two({*found} - {""})
    labels = [halves[one][1] if one in halves else one for one in found]
    places = _places_to_label(source, labels)
    counts = Counter(name_key(labels[place]) for place in places if labels[place])
    classes = {*map(name_key, source.classes)}
    fills_in = bool(counts) and {*counts} <= classes
    fit = counts.total() / max(len(places), 1)
    agree = all(name_key(labels[n]) == name_key(source.entries[n].label or "") for n in places)
    if agree or not (fills_in or 1 < len(counts) <= MAX_CLASSES):
        return
    if fit < 0.5 and not corrections.label_in_names:
        return

    wanted = corrections.label_in_names
    if wanted is None and any(table.used for table in source.reading.tables):
        wanted = False
    elif wanted is None and fills_in:
        wanted = fit >= NEARLY_ALL and not source.entries[places[0]].label
    elif wanted is None:
        open_to_it = _has_no_real_classes(source, known) and counts.total() > len(counts)
        wanted = open_to_it and fit >= NEARLY_ALL and _read_like_classes(counts, labels, known)
        if open_to_it and not wanted:
            source.reading.doubts.append(_doubt(source, places, labels, corrections))
    source.reading.label_in_names = wanted
    if not wanted:
        return
    chosen = {*places}
    for place, (entry, label) in enumerate(zip(source.entries, labels, strict=True)):
        if entry.collection is Collection.UNLABELLED or (entry.label and place not in chosen):
            continue
        own = source.class_named(label) if name_key(label) in counts else None
        stated = collection_named(halves[found[place]][0]) if halves and label else None
        source.entries[place] = replace(entry, label=own, collection=entry.collection or stated)
    source.reading.plain = False


def _label_in(entry: Entry) -> str:
    match = _LABELLED.fullmatch(entry.path.rpartition("/")[2].rsplit(".", 1)[0])
    return _unless_a_cameras(match[match.lastindex or 0].strip(" ._-(")) if match else ""


@lru_cache(maxsize=4096)
def _unless_a_cameras(text: str) -> str:
    """`IMG_E` and `Copy of DSC` are none either. `cat_photo` is cat."""
    own = [word for word in words(text) if not _CAMERAS.fullmatch(word)]
    if len(own) == len(words(text)):
        return text if own or text.isdigit() else ""
    return " ".join(own) if len("".join(own)) > 2 else ""


def _places_to_label(source: Source, labels: list[str]) -> list[int]:
    """The photos whose names decide: those with no class, or else all. Test photos come last."""
    entries = source.entries
    placed = [n for n, entry in enumerate(entries) if entry.collection is not Collection.UNLABELLED]
    bare = [n for n in placed if not entries[n].label]
    for places in (bare, placed):
        untested = [n for n in places if entries[n].collection is not Collection.FINAL_TEST]
        for some in (untested, places):
            if any(labels[n] for n in some):
                return some
    return []


def _has_no_real_classes(source: Source, known: set[str]) -> bool:
    """One folder holds everything, or the parts of a download do."""
    classes = source.classes
    parts = folder_names.are_parts(classes) or folder_names.are_downloads(classes)
    return (len(classes) < 2 or parts) and known.isdisjoint(map(name_key, classes))


def _read_like_classes(counts: Counter[str], labels: list[str], known: set[str]) -> bool:
    """Not like `a1.jpg`, `ABC_0001.jpg`, `day 1.jpg` or one photo each of many things."""
    if {*counts} <= known:
        return True
    codes = any(re.fullmatch("[a-zA-Z]{1,2}|[A-Z]{3,4}", one) for one in {*labels})
    splits = all(map(collection_in, counts))
    repeated = sum(n for n in counts.values() if n > 1) >= NEARLY_ALL * counts.total()
    return repeated and not codes and not splits and folder_names.could_be_classes(counts)


def _doubt(source: Source, places: list[int], labels: list[str], given: Corrections) -> Doubt:
    first = {labels[place]: place for place in reversed(places) if labels[place]}
    some = sorted(first, key=name_key)[:4]
    example = source.entries[first[some[0]]].path.rpartition("/")[2]
    no, yes = (given.model_copy(update={"label_in_names": one}) for one in (False, True))
    return Doubt(
        Problem("are-labels-in-names", {"photo": example}),
        [(Problem("names-hold-no-labels", {}), no), (Problem("names-hold", {"labels": some}), yes)],
        slight=bool(source.classes),
    )
