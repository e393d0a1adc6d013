"""The lab's own terms, which pages, commands, files and tables share."""

import re
from enum import StrEnum

VIEW_NAMES = ("pixels", "quick", "best")  # here, so that `teacup --help` need not load NumPy


class Collection(StrEnum):
    TRAINING = "training"
    DEVELOPMENT = "development"
    FINAL_TEST = "final-test"
    UNLABELLED = "unlabelled"


class Met(StrEnum):
    """How a photo came to be unfit for a clean test. Where several hold, the first is told."""

    LOOKED_AT = "looked-at"  # it was in a Final test that the person opened
    USED = "used"  # a run trained on it, or scored it
    USED_ELSEWHERE = "used-elsewhere"  # that, as another of the person's projects sees it
    MARKED_ON = "marked-on"  # it was in a teacher's Final test that their hand-in was scored on


class Prompt(StrEnum):
    """The questions on the Notes tab."""

    RULES = "rules"
    OBJECTS = "objects"
    CONDITIONS = "conditions"
    SPLIT = "split"
    COSTS = "costs"
    OTHER = "other"


def photo_id(number: int) -> str:
    """P0012. The letter keeps a spreadsheet from reading it as a number and dropping the zeros."""
    return f"P{number:04d}"


def photo_number(text: str) -> int | None:
    """The number in a photo ID. Seven digits are no ID: cameras name files P1010001."""
    match = re.fullmatch(r"[Pp]([0-9]{4,6})", text)
    return int(match[1]) if match else None
