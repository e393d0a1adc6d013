"""Skipped files by cause, so that one broken photo is not lost among thousands of documents."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from teacup.errors import Problem


class Cause(NamedTuple):
    code: str
    total: int
    first: list[Problem]


def by_cause(problems: Iterable[Problem], most: int = 5) -> list[Cause]:
    """Every cause with its first few problems. The rarest leads, as it is the least expected."""
    found: dict[str, list[Problem]] = defaultdict(list)
    for problem in problems:
        found[problem.code].append(problem)
    causes = [Cause(code, len(own), own[:most]) for code, own in found.items()]
    return sorted(causes, key=lambda cause: cause.total)
