"""The reader's language, and the functions that mark text for translation.

A message is a whole sentence, with `%(name)s` for its values. Whole numbers among them are written
as the language writes them, so a number that is a name, such as a port, is given as text.
"""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import lru_cache
from gettext import NullTranslations
from numbers import Integral
from typing import NamedTuple

from babel.numbers import format_decimal


class Language(NamedTuple):
    locale: str
    translations: NullTranslations


ENGLISH = Language("en_GB", NullTranslations())
current = ContextVar("language", default=ENGLISH)


class Translator(NamedTuple):
    """`kind` makes the text that values are put into. For a page, it escapes them."""

    kind: Callable[[str], str]

    def gettext(self, message: str, /, **values: object) -> str:
        return self._filled(current.get().translations.gettext(message), values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        return self._filled(current.get().translations.pgettext(context, message), values)

    def ngettext(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The number is among the values, as `count`."""
        message = current.get().translations.ngettext(one, many, count)
        return self._filled(message, {"count": count, **values})

    def _filled(self, message: str, values: Mapping[str, object]) -> str:
        return self.kind(message) % {
            name: number(int(value)) if isinstance(value, Integral) else value
            for name, value in values.items()
        }


gettext, ngettext = Translator(str).gettext, Translator(str).ngettext

Message = str | tuple[str, str]
"""Marked for translation, and not translated yet. A pair is for one and for many."""


def N_(message: str) -> str:
    return message


def NN_(one: str, many: str) -> tuple[str, str]:
    return one, many


def translated(message: Message, values: Mapping[str, object]) -> str:
    """A pair goes by the value called `count`."""
    if isinstance(message, str):
        return gettext(message, **values)
    count = values["count"]
    assert isinstance(count, int)
    return ngettext(*message, count, **values)


def number(value: float, pattern: str | None = None) -> str:
    """1,234. A pattern is one of Unicode's, such as `0.00` or `0%`."""
    return _number(value, pattern, current.get().locale)


@lru_cache(maxsize=10_000)  # a page has hundreds, and mostly the same ones
def _number(value: float, pattern: str | None, locale: str) -> str:
    return format_decimal(value, pattern, locale)
