"""The lab's own terms: views, collections, the notes' prompts, and photo IDs."""

import re
from enum import StrEnum

VIEW_NAMES = ("pixels", "quick", "best")  # here, so that `teacup --help` need not load NumPy


class Collection(StrEnum):
    TRAINING = "training"
    DEVELOPMENT = "development"
    FINAL_TEST = "final-test"
    UNLABELLED = "unlabelled"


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
