"""How a source was read, and how a person corrects that. Teacup never guesses in silence."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from pydantic import BaseModel

from teacup.errors import Problem
from teacup.formats.sources.labels.files import TableFile
from teacup.terms import Collection


class Role(StrEnum):
    """What the folders at one depth mean."""

    CLASS = "class"
    COLLECTION = "collection"
    OBJECT = "object"
    NOTHING = "nothing"


class Corrections(BaseModel, frozen=True):
    """What a person has settled. Teacup works out whatever is left empty."""

    levels: tuple[Role, ...] = ()  # one for each of `Reading.levels`, from the top
    label_in_names: bool | None = None  # as in cat.1.jpg
    file_column: str = ""  # this and the next are among a `Table`'s headings
    label_column: str = ""
    tables: dict[str, bool] = {}  # by path: whether to use it
    label: str = ""  # one class for everything
    collection: Collection | None = None  # one collection for everything
    encoding: str = ""  # of text that is not Unicode, as Python names it


NONE = Corrections()


class Level(NamedTuple):
    role: Role
    examples: list[str]  # a few of its folders' names


class Table(NamedTuple):
    path: str
    used: bool
    headings: list[str]
    file_column: str
    label_column: str  # empty where it has a column for each class, or no labels
    collection: Collection | None  # what its name says, as `test.csv` does
    why_unused: Problem | None = None  # None also where a person left it out


class Doubt(NamedTuple):
    """Several readings are likely. A page asks, and a command refuses, naming them all."""

    question: Problem
    choices: list[tuple[Problem, Corrections]]  # each in words, and all that selects it
    slight: bool = False  # the first is far the likeliest, so a command names the rest and goes on


@dataclass
class Reading:
    correctable: bool = False  # False for a format that says what it means, such as a project file
    levels: list[Level] = field(default_factory=list)
    label_in_names: bool | None = None  # None where the files' names hold no labels
    tables: list[Table] = field(default_factory=list)
    stray_tables: list[TableFile] = field(default_factory=list)  # they may name a project's photos
    corrections: Corrections = NONE  # with which to read those
    encoding: str = ""  # empty unless some text was not Unicode
    encoded: list[str] = field(default_factory=list)  # a few names from it, as they were decoded
    doubts: list[Doubt] = field(default_factory=list)  # each is read by its first choice meanwhile
    plain: bool = True  # nothing was assumed that a person should see before a project is made
