"""Why a model cannot be trained or compared."""

from teacup.wording.language import N_, Message

SENTENCES: dict[str, Message] = {
    "too-few-classes": N_("A model needs two or more classes to choose between."),
    "empty-classes": N_(
        "Training has no photos of %(names)s. A model cannot learn a class that it never sees: "
        "add photos, or remove the class."
    ),
    "too-many-numbers": N_("That size is too large for so many photos. Choose a smaller one."),
    "run-view-unknown": N_(
        "“%(run)s” needs the view “%(view)s”, which this version of Teacup does not have. "
        "You can read its results, but its model cannot be used here. Train a new run."
    ),
    "run-model-dropped": N_(
        "“%(run)s” learned from a photo that a teacher has erased, so its model was erased too. "
        "You can still read its results. Train a new run."
    ),
    "erased-during-training": N_("Your teacher erased a photo during this training. Train again."),
    "predict-first": N_(
        "This would give away a score that is yours to guess or count. "
        "First predict Development with your latest run, and answer the question."
    ),
    "one-object": N_(
        "Training has only one object of %(name)s, so Teacup cannot tell: none can be held back "
        "for a test. Nearly identical photos count as one object. Add photos of another one."
    ),
    "tangled-groups": N_(
        "Training cannot be cut into parts that each have every class, because too few objects "
        "or sessions are named. Give each object its own name, or add more."
    ),
}
