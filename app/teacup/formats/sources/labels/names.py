"""What a table's name says: `train.csv`, `valid_labels.xlsx`, `sampleSubmission.csv`."""

import re

from teacup.formats.sources.folders import collection_named
from teacup.terms import Collection

_PLACEHOLDERS = re.compile(
    r"submission|submit|placeholder|dummy|(sample|example)[\W_]*(sub\b|solution|answer|output|pred)"
)


def stem(path: str) -> str:
    return path.rpartition("/")[2].rsplit(".", 1)[0]


def holds_placeholders(path: str) -> bool:
    """A competition's example of how to hand answers in."""
    return bool(_PLACEHOLDERS.search(stem(path).casefold()))


def collection_of(path: str) -> Collection | None:
    """None where it names several. `labels_final.csv` is only the last one that somebody saved."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", stem(path))
    bare = {re.sub(r"(labels?|list|annotations?)$", "", word.lower()) for word in words}
    named = {collection_named(word) for word in bare - {"final"}} - {None}
    return named.pop() if len(named) == 1 else None
