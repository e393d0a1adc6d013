"""Why what a preview shows cannot be added as it is."""

from teacup.wording.language import N_, NN_, Message

SENTENCES: dict[str, Message] = {
    "plan-no-classes": N_(
        "A project needs at least two classes, and these photos have none. "
        "Put them in a folder for each class, such as mug/ and glass/, or bring a label table too."
    ),
    "plan-one-class": N_(
        "A project needs at least two classes, and “%(name)s” is the only one here. "
        "You can also make a new project first, and add these photos to it."
    ),
    "plan-too-many-classes": NN_(
        "That would make %(count)s class, and a project has at most %(most)s.",
        "That would make %(count)s classes, and a project has at most %(most)s.",
    ),
    "plan-name-too-long": N_(
        "“%(start)s…” is too long for the name of a class, which has at most %(most)s characters."
    ),
    "plan-changes-nothing": N_("This would add no photo, and change no label."),
}
