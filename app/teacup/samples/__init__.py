"""Projects that the lab can make by itself, for trying it without photos."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from teacup.formats.sources.source import Source
from teacup.samples import digits, drawn


class Sample(NamedTuple):
    name: str
    origin: str
    rules: Mapping[str, str]
    make: Callable[[], Source]


_DRAWN = "Drawn by a program, not photographed."
_RULES = {"mug": "It has a handle.", "glass": "It has no handle, and you can see through it."}

SAMPLES = {
    "drawn": Sample(
        "Drawn mugs and glasses",
        f"{_DRAWN} Each object appears in one collection only.",
        _RULES,
        drawn.fair,
    ),
    "lopsided": Sample("The 97.6% trap", _DRAWN, _RULES, drawn.lopsided),
    "leaky": Sample("A leaky split", _DRAWN, _RULES, drawn.leaky),
    "shortcut": Sample("A background shortcut", _DRAWN, _RULES, drawn.shortcut),
    "digits": Sample(
        "Handwritten digits",
        "1,797 digits of 8 × 8 pixels that come with scikit-learn. From the UCI optical digits "
        "data, by E. Alpaydin and C. Kaynak.",
        {str(digit): f"The writer meant a {digit}." for digit in range(10)},
        digits.source,
    ),
}
