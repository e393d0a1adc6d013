"""What people type, tidied and checked."""

import re
import unicodedata

from teacup.errors import Refusal
from teacup.limits import MAX_NAME


def tidy(text: str) -> str:
    """One line, with single spaces and no control characters, and accents in one spelling."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(name: str) -> str:
    """Names with the same key are the same name: `Mug` and `mug `."""
    return tidy(name).casefold()


def checked(text: str, what: str, *, limit: int = MAX_NAME, required: bool = True) -> str:
    """A line that somebody typed, tidied, or a refusal that calls it `what`."""
    text = tidy(text)
    if required and not text:
        raise Refusal(f"{what} is empty. Type one and try again.")
    if len(text) > limit:
        raise Refusal(f"{what} is too long: {len(text)} characters, where {limit} are allowed.")
    return text


def checked_text(text: str, what: str, limit: int) -> str:
    """As `checked`, for text that keeps its lines."""
    if len(text) > limit:
        raise Refusal(f"{what} can be at most {limit:,} characters long.")
    return "\n".join(map(tidy, text.strip().splitlines()))
