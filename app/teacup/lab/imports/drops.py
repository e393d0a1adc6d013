"""Adding a folder, an archive or a label table to a project: first a preview, then a job."""

from pydantic import TypeAdapter

from teacup.formats.sources.folders import TopFolders
from teacup.intake.parallel import batched
from teacup.lab.access.actor import Actor
from teacup.lab.imports import additions
from teacup.lab.imports.additions import Incoming, Receipt
from teacup.lab.imports.previews import Fate, source_of
from teacup.lab.imports.relabels import own_photos_named
from teacup.lab.imports.staging import stage
from teacup.lab.jobs import queue, uploads
from teacup.lab.jobs.work import Task, Work
from teacup.lab.photos import changes, places, views
from teacup.lab.photos.places import Place
from teacup.lab.projects import classes, projects
from teacup.limits import MAX_NAME
from teacup.store.tables.jobs import Job
from teacup.terms import Collection
from teacup.text import tidy
from teacup.wording.numbers import counted

"""What becomes of the photos that came under one name. A number is one of the project's classes."""

RECEIPT = TypeAdapter(Receipt)


def begin(actor: Actor, project_id: str) -> str:
    with actor.lab.database.read() as db:
        actor.project(db, project_id)
    return uploads.begin(actor)


class AddDrop(Work, frozen=True):
    top: TopFolders | None
    collection: Collection  # for photos that came with none
    group: str
    fates: dict[str, Fate]

    def do(self, task: Task) -> None:
        project = projects.find(task.actor, task.project_id)
        with source_of(task.actor, project, self.upload, self.top) as source:
            staged = stage(task, source, [one for one in source.entries if self._wants(one.label)])
        with task.finishing() as db:
            project, receipt = task.actor.project(db, task.project_id), Receipt()
            numbers = {
                name: classes.include(project, name).number if fate == "new" else fate
                for name, fate in self.fates.items()
            }

            def place(name: str | None, collection: Collection | None, group: str) -> Place:
                number, group = numbers[name or ""], tidy(group or self.group)[:MAX_NAME]
                if not isinstance(number, int):
                    return Place(Collection.UNLABELLED, None, group)
                if collection is None or collection is Collection.UNLABELLED:
                    collection = self.collection
                return places.valid_place(project, collection, number, group)

            named = dict(
                one for one in own_photos_named(db, project, source) if self._wants(one[1].name)
            )
            if relabelled := {
                n: place(named[n].name, named[n].collection, named[n].group or old.group)
                for n, old in places.places(db, project, named).items()
            }:
                summary = f"Labelled {counted(len(relabelled), 'photo')} from the table."
                change = changes.undoably(db, project, relabelled, summary)
                db.flush()
                task.outcome["change"] = change.id
            first = next(iter(relabelled.values()), None)
            for batch in batched(staged, additions.AT_A_TIME):
                incoming = [
                    Incoming(e.path, d, place(e.label, e.collection, e.group)) for e, d in batch
                ]
                new = additions.without_twins(db, project, incoming, receipt)
                additions.admit(task.actor, db, project, new)
                first = first or incoming[0].place
            receipt.skipped = [error.problem for error in source.left_out]
            task.outcome["collection"] = first.collection if first else self.collection
            task.outcome |= RECEIPT.dump_python(receipt, mode="json")
        views.catch_up(task.actor, project)

    def _wants(self, name: str | None) -> bool:
        return self.fates.get(name or "", "left-out") != "left-out"


def confirm(actor: Actor, project_id: str, work: AddDrop) -> Job:
    with actor.lab.database.read() as db:
        actor.project(db, project_id)
        uploads.own(actor, db, work.upload)
    return queue.submit(actor, work, project_id)


def receipt_of(job: Job) -> Receipt:
    """Of any job: one that added nothing has an empty one."""
    return RECEIPT.validate_python(job.outcome)
