"""What each of the lesson's steps is called, and which page it leads to."""

from teacup.lab.lesson.progress import Progress, Step
from teacup.terms import Collection
from teacup.web.addresses import address
from teacup.wording.language import N_, gettext

STEPS = {
    Step.CLASSES: (N_("Name classes and rules"), "settings"),
    Step.RESERVE: (N_("Set objects aside"), "photos"),
    Step.TRAINING: (N_("Add Training photos"), "photos"),
    Step.TESTS: (N_("Add Development and Final test photos"), "photos"),
    Step.NOTES: (N_("Write notes"), "notes"),
    Step.TRAIN: (N_("Train a model"), "train"),
    Step.DOWNLOAD: (N_("Download your work"), "test"),
    Step.PREDICT: (N_("Predict Development"), "test"),
    Step.READ: (N_("Read the scores against the baseline"), "test"),
    Step.RETRAIN: (N_("Change one thing and train again"), "train"),
    Step.CHOOSE: (N_("Choose a run"), "test"),
    Step.FINAL: (N_("Open Final test, once"), "test"),
    Step.UNLABELLED: (N_("Predict unlabelled photos"), "test"),
    Step.KEEP: (N_("Keep the run’s files together"), "test"),
}
WITH_THE_TEACHERS_TEST = STEPS | {
    Step.TESTS: (N_("Add Development photos"), "photos"),
    Step.FINAL: (N_("Hand in, once"), "assignment"),
}


def step_caption(step: Step, progress: Progress) -> str:
    return gettext(_entry(step, progress)[0])


def step_address(step: Step, progress: Progress) -> str:
    project = progress.project
    if step is Step.TESTS:
        lacking = Collection.DEVELOPMENT
        if project.count(Collection.DEVELOPMENT) and not progress.teachers_test:
            lacking = Collection.FINAL_TEST
        return address(project.id, collection=lacking)
    if step is Step.UNLABELLED and not project.count(Collection.UNLABELLED):
        return address(project.id, collection=Collection.UNLABELLED)
    return address(project.id, _entry(step, progress)[1])


def _entry(step: Step, progress: Progress) -> tuple[str, str]:
    return (WITH_THE_TEACHERS_TEST if progress.teachers_test else STEPS)[step]
