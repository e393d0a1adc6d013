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
    "name-taken": N_("“%(name)s” is taken. If that is you, sign in. If not, try “%(free)s”."),
    "wrong-sign-in": N_("That name and password do not match. A teacher can reset yours."),
    "password-changed": N_("That password has just been changed."),
    "wrong-password": N_("That is not your password now."),
    "password-length": N_("A password needs between %(least)s and %(most)s characters."),
    "no-test-to-keep": N_(
        "“%(project)s” has no Final test photos to keep. Add some first, or untick “Keep the Final "
        "test to myself”."
    ),
    "gives-away-a-test": NN_(
        "Learners would get %(count)s photo that “%(title)s” keeps as its Final test, or a copy of "
        "it. Tick “Keep the Final test to myself”, or release the results of “%(title)s” first. If "
        "it is ticked already, take that photo out of the other collections.",
        "Learners would get %(count)s photos that “%(title)s” keeps as its Final test, or copies "
        "of them. Tick “Keep the Final test to myself”, or release the results of “%(title)s” "
        "first. If it is ticked already, take those photos out of the other collections.",
    ),
    "comment-empty": N_("The comment is empty. Type one and try again."),
    "already-handed-in": N_("You have handed in “%(run)s”. Only your teacher can reopen that."),
    "no-score-yet": N_("“%(run)s” has no score yet. Predict Development with it first."),
    "score-is-stale": N_(
        "Development has changed since “%(run)s” was scored. Predict Development with it again."
    ),
    "wrong-code": N_("That code is not right, or joining is closed. Check with your teacher."),
    "classroom-full": N_("A classroom has at most %(most)s learners."),
    "no-new-names": N_("That list has no names that are not in this classroom already."),
    "type-the-name": N_("Nothing was deleted. To be sure, type the name: %(name)s"),
    "invitation-used": N_("This link has been used, or is too old. Sign in, or ask for a new one."),
    "project-full": N_("A project holds at most %(most)s photos. Start another one."),
    "pad-empty": N_("The pad is empty. Draw something first."),
    "no-labels": N_("These photos have no labels, so they have no scores."),
    "threshold-needs-development": N_(
        "A threshold is chosen on Development, so that Final test stays a fair test."
    ),
    "same-run-twice": N_("Choose two different runs."),
    "finding-stale": N_("The photos have changed since that was noticed. Reload the page."),
    "no-remedy": N_("There is nothing left to do about that."),
    "photo-is-sealed": N_(
        "That photo is in Final test, which only a test may predict. Try another."
    ),
    "too-much-waiting": N_("A lot of your work is already waiting. Let it finish first."),
    "given-up": N_("Teacup stopped several times during this work, and has given it up."),
    "too-much-uploaded": N_("At most %(files)s files and %(gigabytes)s GB can wait to be added."),
    "teacher-chooses-exercises": N_("In an assignment, the teacher chooses the exercises."),
    "guess-out-of-range": N_("Type a number from 0 to %(most)s."),
    "cannot-undo": N_("That can no longer be undone. Deleted photos are in the bin."),
    "already-undone": N_("That has been undone already."),
    "undo-erased": N_("That cannot be undone: those photos have been erased for good."),
    "undo-overtaken": N_("Nothing was undone: those photos or their class have changed since."),
    "class-needs-room": N_(
        "“%(name)s” cannot come back: a project has at most %(most)s classes. Remove one first."
    ),
    "nothing-selected": N_("No photos are selected. Tick some first."),
    "split-stale": N_(
        "Nothing moved: the shares or the photos have changed since this split was shown. "
        "Check the new numbers, or reload the page."
    ),
    "erased-meanwhile": N_("A photo was erased while this was running. Try again."),
    "one-class-too-many": N_("“%(name)s” is one class too many: a project has at most %(most)s."),
    "last-two-classes": N_("A project needs two classes. Add another before you remove this one."),
    "class-exists": N_("There is already a class called “%(name)s”. Choose another name."),
    "note-too-long": N_("Not saved: a note holds at most %(most)s characters."),
    "name-two-classes": N_("Name two or more classes, so that the model has a choice to make."),
    "assignment-stays": N_(
        "This project is an assignment, so it stays until your teacher ends it."
    ),
    "look-not-confirmed": N_(
        "Final test opens only when you confirm it. Go back and confirm again."
    ),
    "rounds-out-of-range": N_("Rounds must be between 1 and %(most)s."),
    "size-out-of-range": N_("Size must be between 1 and %(most)s pixels."),
    "photo-quota": NN_(
        "You can keep at most %(count)s photo. To make room, empty a bin or erase a deleted "
        "project, or ask your teacher.",
        "You can keep at most %(count)s photos. To make room, empty a bin or erase a deleted "
        "project, or ask your teacher.",
    ),
    "project-quota": NN_(
        "You can keep at most %(count)s project. To make room, empty a bin or erase a deleted "
        "project, or ask your teacher.",
        "You can keep at most %(count)s projects. To make room, empty a bin or erase a deleted "
        "project, or ask your teacher.",
    ),
    "run-quota": NN_(
        "You can keep at most %(count)s run. To make room, empty a bin or erase a deleted "
        "project, or ask your teacher.",
        "You can keep at most %(count)s runs. To make room, empty a bin or erase a deleted "
        "project, or ask your teacher.",
    ),
    "went-wrong": N_("Something went wrong inside Teacup."),
    "veiled": N_("First answer the question on the Test & export tab."),
    "needs-a-class": N_("Photos in %(collection)s need a class. Choose one and try again."),
    "erased-during-download": N_("Something in this download has been erased. Download it again."),
    "unknown-view": N_("What the model sees must be one of %(views)s."),
    "training-is-no-test": N_("Training photos are for learning, not for testing."),
    "collection-empty": N_("%(collection)s has no photos. Add some on the Photos tab."),
    "sealed": N_("Final test is sealed until you choose this run as your best."),
    "model-has-other-classes": N_(
        "%(file)s has classes that this project does not: %(classes)s. Add or rename classes "
        "under “Classes & project”, then open it again."
    ),
    "too-many-photos": NN_(
        "%(file)s has %(count)s photo, and a project holds at most %(most)s.",
        "%(file)s has %(count)s photos, and a project holds at most %(most)s.",
    ),
    # What a job of Teacup 1.0.0 said, which was stored as English.
    "quoted": "%(text)s",
}
