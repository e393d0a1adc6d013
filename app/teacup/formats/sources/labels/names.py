"""What a table's name says: `train.csv`, `valid_labels.xlsx`, `sampleSubmission.csv`."""

import re

from teacup.formats.sources.layouts.folder_names import collection_in, words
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
    bare = {re.sub(r"(labels?|list|annotations?)$", "", word) for word in words(stem(path))}
    named = {collection_in(word) for word in bare - {"final"}} - {None, Collection.UNLABELLED}
    return named.pop() if len(named) == 1 else None
