"""Why a model cannot be trained or compared."""

from teacup.wording.language import N_, Message

SENTENCES: dict[str, Message] = {
    "too-few-classes": N_("A model needs two or more classes to choose between."),
    "empty-classes": N_(
        "Training has no photos of %(names)s. A model cannot learn a class that it never sees: "
        "add photos, or remove the class."
    ),
    "too-many-numbers": N_("That size is too large for so many photos. Choose a smaller one."),
    "one-object": N_(
        "Training has only one object of %(name)s, so none can be held back for a test. "
        "Add photos of another one."
    ),
    "tangled-groups": N_(
        "Training cannot be cut into parts that each have every class, because too few objects "
        "or sessions are named. Give each object its own name, or add more."
    ),
}
