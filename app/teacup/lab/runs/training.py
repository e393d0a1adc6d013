"""Training a run on a project's Training photos."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import update

from teacup.errors import Refusal
from teacup.formats.model_file import known_view
from teacup.lab.access import quotas
from teacup.lab.access.actor import Actor
from teacup.lab.jobs import queue
from teacup.lab.jobs.work import Failed, Outcome, Task, Work
from teacup.lab.photos import exposure, snapshots, views
from teacup.lab.photos.views import suited_view
from teacup.lab.pictures import features
from teacup.lab.runs import runs
from teacup.learn import model
from teacup.learn.baseline import majority
from teacup.learn.scores import Fraction
from teacup.learn.softmax import still_falling
from teacup.learn.views import DEFAULT_SIDE, MAX_SIDE, PRETRAINED, Pixels
from teacup.limits import DEFAULT_ROUNDS, MAX_ROUNDS, MAX_SENTENCE
from teacup.store.database import Reader, Writer
from teacup.store.tables.history import Run
from teacup.store.tables.jobs import Job, JobState
from teacup.store.tables.projects import Class, Project
from teacup.terms import Collection
from teacup.text import checked

Colour = Literal["auto", "colour", "grey"]


class Trained(Outcome):
    run: int


class Train(Work, frozen=True):
    gives = Trained

    name: str
    hypothesis: str = ""
    rounds: int = DEFAULT_ROUNDS
    view: str = "pixels"
    size: int | None = None  # None for the size that suits the photos
    colour: Colour = "auto"

    def do(self, task: Task) -> None:
        with task.actor.viewing(task.project_id) as (db, project):
            photos, digests = snapshots.snapshot(db, project, Collection.TRAINING)
            view = PRETRAINED.get(self.view) or self._pixels(suited_view(db, project))
        names, numbers = [c.name for c in project.classes], [c.number for c in project.classes]
        model.check_trainable(names, class_counts(project), view)
        rows = features.rows(task.actor.lab, digests, view, task.progress)
        labels = snapshots.places_among(numbers, photos)
        objects = snapshots.objects_of(task.actor.lab, project, photos, digests)
        trained = model.train(
            self.name,
            names,
            model.Examples(rows, labels, digests, objects.numbers),
            model.Recipe(view, self.rounds),
            lambda done: task.progress(done, self.rounds),
        )
        right = int((trained.classifier.sums(rows).argmax(axis=1) == labels).sum())
        with task.finishing() as db:
            quotas.check(db, task.actor, runs=1)
            run = runs.following(db, project, self.name, numbers)
            run.hypothesis, run.training_right, run.names = self.hypothesis, right, objects.names
            runs.record(db, run, trained, photos)
            exposure.note(db, project, digests)
            task.outcome = Trained(run=run.number)
        views.catch_up(task.actor, project)

    def _pixels(self, suited: Pixels) -> Pixels:
        grey = suited.grey if self.colour == "auto" else self.colour == "grey"
        return Pixels(self.size or suited.width, self.size or suited.height, grey)


def start(actor: Actor, project_id: str, work: Train) -> Job:
    if not 1 <= work.rounds <= MAX_ROUNDS:
        raise Refusal("rounds-out-of-range", most=MAX_ROUNDS)
    if work.size is not None and not 1 <= work.size <= MAX_SIDE:
        raise Refusal("size-out-of-range", most=MAX_SIDE)
    views.choose(actor, project_id, work.view, catching_up=False)
    texts = {
        "name": checked(work.name, "run-name"),
        "hypothesis": checked(work.hypothesis, "hypothesis", limit=MAX_SENTENCE, required=False),
    }
    return queue.submit(actor, work.model_copy(update=texts), project_id)


def break_off(db: Writer, project: Project) -> None:
    """A training that is under way has read its photos, and would save a model of an erased one."""
    running = update(Job).filter_by(project_id=project.id, kind=Train.__name__)
    outcome = Failed(problem=Refusal("erased-during-training").problem).model_dump(mode="json")
    db.execute(
        running.filter_by(state=JobState.RUNNING).values(state=JobState.FAILED, outcome=outcome)
    )


@dataclass(frozen=True)
class Plan:
    """What the Train tab shows."""

    project: Project
    suggested: Train  # the last run's settings, so that changing one thing is easy
    next_number: int
    run: Run | None
    losses: list[float]  # the run's

    @property
    def baseline_class(self) -> Class:
        return self.project.classes[majority(class_counts(self.project))]

    @property
    def baseline(self) -> Fraction:
        right = self.project.count(Collection.DEVELOPMENT, self.baseline_class.number)
        return Fraction(right, self.project.count(Collection.DEVELOPMENT))

    @property
    def empty_classes(self) -> list[Class]:
        counts = zip(self.project.classes, class_counts(self.project), strict=True)
        return [one for one, count in counts if not count]

    @property
    def still_falling(self) -> bool:
        return still_falling(self.losses)


def plan(actor: Actor, project_id: str, run_number: int | None) -> Plan:
    with actor.viewing(project_id) as (db, project):
        run = runs.given_or_latest(db, project, run_number)
        losses = run.losses.tolist() if run else []
        return Plan(project, _suggested(db, project), runs.next_number(db, project), run, losses)


def _suggested(db: Reader, project: Project) -> Train:
    """The project's view is its last run's, until the learner picks another."""
    last = runs.latest_trained(db, project)
    size: int | None = None
    colour: Colour = "auto"
    if last and isinstance(view := known_view(last.view), Pixels):
        small = views.may_be_small(db, project)  # then "automatic" could mean something else
        if view.width == view.height and (small or view.width != DEFAULT_SIDE):
            size = view.width
        if small or view.grey:
            colour = "grey" if view.grey else "colour"
    rounds = last.rounds if last else DEFAULT_ROUNDS
    return Train(name="", rounds=rounds, view=project.view, size=size, colour=colour)


def class_counts(project: Project) -> list[int]:
    return [project.count(Collection.TRAINING, one.number) for one in project.classes]
