"""The sentence for each `Problem`. Each says what happened, and what to do next."""

from teacup.errors import Problem, Value
from teacup.terms import Collection
from teacup.wording.captions import caption
from teacup.wording.language import translated
from teacup.wording.numbers import listed
from teacup.wording.problems import files, lab, learning

SENTENCES = files.SENTENCES | lab.SENTENCES | learning.SENTENCES


def said(problem: Problem) -> str:
    code, values = problem
    if code not in SENTENCES:  # TEMPORARY
        return f"{values['file']} {code}." if "file" in values else code
    return translated(SENTENCES[code], {name: _shown(name, one) for name, one in values.items()})


def _shown(name: str, value: Value) -> str | int:
    if name == "collection":
        return caption(Collection(str(value)))
    return listed(value) if isinstance(value, list) else value
