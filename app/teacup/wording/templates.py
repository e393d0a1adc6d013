"""A Jinja environment that speaks the reader's language."""

from collections.abc import Iterable

import jinja2
from markupsafe import Markup, escape

from teacup.settings import RESOURCES
from teacup.wording import numbers
from teacup.wording.captions import caption
from teacup.wording.language import Translator, number
from teacup.wording.problems import said


def environment() -> jinja2.Environment:
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader(RESOURCES / "templates"),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.newstyle_gettext = True  # type: ignore[attr-defined]
    made.policies["ext.i18n.trimmed"] = True
    html = Translator(Markup)
    made.globals |= {"gettext": html.gettext, "ngettext": html.ngettext, "pgettext": html.pgettext}
    made.filters |= {
        "ago": numbers.ago,
        "bdi": _isolated,
        "caption": caption,
        "left": numbers.left,
        "listed": _listed,
        "number": number,
        "percent": numbers.percent,
        "roughly": numbers.roughly,
        "said": said,
    }
    return made


def _isolated(typed: str) -> Markup:
    """So that a name in a right-to-left script does not reorder the sentence around it."""
    return Markup("<bdi>%s</bdi>") % typed


def _listed(items: Iterable[str]) -> Markup:
    return Markup(numbers.listed(map(escape, items)))
