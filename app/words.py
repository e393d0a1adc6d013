"""The lab's shared vocabulary: collections, photo IDs, names and percentages."""

import re
import unicodedata
from enum import StrEnum

from app.errors import Refusal
from app.limits import MAX_NAME

VIEWS = {  # here, so that `teacup --help` can name them without loading NumPy
    "pixels": "The photo’s own colours. Easy to follow, and easy to fool.",
    "quick": "What a small pretrained network notices. Far fewer mistakes.",
    "best": "What a large one notices. The fewest mistakes, but slower.",
}
VIEW_NAMES = tuple(VIEWS)


class Collection(StrEnum):
    TRAINING = "training"
    DEVELOPMENT = "development"
    FINAL_TEST = "final-test"
    UNLABELLED = "unlabelled"

    @property
    def caption(self) -> str:
        return (
            "Unlabelled targets" if self is self.UNLABELLED else self.replace("-", " ").capitalize()
        )


class Prompt(StrEnum):
    """The questions on the Notes tab."""

    RULES = "rules"
    OBJECTS = "objects"
    CONDITIONS = "conditions"
    SPLIT = "split"
    COSTS = "costs"
    OTHER = "other"

    @property
    def caption(self) -> str:
        return {
            "rules": "Label rules",
            "objects": "Objects",
            "conditions": "Conditions",
            "split": "The split",
            "costs": "Which mistake costs more",
            "other": "Anything else",
        }[self]


def photo_id(number: int) -> str:
    """P0012. The letter keeps a spreadsheet from reading it as a number and dropping the zeros."""
    return f"P{number:04d}"


def photo_number(text: str) -> int | None:
    """The number in a photo ID. Seven digits are no ID: cameras name files P1010001."""
    match = re.fullmatch(r"[Pp]([0-9]{4,6})", text)
    return int(match[1]) if match else None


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


def percent(share: float) -> str:
    """65%, or 97.6%. Only all of them is 100%, and only none is 0%."""
    if 0 < share < 1:
        share = min(max(share, 0.001), 0.999)
    return f"{round(100 * share, 1):g}%"


def roughly(share: float) -> str:
    """43%, for a figure whose decimals mean nothing. Near the ends they do mean something."""
    return f"{round(100 * share)}%" if 0.005 < share < 0.995 else percent(share)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
