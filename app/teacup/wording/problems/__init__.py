"""The sentence for each `Problem`. Each says what happened, and what to do next."""

from teacup.errors import Problem, Value
from teacup.terms import Collection
from teacup.wording.captions import caption
from teacup.wording.language import gettext, translated
from teacup.wording.numbers import listed
from teacup.wording.problems import (
    fields,
    files,
    folders,
    hosting,
    lab,
    label_tables,
    learning,
    other_tools,
    plans,
)

SENTENCES = (
    fields.SENTENCES
    | files.SENTENCES
    | folders.SENTENCES
    | hosting.SENTENCES
    | lab.SENTENCES
    | label_tables.SENTENCES
    | learning.SENTENCES
    | other_tools.SENTENCES
    | plans.SENTENCES
)


def said(problem: Problem) -> str:
    code, values = problem
    return translated(SENTENCES[code], {name: _shown(name, one) for name, one in values.items()})


def _shown(name: str, value: Value) -> str | int:
    if name == "collection":
        return caption(Collection(str(value)))
    if name == "file" and not value:
        return gettext("What you brought")
    return listed(value) if isinstance(value, list) else value
