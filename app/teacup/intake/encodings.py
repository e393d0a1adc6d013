"""Text that is not Unicode is ambiguous. A library picks its code page, unless a person has."""

import codecs
import re
from collections.abc import Sequence
from itertools import islice

import chardet

from teacup.errors import BadFile, Refusal

UNICODE = ("utf-8", "utf-8-sig", "utf-16")
# In each language, Windows saves tables in one code page and spells a zip's names in another.
_LIKELY = {
    "cp1252": "cp850",
    "cp1250": "cp852",
    "cp1254": "cp857",
    "cp1251": "cp866",
    "gb18030": "gb18030",
    "big5hkscs": "big5hkscs",
    "cp932": "cp932",
    "cp949": "cp949",
}
# These are only ever chosen by a person: each one more makes wrong picks likelier.
_OTHERS = {
    "cp1253": "cp737",
    "cp1257": "cp775",
    "cp1255": "cp862",
    "cp1256": "cp720",
    "cp874": "cp874",
}
IN_TABLES, IN_ZIPS = tuple(_LIKELY), tuple(_LIKELY.values())
PAIRS = _LIKELY | _OTHERS
OFFERED = (*dict.fromkeys(one for pair in PAIRS.items() for one in pair), "mac-roman")

MAX_WORDS = 20_000
WESTERN_WEIGHT = 2  # one or two accents fit many languages about equally
_NOT_FOR_FILES = {"charmap", "idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}
# Words with bytes beyond ASCII. The byte after one of those may be its character's second half.
_WORD = re.compile(rb"(?<![A-Za-z ])[A-Za-z ]*(?:[\x80-\xff]+[@-~]?[A-Za-z ]*){1,99}")


def named(encoding: str) -> str:
    """Python's name for a text encoding."""
    try:
        "a".encode(encoding)  # refuses codecs such as "hex"
        if (name := codecs.lookup(encoding).name) not in _NOT_FOR_FILES:
            return name
    except (LookupError, ValueError):
        pass
    raise Refusal("encoding-unknown", encoding=encoding[:40])


def beside(in_zip: str) -> str:
    """The code page of tables, on a computer that spells a zip's names in this one."""
    return next((table for table, names in PAIRS.items() if names == in_zip), in_zip)


def pick(data: bytes, likely: Sequence[str], chosen: str = "") -> str:
    """Unicode is read as Unicode, whatever was chosen for other text that came with it."""
    chosen = chosen and named(chosen)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"  # the text says so itself
    # Each word once: the same few labels and ".png" on every line drown out the language.
    words = dict.fromkeys(word[0] for word in islice(_WORD.finditer(data), MAX_WORDS))
    ranked = chardet.detect_all(
        b"".join(word + b" " for word in words),
        ignore_threshold=True,
        include_encodings=[*UNICODE, *likely],
        no_match_encoding=None,
        compat_names=False,
    )
    weights: dict[str | None, int] = {likely[0]: WESTERN_WEIGHT}
    best = max(ranked, key=lambda one: one["confidence"] * weights.get(one["encoding"], 1))
    found = best["encoding"]
    return found if found in UNICODE else chosen or found or likely[0]


def assumed(encoding: str) -> str:
    """What a person must be told of: nothing, for Unicode."""
    return "" if encoding in UNICODE else encoding


def decoded(name: str, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise BadFile(name, "encoding-wrong", encoding=encoding) from error
