"""What the lab's terms are called on a page."""

from teacup.terms import Collection, Prompt
from teacup.wording.language import N_, gettext

CAPTIONS = {
    Collection.TRAINING: N_("Training"),
    Collection.DEVELOPMENT: N_("Development"),
    Collection.FINAL_TEST: N_("Final test"),
    Collection.UNLABELLED: N_("Unlabelled targets"),
    Prompt.RULES: N_("Label rules"),
    Prompt.OBJECTS: N_("Objects"),
    Prompt.CONDITIONS: N_("Conditions"),
    Prompt.SPLIT: N_("The split"),
    Prompt.COSTS: N_("Which mistake costs more"),
    Prompt.OTHER: N_("Anything else"),
}


def caption(term: Collection | Prompt) -> str:
    return gettext(CAPTIONS[term])
