"""Making a new project from a file or a sample: all of it, or nothing."""

from collections.abc import Sequence
from pathlib import PurePath

from sqlalchemy.orm import Session

from teacup import samples
from teacup.errors import BadFile, NotFound
from teacup.formats.project_file import ProjectSource
from teacup.formats.sources import detection
from teacup.formats.sources.source import Source
from teacup.intake.files import File
from teacup.lab.access.actor import Actor
from teacup.lab.imports import additions, staging
from teacup.lab.imports.project_files import restore
from teacup.lab.imports.staging import Staged, stage
from teacup.lab.jobs import queue, uploads
from teacup.lab.jobs.work import Task, Work
from teacup.lab.projects import projects
from teacup.limits import MAX_CLASSES, MAX_NAME
from teacup.store.tables.jobs import Job
from teacup.store.tables.projects import Note, Project
from teacup.terms import Prompt
from teacup.text import tidy


class OpenProject(Work, frozen=True):
    def do(self, task: Task) -> None:
        with detection.source_among(uploads.files(task.actor, self.upload)) as source:
            if isinstance(source, ProjectSource):
                restore(task, source)
                return
            _check_classes(source)
            staged = stage(task, source, source.entries)
        if not staged:
            raise BadFile(source.name, "holds no photos that Teacup can read")
        with task.finishing() as db:
            _new_project(task, db, tidy(PurePath(source.name).stem)[:MAX_NAME], source, staged)


class MakeSample(Work, frozen=True):
    sample: str

    def do(self, task: Task) -> None:
        sample = samples.SAMPLES[self.sample]
        source = sample.make()
        staged = stage(task, source, source.entries)
        with task.finishing() as db:
            project = _new_project(task, db, sample.name, source, staged)
            for one in project.classes:
                one.rule = sample.rules[one.name]
            db.add(Note(project_id=project.id, prompt=Prompt.OBJECTS, text=sample.origin))


def open_project(actor: Actor, files: Sequence[File]) -> Job:
    upload_id = uploads.begin(actor)
    try:
        uploads.add(actor, upload_id, files)
        return queue.submit(actor, OpenProject(upload=upload_id))
    except Exception:
        uploads.discard(actor.lab, upload_id)
        raise


def make_sample(actor: Actor, sample: str) -> Job:
    if sample not in samples.SAMPLES:
        raise NotFound("no-sample")
    return queue.submit(actor, MakeSample(sample=sample))


def _check_classes(source: Source) -> None:
    if not source.entries and len(source.skipped) == 1:
        raise source.skipped[0]
    if len(source.classes) < 2:
        cause = "does not have a folder of photos for each of two or more classes"
        raise BadFile(source.name, f"{cause}, such as Training/mug/ and Training/glass/")
    if len(source.classes) > MAX_CLASSES:
        cause = f"has {len(source.classes):,} classes, and a project has at most {MAX_CLASSES}"
        raise BadFile(source.name, cause)


def _new_project(task: Task, db: Session, name: str, source: Source, staged: Staged) -> Project:
    project = projects.blank(task.actor, db, name or "Project")
    additions.admit(task.actor, db, project, staging.placed(project, source, staged))
    task.outcome |= {"project": project.id, "skipped": [one.problem for one in source.left_out]}
    return project
