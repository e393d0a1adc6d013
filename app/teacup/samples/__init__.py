"""Projects that the lab can make by itself, for trying it without photos."""

from dataclasses import replace
from typing import NamedTuple

from teacup.formats.sources.source import Source
from teacup.samples import digits, drawn

MAKERS = {
    "drawn": drawn.fair,
    "lopsided": drawn.lopsided,
    "leaky": drawn.leaky,
    "shortcut": drawn.shortcut,
    "digits": digits.source,
}


class Words(NamedTuple):
    """A sample's text, in the language of whoever asked for it."""

    name: str
    origin: str
    classes: list[tuple[str, str]]  # each one's name and rule
    group: str  # an object's name, with {} for its number


def make(sample: str, words: Words) -> Source:
    source = MAKERS[sample]()
    names = {key: name for key, (name, _) in zip(source.classes, words.classes, strict=True)}
    entries = [
        replace(
            entry,
            label=entry.label and names[entry.label],
            group=entry.group and words.group.replace("{}", entry.group),
        )
        for entry in source.entries
    ]
    return Source(words.name, entries, list(names.values()))
