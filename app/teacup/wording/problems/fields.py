"""What is wrong with something typed. `text.checked` makes these codes from a field's name."""

from teacup.wording.language import N_, Message

SENTENCES: dict[str, Message] = {
    "project-name-empty": N_("The project's name is empty. Type one and try again."),
    "project-name-too-long": N_(
        "The project's name is too long: %(length)s characters, where %(most)s are allowed."
    ),
    "class-name-empty": N_("A class's name is empty. Type one and try again."),
    "class-name-too-long": N_(
        "The class name “%(start)s…” is too long: %(length)s characters, where %(most)s are "
        "allowed."
    ),
    "class-rule-too-long": N_(
        "A class's rule is too long: %(length)s characters, where %(most)s are allowed."
    ),
    "object-name-too-long": N_(
        "The object's name is too long: %(length)s characters, where %(most)s are allowed."
    ),
    "run-name-empty": N_("The run's name is empty. Type one and try again."),
    "run-name-too-long": N_(
        "The run's name is too long: %(length)s characters, where %(most)s are allowed."
    ),
    "hypothesis-too-long": N_(
        "The hypothesis is too long: %(length)s characters, where %(most)s are allowed."
    ),
    "run-note-too-long": N_(
        "The note is too long: %(length)s characters, where %(most)s are allowed."
    ),
    "name-empty": N_("The name is empty. Type one and try again."),
    "name-too-long": N_(
        "The name “%(start)s…” is too long: %(length)s characters, where %(most)s are allowed."
    ),
    "classroom-name-empty": N_("The classroom's name is empty. Type one and try again."),
    "classroom-name-too-long": N_(
        "The classroom's name is too long: %(length)s characters, where %(most)s are allowed."
    ),
    "title-empty": N_("The title is empty. Type one and try again."),
    "title-too-long": N_(
        "The title is too long: %(length)s characters, where %(most)s are allowed."
    ),
    "instructions-too-long": N_("Instructions can be at most %(most)s characters long."),
    "comment-too-long": N_("A comment can be at most %(most)s characters long."),
}
