"""Making a new project from a file or a sample: all of it, or nothing."""

from collections.abc import Sequence
from pathlib import PurePath

from teacup import samples
from teacup.errors import BadFile
from teacup.formats.project_file import ProjectSource
from teacup.formats.sources import detection
from teacup.formats.sources.source import Source
from teacup.intake.files import File
from teacup.lab.access.actor import Actor
from teacup.lab.imports import additions, project_files, staging
from teacup.lab.imports.additions import Receipt
from teacup.lab.imports.staging import Staged, stage
from teacup.lab.jobs import queue, uploads
from teacup.lab.jobs.work import Outcome, Task, Work
from teacup.lab.projects import projects
from teacup.limits import MAX_NAME
from teacup.store.database import Writer
from teacup.store.tables.base import now
from teacup.store.tables.jobs import Job
from teacup.store.tables.projects import Note, Project
from teacup.terms import Prompt
from teacup.text import tidy


class Opened(Outcome):
    project: str
    receipt: Receipt


class OpenProject(Work, frozen=True):
    gives = Opened

    unnamed: str  # the project's name, if its files give it none

    def do(self, task: Task) -> None:
        with detection.source_among(uploads.files(task.actor, self.upload)) as source:
            if isinstance(source, ProjectSource):
                staged = stage(task, source, [*source.entries, *source.binned])
                with task.finishing() as db:
                    project = project_files.restore(db, task.actor, source, staged)
                    task.outcome = _opened(project, source)
                return
            _check_classes(source)
            staged = stage(task, source, source.entries)
        if not staged:
            raise BadFile(source.name, "no-readable-photos")
        name = tidy(PurePath(source.name).stem)[:MAX_NAME] or self.unnamed
        with task.finishing() as db:
            task.outcome = _opened(_new_project(db, task.actor, name, source, staged), source)


class MakeSample(Work, frozen=True):
    gives = Opened

    sample: str
    words: samples.Words

    def do(self, task: Task) -> None:
        source = samples.make(self.sample, self.words)
        staged = stage(task, source, source.entries)
        with task.finishing() as db:
            project = _new_project(db, task.actor, self.words.name, source, staged)
            project.sample_photos, project.sample_started = project.last_photo, now()
            for one, (_, rule) in zip(project.classes, self.words.classes, strict=True):
                one.rule = rule
            db.add(Note(project_id=project.id, prompt=Prompt.OBJECTS, text=self.words.origin))
            task.outcome = _opened(project, source)


def open_project(actor: Actor, files: Sequence[File], unnamed: str) -> Job:
    upload_id = uploads.begin(actor)
    try:
        uploads.add(actor, upload_id, files)
        return queue.submit(actor, OpenProject(upload=upload_id, unnamed=unnamed))
    except Exception:
        uploads.discard(actor.lab, upload_id)
        raise


def _check_classes(source: Source) -> None:
    if not source.entries and len(source.skipped) == 1:
        raise source.skipped[0]
    if len(source.classes) < 2:
        raise BadFile(source.name, "no-class-folders")
    staging.check_classes(source)


def _new_project(db: Writer, actor: Actor, name: str, source: Source, staged: Staged) -> Project:
    project = projects.blank(db, actor, name)
    additions.admit(db, actor, project, staging.placed(project, source, staged))
    return project


def _opened(project: Project, source: Source) -> Opened:
    skipped = [error.problem for error in source.left_out]
    return Opened(project=project.id, receipt=Receipt(skipped=skipped))
