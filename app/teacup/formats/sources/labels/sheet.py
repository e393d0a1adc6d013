"""One sheet while it is read, and the questions that it raises."""

from dataclasses import dataclass, field

from teacup.errors import BadFile, Problem
from teacup.formats.sources.labels import names
from teacup.formats.sources.labels.columns import Column
from teacup.formats.sources.labels.label_column import Choice
from teacup.formats.sources.reading import Corrections, Doubt
from teacup.formats.sources.source import Label
from teacup.terms import Collection

Found = list[tuple[Label, list[int]]]  # each row, and the places of the photos that it fits


@dataclass
class Sheet:
    path: str
    columns: list[Column]
    corrections: Corrections
    file: Column | None = None  # None where it names no photo
    label: Choice = field(default_factory=lambda: Choice([]))
    found: Found = field(default_factory=list)
    used: bool = False
    why_unused: BadFile | None = None
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def headings(self) -> list[str]:
        return [one.heading for one in self.columns]

    @property
    def label_heading(self) -> str:
        has_one = self.label.columns and not self.label.one_for_each_class
        return self.label.columns[0].heading if has_one else ""

    @property
    def wanted(self) -> bool | None:
        """None until a person has said."""
        return self.corrections.tables.get(self.path)

    @property
    def collection(self) -> Collection | None:
        """A predictions.csv may be named after where its photos were, not where they belong."""
        if names.holds_placeholders(self.path):
            return Collection.FINAL_TEST
        is_a_result = any(one.is_headed("actual") for one in self.label.columns)
        return None if is_a_result else names.collection_of(self.path)

    def ask_which(self, question: Problem, correction: str, among: list[Column]) -> None:
        if chosen := getattr(self.corrections, correction):  # a column of another table
            raise self.lacks(chosen)
        choices = []
        for one in among:
            examples = [cell for cell in dict.fromkeys(one.cells) if cell][:3]
            words = Problem("column-with", {"column": one.heading, "examples": examples})
            choices.append((words, self.corrections.model_copy(update={correction: one.heading})))
        self.doubts.append(Doubt(question, [*choices, self._answer(use=False)]))

    def ask_whether(self, question: Problem, *, use: bool, slight: bool = False) -> bool:
        """Gives `use`, which holds meanwhile. An unused table's columns do not matter."""
        doubt = Doubt(question, [self._answer(use=use), self._answer(use=not use)], slight)
        self.doubts = [doubt, *self.doubts] if use else [doubt]
        return use

    def lacks(self, heading: str) -> BadFile:
        return BadFile(self.path, "no-such-column", column=heading, columns=self.headings)

    def _answer(self, *, use: bool) -> tuple[Problem, Corrections]:
        tables = self.corrections.tables | {self.path: use}
        chosen = self.corrections.model_copy(update={"tables": tables})
        if use:
            return Problem("use-table", {"file": self.path}), chosen
        return Problem("ignore-table", {"file": self.path}), chosen
