"""What the lab will not do."""

from teacup.wording.language import N_, NN_, Message

SENTENCES: dict[str, Message] = {
    "no-page": N_("That page is not here. It may have been deleted."),
    "no-project": N_("That project is not here. It may have been deleted."),
    "no-class": N_("That class is not here. It may have been deleted."),
    "no-photo": N_("That photo is not here. It may have been deleted."),
    "no-run": N_("That run is not here. It may have been deleted."),
    "no-result": N_("That result is not here. It may have been deleted."),
    "no-sample": N_("That sample is not here. It may have been deleted."),
    "no-classroom": N_("That classroom is not here. It may have been deleted."),
    "no-learner": N_("That learner is not here. It may have been deleted."),
    "no-assignment": N_("That assignment is not here. It may have been deleted."),
    "no-job": N_("That piece of work is not here. It may have been deleted."),
    "no-upload": N_("That set of files is not here. It may have been deleted."),
    "read-only": N_("This is a learner's project. You can read it, but not change it."),
    "too-many-tries": NN_(
        "Too many wrong tries. Wait %(count)s second, then try again.",
        "Too many wrong tries. Wait %(count)s seconds, then try again.",
    ),
    "disk-full": N_(
        "The disk that Teacup saves to is full or cannot be written, so this was not saved. "
        "Everything from before is safe. Free some space and try again."
    ),
}
