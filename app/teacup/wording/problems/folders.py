"""What Teacup asks and says about folders and the names of files."""

from teacup.wording.language import N_, NN_, Message

SENTENCES: dict[str, Message] = {
    "folder-not-collection": N_(
        "%(file)s is in %(folder)s/, which is not the name of a collection."
    ),
    "levels-without-folders": N_("%(file)s has no folders of photos, so it has no levels."),
    "levels-miscounted": NN_(
        "%(file)s has %(count)s level of folders, as in %(example)s. Say what it means.",
        "%(file)s has %(count)s levels of folders, as in %(example)s. Say what each one means.",
    ),
    "which-folders-are-classes": N_("Which folders are the classes?"),
    "read-as-classes": N_("Folders such as %(folders)s are the classes."),
    "read-as-collections": NN_(
        "The folder %(folders)s is a collection, not a class.",
        "The folders %(folders)s are collections, not classes.",
    ),
    "are-labels-in-names": N_("Does a name such as %(photo)s say which class the photo is in?"),
    "names-hold-no-labels": N_("No, the names are not labels."),
    "names-hold": N_("Yes, the names give classes such as %(labels)s."),
}
