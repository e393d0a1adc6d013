"""What people type, tidied and checked."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from teacup.errors import Refusal
from teacup.limits import MAX_NAME


def tidy(text: str) -> str:
    """One line, with single spaces and no control characters, and accents in one spelling."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """Names with the same key are the same name: `Mug` and `mug `."""
    return tidy(name).casefold()


def checked(text: str, field: str, *, limit: int = MAX_NAME, required: bool = True) -> str:
    """A line that somebody typed into this field, tidied."""
    text = tidy(text)
    if required and not text:
        raise Refusal(f"{field}-empty")
    _check_length(text, field, limit)
    return text


def checked_text(text: str, field: str, limit: int) -> str:
    """As `checked`, for text that keeps its lines."""
    _check_length(text, field, limit)
    return "\n".join(map(tidy, text.strip().splitlines()))


def _check_length(text: str, field: str, limit: int) -> None:
    if len(text) > limit:
        raise Refusal(f"{field}-too-long", start=text[:20], length=len(text), most=limit)


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else with the first free number after it: `mug (2)`."""
    keys = {*map(name_key, taken)}
    numbered = (f"{name[: MAX_NAME - 10]} ({repeat})" for repeat in count(2))
    return next(one for one in chain([name], numbered) if name_key(one) not in keys)
