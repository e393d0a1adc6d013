"""The text of the sample projects."""

from teacup.errors import NotFound
from teacup.samples import Words
from teacup.wording.language import gettext


def words_of(sample: str) -> Words:
    if sample == "digits":
        origin = gettext(
            "1,797 digits of 8 × 8 pixels that come with scikit-learn. From the UCI optical digits "
            "data, by E. Alpaydin and C. Kaynak."
        )
        rules = [(one, gettext("The writer meant a %(digit)s.", digit=one)) for one in "0123456789"]
        return Words(gettext("Handwritten digits"), origin, rules, "")

    names = {
        "drawn": gettext("Drawn mugs and glasses"),
        "lopsided": gettext("The 97.6%% trap"),
        "leaky": gettext("A leaky split"),
        "shortcut": gettext("A background shortcut"),
    }
    if sample not in names:
        raise NotFound("no-sample")
    origin = gettext("Drawn by a program, not photographed.")
    if sample == "drawn":
        origin = gettext(
            "Drawn by a program, not photographed. Each object appears in one collection only."
        )
    rules = [
        (gettext("mug"), gettext("It has a handle.")),
        (gettext("glass"), gettext("It has no handle, and you can see through it.")),
    ]
    return Words(names[sample], origin, rules, gettext("drawing %(number)s", number="{}"))
