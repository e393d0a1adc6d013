"""Adding a dropped folder, archive or label table to a project, once its preview is confirmed."""

from teacup.formats.sources.source import Entry
from teacup.lab.access.actor import Actor
from teacup.lab.imports import additions
from teacup.lab.imports.additions import Incoming, Receipt
from teacup.lab.imports.plans import Plan, Planned
from teacup.lab.imports.staging import Staged, stage
from teacup.lab.jobs import uploads
from teacup.lab.jobs.work import Outcome, Task
from teacup.lab.photos import changes, places, views
from teacup.lab.photos.places import Place
from teacup.lab.projects import classes, projects
from teacup.limits import MAX_NAME
from teacup.store.database import Writer
from teacup.store.tables.projects import Action, Project
from teacup.terms import Collection
from teacup.text import tidy


def begin(actor: Actor, project_id: str) -> str:
    actor.changeable(project_id)
    return uploads.begin(actor)


class Added(Outcome):
    receipt: Receipt
    collection: Collection  # the first that any photo went to
    change: str | None  # the ID of any relabelling, for Undo
    labelled: int = 0  # photos that the project already had


class AddDrop(Planned, frozen=True):
    gives = Added

    group: str = ""  # for new photos that came with none

    def do(self, task: Task) -> None:
        with self.confirmed(task, projects.find(task.actor, task.project_id)) as plan:
            if plan is None:
                self.hand_back(task)
                return
            staged = stage(task, plan.source, plan.entries)
        with task.finishing() as db:
            project = task.actor.project(db, task.project_id)
            task.outcome = self._add(db, task.actor, project, plan, staged)
        views.catch_up(task.actor, project)

    def _add(self, db: Writer, actor: Actor, project: Project, plan: Plan, staged: Staged) -> Added:
        for name in plan.new_classes:
            plan.lots[name].fate = classes.include(project, name).number

        rows = plan.changes
        present = places.of(db, project, (row.number for _, row in rows))
        relabelled = {
            row.number: places.valid(project, plan.place_of(plan.lots[name], row))
            for name, row in rows
            if present.get(row.number) == row.old  # or else it was moved meanwhile
        }
        change_id = None
        if relabelled:
            change = changes.undoably(db, project, relabelled, Action.LABELLED_FROM_TABLE)
            db.flush()
            change_id = change.id

        def place(entry: Entry) -> Place:
            lot = plan.lots[entry.label or ""]
            to = plan.collection_of(lot, entry.collection)
            number = lot.fate if isinstance(lot.fate, int) else None
            group = tidy(entry.group or self.group)[:MAX_NAME]
            return places.valid(project, Place(to, number, group))

        receipt = Receipt(skipped=[error.problem for error in plan.source.left_out])
        incoming = [Incoming(entry.path, digest, place(entry)) for entry, digest in staged]
        # A set comes whole, as it was shown. A check points out any copies in it.
        new = additions.without_twins(db, project, incoming, receipt, allow_repeats=True)
        additions.admit(db, actor, project, new)
        reached = {one.collection for one in relabelled.values()}
        reached.update(one.place.collection for one in incoming)
        shown = next((one for one in Collection if one in reached), plan.collection)
        return Added(receipt=receipt, collection=shown, change=change_id, labelled=len(relabelled))
