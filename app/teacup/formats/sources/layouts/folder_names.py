"""What the name of a folder says about it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from teacup.terms import Collection

_SPELLINGS = {
    Collection.TRAINING: "train(ing)?",
    Collection.DEVELOPMENT: "dev(elopment)?|val(id(ation)?)?",
    Collection.FINAL_TEST: "(final)?test(ing)?|final",
    Collection.UNLABELLED: "unlabell?ed(targets?)?",
}
_HINTS = {  # these mean a collection only beside another one
    Collection.DEVELOPMENT: "eval(uation)?|validate",
    Collection.FINAL_TEST: "holdout|tests",
    Collection.UNLABELLED: "pred(ict(ions?)?)?|inference",
}
_HOLDERS = "(image|img|photo|picture|pic|file|dataset|jpe?g|png)s?|data|set|all|my|archive"
_PARTS = f"{_HOLDERS}|part|of|batch|chunk|shard|vol(ume)?|download|train(ing)?|test(ing)?"
_ASIDES = "(example|sample|demo|preview|doc|figure|asset|screenshot|thumbnail|extra)s?|readme|misc"
_SESSIONS = "day|week|session|lesson|round|take|group|team|student|pupil|camera"
_LOOKS = (
    "red|green|blue|yellow|black|white|gr[ae]y|brown|pink|purple|big|small|large|tall|short|old|new"
    "|front|back|side|top|left|right|near|far|light|dark|bright|dim|(in|out)(door|side)s?"
    "|morning|evening|night|(mon|tues|wednes|thurs|fri|satur|sun)day|home|school|kitchen|desk"
)
_WORD = re.compile(r"[A-Z]?[a-z]+(?![^\W\d_A-Z])|[A-Z]+(?=[A-Z][a-z])|[^\W\d_]+")
_DOWNLOAD_NUMBER = re.compile(r"(-\d{8}T\d{6}Z(-\d+)?)?[-.]0\d\d$| \(\d+\)$|part\W?\d+$|\dof\d")


def words(name: str) -> list[str]:
    """`seg_train2` and `SegTrain` both give seg and train."""
    return [word.casefold() for word in _WORD.findall(name)]


def _only(pattern: str, name: str) -> bool:
    found = words(name)
    return bool(found) and all(re.fullmatch(pattern, word) for word in found)


@lru_cache(maxsize=4096)
def collection_named(name: str) -> Collection | None:
    """`train`, `Final test`, `val_set` and the other usual spellings."""
    squeezed = re.sub(r"[\s_-]", "", name.casefold())
    for collection, spelling in _SPELLINGS.items():
        if re.fullmatch(f"({spelling})(set|data|images|photos)?", squeezed):
            return collection
    return None


@lru_cache(maxsize=4096)
def _collection_word(word: str) -> Collection | None:
    hinted = (collection for collection, hint in _HINTS.items() if re.fullmatch(hint, word))
    return collection_named(word) or next(hinted, None)


def collection_in(name: str) -> Collection | None:
    """As in `seg_train` or `test1`. So also in `test tube`: the name alone proves nothing."""
    found = {_collection_word(word) for word in words(name) if word != "final"} - {None}
    if Collection.UNLABELLED in found:
        return Collection.UNLABELLED
    return found.pop() if len(found) == 1 else collection_named(name)


def affix(name: str) -> tuple[str, ...]:
    """What a name says besides its collection: seg for `seg_train`, nothing for `test_images2`."""
    return tuple(w for w in words(name) if not (_collection_word(w) or re.fullmatch(_PARTS, w)))


def split_in_two(names: Iterable[str]) -> dict[str, tuple[str, str]]:
    """The collection's word and the class in each of `mug_train`, `mug_test` and `glass_train`."""
    halves = {}
    for name in names:
        word = next((w for w in _WORD.finditer(name) if collection_named(w[0])), None)
        if not word or not affix(name):
            return {}
        halves[name] = word[0], (name[: word.start()] + name[word.end() :]).strip(" _-.")
    pairs = {(collection_named(word), label) for word, label in halves.values()}
    return halves if 1 < len({label for _, label in pairs}) < len(pairs) else {}


def only_holds(name: str) -> bool:
    """`images` or `My data`."""
    return _only(_HOLDERS, name)


def says_no_class(name: str) -> bool:
    """Keras reads only photos in folders, so test photos are often put in `unknown/`."""
    return only_holds(name) or _only("unknown|unsorted|none|no|label|all|class(es)?", name)


def is_aside(name: str) -> bool:
    """`Examples` or `sample images`."""
    return _only(f"{_ASIDES}|{_HOLDERS}", name) and not only_holds(name)


def could_be_classes(names: Iterable[str]) -> bool:
    """Unlike `day 1`, `a` or `blue mug`, which are how people name objects and sessions."""

    def is_object(name: str) -> bool:
        looks = any(re.fullmatch(_LOOKS, word) for word in words(name))
        return looks or bool(re.search(r"\d|^[a-zA-Z]$", name))

    verdicts = [is_object(name) for name in names]
    return sum(verdicts) * 2 < len(verdicts)


def are_numbered(names: Iterable[str]) -> bool:
    """One name with different numbers. `class 1` and `class 2` say what they are."""
    bases = [tuple(words(_DOWNLOAD_NUMBER.sub("", name))) or tuple(words(name)) for name in names]
    return len(bases) > 1 and len({*bases}) == 1 and bases[0] not in ((), ("class",))


def are_parts(names: list[str]) -> bool:
    """`part1` and `part2`, or `archive` and `archive (1)`."""
    return are_numbered(names) and all(_only(_PARTS, name) for name in names)


def are_downloads(names: list[str]) -> bool:
    """`pets-001` and `pets-002`, as a browser or a cloud drive numbers them."""
    unnumbered = sum(not _DOWNLOAD_NUMBER.search(name) for name in names)
    return are_numbered(names) and unnumbered <= 1


def are_sessions(names: list[str]) -> bool:
    return all(_only(_SESSIONS, name) for name in names)
