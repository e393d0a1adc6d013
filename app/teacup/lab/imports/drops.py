"""Adding a dropped folder, archive or label table to a project, once its preview is confirmed."""

from teacup.formats.sources.folders import TopFolders
from teacup.formats.sources.source import Source, collection_for
from teacup.intake.parallel import batched
from teacup.lab.access.actor import Actor
from teacup.lab.imports import additions
from teacup.lab.imports.additions import Incoming, Receipt
from teacup.lab.imports.previews import Fate, source_of
from teacup.lab.imports.relabels import own_photos_named
from teacup.lab.imports.staging import Staged, stage
from teacup.lab.jobs import queue, uploads
from teacup.lab.jobs.work import Outcome, Task, Work
from teacup.lab.photos import changes, places, views
from teacup.lab.photos.places import Place
from teacup.lab.projects import classes, projects
from teacup.limits import MAX_NAME
from teacup.store.database import Writer
from teacup.store.tables.jobs import Job
from teacup.store.tables.projects import Action, Project
from teacup.terms import Collection
from teacup.text import tidy


def begin(actor: Actor, project_id: str) -> str:
    actor.changeable(project_id)
    return uploads.begin(actor)


class Added(Outcome):
    receipt: Receipt
    collection: Collection  # where the first photo went
    change: str | None  # the ID of any relabelling, for Undo


class AddDrop(Work, frozen=True):
    gives = Added

    top: TopFolders | None
    collection: Collection  # for photos that came with none
    group: str
    fates: dict[str, Fate]

    def do(self, task: Task) -> None:
        project = projects.find(task.actor, task.project_id)
        with source_of(task.actor, project, self.upload, self.top) as source:
            staged = stage(task, source, [one for one in source.entries if self._wants(one.label)])
        with task.finishing() as db:
            project = task.actor.project(db, task.project_id)
            task.outcome = self._add(db, task.actor, project, source, staged)
        views.catch_up(task.actor, project)

    def _add(
        self, db: Writer, actor: Actor, project: Project, source: Source, staged: Staged
    ) -> Added:
        numbers = {
            name: classes.include(project, name).number if fate == "new" else fate
            for name, fate in self.fates.items()
        }

        def place(name: str | None, stated: Collection | None, group: str) -> Place:
            fate = numbers[name or ""]
            number = fate if isinstance(fate, int) else None
            to = collection_for(stated, labelled=number is not None, otherwise=self.collection)
            return places.valid(project, Place(to, number, tidy(group or self.group)[:MAX_NAME]))

        rows = {n: row for n, row in own_photos_named(db, project, source) if self._wants(row.name)}
        relabelled = {
            n: place(rows[n].name, rows[n].collection, rows[n].group or old.group)
            for n, old in places.of(db, project, rows).items()
        }
        change_id = None
        if relabelled:
            change = changes.undoably(db, project, relabelled, Action.LABELLED_FROM_TABLE)
            db.flush()
            change_id = change.id

        receipt = Receipt(skipped=[error.problem for error in source.left_out])
        first = next(iter(relabelled.values()), None)
        for batch in batched(staged, additions.AT_A_TIME):
            incoming = [
                Incoming(e.path, d, place(e.label, e.collection, e.group)) for e, d in batch
            ]
            new = additions.without_twins(db, project, incoming, receipt)
            additions.admit(db, actor, project, new)
            first = first or incoming[0].place
        shown = first.collection if first else self.collection
        return Added(receipt=receipt, collection=shown, change=change_id)

    def _wants(self, name: str | None) -> bool:
        return self.fates.get(name or "", "left-out") != "left-out"


def confirm(actor: Actor, project_id: str, work: AddDrop) -> Job:
    with actor.lab.database.read() as db:
        actor.project(db, project_id)
        uploads.own(db, actor, work.upload)
    return queue.submit(actor, work, project_id)
