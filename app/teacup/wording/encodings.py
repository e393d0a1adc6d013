"""What a page calls each encoding of text."""

from teacup.intake.encodings import OFFERED, beside
from teacup.wording.language import N_, gettext

_CAPTIONS = {
    "cp1252": N_("Western European (%(encoding)s)"),
    "cp1250": N_("Central European (%(encoding)s)"),
    "cp1254": N_("Turkish (%(encoding)s)"),
    "cp1251": N_("Cyrillic (%(encoding)s)"),
    "gb18030": N_("Simplified Chinese (%(encoding)s)"),
    "big5hkscs": N_("Traditional Chinese (%(encoding)s)"),
    "cp932": N_("Japanese (%(encoding)s)"),
    "cp949": N_("Korean (%(encoding)s)"),
    "cp1253": N_("Greek (%(encoding)s)"),
    "cp1257": N_("Baltic (%(encoding)s)"),
    "cp1255": N_("Hebrew (%(encoding)s)"),
    "cp1256": N_("Arabic (%(encoding)s)"),
    "cp874": N_("Thai (%(encoding)s)"),
    "mac-roman": N_("Western European (%(encoding)s)"),
}


def caption(encoding: str) -> str:
    words = _CAPTIONS.get(beside(encoding))
    return gettext(words, encoding=encoding) if words else encoding


def choices(current: str) -> list[tuple[str, str]]:
    return [(one, caption(one)) for one in dict.fromkeys([*OFFERED, current]) if one]
