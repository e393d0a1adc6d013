"""Text that is not Unicode is ambiguous. A library picks its code page, unless a person has."""

import codecs
from collections.abc import Sequence

import chardet

from teacup.errors import BadFile, Refusal

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
IN_TABLES = ("cp1252", "cp1250", "cp1254", "cp1251", "cp932", "gb18030", "cp950", "cp949")
IN_ZIPS = ("cp850", "cp852", "cp857", "cp866", "cp932", "gb18030", "cp950", "cp949")
OFFERED = tuple(dict.fromkeys(IN_TABLES + IN_ZIPS))


def named(encoding: str) -> str:
    """Python's name for an encoding that a person chose."""
    try:
        return codecs.lookup(encoding).name
    except (LookupError, ValueError) as error:
        raise Refusal("encoding-unknown", encoding=encoding[:40]) from error


def beside(in_zip: str) -> str:
    """The code page of tables, on the computer that spells a zip's names in this one."""
    return dict(zip(IN_ZIPS, IN_TABLES, strict=True)).get(in_zip, in_zip)


def assumed(data: bytes, likely: Sequence[str], chosen: str) -> str:
    found = chardet.detect(data, include_encodings=[*UNICODE, *likely], compat_names=False)
    return named(chosen or found["encoding"] or "utf-8")


def decoded(name: str, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise BadFile(name, "encoding-wrong", encoding=encoding) from error
