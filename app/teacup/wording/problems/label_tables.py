"""Why a label table or one of its rows is not used, and what Teacup asks about one."""

from teacup.wording.language import N_, NN_, Message

SENTENCES: dict[str, Message] = {
    # Whole tables
    "not-a-label-table": N_("%(file)s is not a photo, nor a table that names any of the photos."),
    "table-names-other-photos": N_(
        "%(file)s names %(photo)s, which is not among the photos. It names none that is."
    ),
    "table-without-labels": N_("%(file)s has no labels under its headings."),
    # Translators: Teacup knows these two headings only in English.
    "no-label-column": N_(
        "%(file)s names photos, but has no column of labels, such as “label” or “actual”."
    ),
    "no-such-column": N_("%(file)s has no column “%(column)s”. It has %(columns)s."),
    "column-never-labels": N_(
        "The column “%(column)s” of %(file)s cannot be the label: it holds the photos' names or "
        "a model's answers."
    ),
    "placeholder-answers": N_(
        "%(file)s labels nothing: its name says that its answers are only an example."
    ),
    "table-of-boxes": N_(
        "%(file)s marks boxes around things in photos. Teacup needs one label for each whole photo."
    ),
    "line-not-json": N_("Line %(line)s of %(file)s is not a row written in JSON."),
    "labels-damaged": N_(
        "%(file)s is damaged, or is not a list of labels that Teacup reads. Download it again."
    ),
    # Rows
    # Translators: in a table, Teacup knows these three names only in English.
    "row-not-collection": N_(
        "%(file)s puts %(photo)s in “%(cell)s”, which is not a collection, so that photo is "
        "skipped. Use Training, Development or Final test."
    ),
    "rows-place-differently": N_(
        "%(photo)s is put in more than one collection by %(tables)s, so that photo is skipped."
    ),
    "row-several-labels": N_(
        "%(file)s gives %(photo)s several labels: %(labels)s. A photo can have only one."
    ),
    "row-not-0-or-1": N_("%(file)s has “%(cell)s” for %(photo)s, where a 0 or a 1 belongs."),
    "rows-disagree": N_("%(file)s labels %(photo)s in different ways: %(labels)s."),
    "row-unmatched": N_("%(file)s names %(photo)s, which is not among the photos."),
    "row-needs-folder": NN_(
        "%(file)s names %(photo)s, which fits %(count)s photo. Add its folder.",
        "%(file)s names %(photo)s, which fits %(count)s photos. Add its folder.",
    ),
    "row-needs-id": NN_(
        "%(file)s names %(photo)s, which fits %(count)s photo. Use its ID.",
        "%(file)s names %(photo)s, which fits %(count)s photos. Use its ID.",
    ),
    # Translators: “actual” is a column's heading, which stays in English.
    "actual-never-relabels": N_(
        "%(file)s would change the label of %(photo)s, which “actual” never does."
    ),
    # Questions, and their answers
    "which-file-column": N_("Which column of %(file)s names the photos?"),
    "which-label-column": N_("Which column of %(file)s holds the labels?"),
    "one-box-each": N_(
        "%(file)s marks a box in each photo. Should its labels count for the whole photos?"
    ),
    "one-label-or-several": N_(
        "In %(file)s, “%(cell)s” may be several labels. Should it count as one class?"
    ),
    "all-one-answer": N_("%(file)s labels every test photo “%(cell)s”. Are these the true labels?"),
    "classes-already": N_("These photos have classes already. Should %(file)s replace them?"),
    "column-with": N_("“%(column)s”, with %(examples)s"),
    "use-table": N_("Use the labels in %(file)s"),
    "ignore-table": N_("Ignore %(file)s"),
}
