"""Changing stored text without overwriting what the person has not seen."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from teacup.text import tidy

# A word with the space before it. Scripts that use no spaces are cut into short pieces.
_WORD = re.compile(r"\s*\S{1,30}|\s+")


class Clash(Exception):
    """The stored text is newer than the edit knew, and stays. `both` joins the two, if any does."""

    def __init__(self, stored: str, both: str | None = None) -> None:
        super().__init__(stored)
        self.stored, self.both = stored, both


class Edit(NamedTuple):
    """`seen` is the text that the person started from, then their own saves that had no answer."""

    text: str
    seen: Sequence[str] = ()

    def over(self, stored: str, tidied: Callable[[str], str] = tidy) -> str:
        """The text to store in place of this one. Sending an edit twice is no clash."""
        if tidied(stored) not in map(tidied, ["", self.text, *self.seen]):
            raise Clash(stored)
        return tidied(self.text)


class _Change(NamedTuple):
    """The words from `start` up to `end` became `text`."""

    start: int
    end: int
    text: str


def merged(base: str, theirs: str, mine: str) -> str:
    """`base` with the changes of both. Where both changed the same words, theirs come first."""
    words = _WORD.findall(base)
    sides = [list(_changes(words, text)) for text in (theirs, mine)]
    pieces, done = [], 0
    for start, end in _stretches(sides[0] + sides[1]):
        before = "".join(words[start:end])
        versions = [_changed(words, start, end, side) for side in sides]
        pieces += [*words[done:start], _joined(*[one for one in versions if one != before])]
        done = end
    return "".join(pieces + words[done:])


def _changes(words: list[str], text: str) -> Iterator[_Change]:
    new = _WORD.findall(text)
    for kind, start, end, first, last in SequenceMatcher(None, words, new).get_opcodes():
        if kind != "equal":
            yield _Change(start, end, "".join(new[first:last]))


def _stretches(changes: list[_Change]) -> list[tuple[int, int]]:
    """Where anything changed. Changes that touch make one stretch."""
    found: list[tuple[int, int]] = []
    for start, end, _ in sorted(changes):
        if found and start <= found[-1][1]:
            found[-1] = found[-1][0], max(end, found[-1][1])
        else:
            found.append((start, end))
    return found


def _changed(words: list[str], start: int, end: int, changes: list[_Change]) -> str:
    pieces, done = [], start
    for change in changes:
        if start <= change.start <= end:
            pieces += [*words[done : change.start], change.text]
            done = change.end
    return "".join(pieces + words[done:end])


def _joined(first: str = "", second: str = "") -> str:
    if second.startswith(first) or first.startswith(second):
        return max(first, second, key=len)
    return first + second if second[0].isspace() else f"{first}\n{second}"
