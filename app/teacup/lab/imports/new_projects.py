"""Making a new project from a file or a sample: all of it, or nothing."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from teacup import samples
from teacup.errors import BadFile, Problem
from teacup.formats.project_file import ProjectSource
from teacup.formats.sources import detection
from teacup.formats.sources.source import Entry, Source
from teacup.intake.files import File
from teacup.lab.access.actor import Actor
from teacup.lab.imports import additions, project_files, staging
from teacup.lab.imports.additions import Receipt
from teacup.lab.imports.plans import Plan, Planned
from teacup.lab.imports.staging import Staged, stage
from teacup.lab.jobs import queue, uploads
from teacup.lab.jobs.work import Failed, Outcome, Task, Work
from teacup.lab.projects import projects
from teacup.limits import MAX_CLASSES, MAX_NAME
from teacup.store.database import Writer
from teacup.store.tables.base import now
from teacup.store.tables.jobs import Job, JobState
from teacup.store.tables.projects import Note, Project
from teacup.terms import Prompt
from teacup.text import tidy


class Opened(Outcome):
    project: str
    receipt: Receipt


class OpenProject(Planned, frozen=True):
    """With no `fates`, nothing has been shown yet, and only a plain source is opened."""

    gives = Opened

    unnamed: str  # the project's name, if its files give it none

    def do(self, task: Task) -> None:
        if self.fates:
            with self.confirmed(task, None) as plan:
                if plan:
                    self._open(task, _as_planned(plan))
                else:
                    self.hand_back(task)
            return
        with detection.source_among(uploads.files(task.actor, self.upload)) as source:
            if isinstance(source, ProjectSource):
                _restore(task, source)
            elif _needs_preview(source):
                self.hand_back(task)
            else:
                self._open(task, source)

    def _open(self, task: Task, source: Source) -> None:
        staged = stage(task, source, source.entries)
        if not staged:
            problem = BadFile(source.name, "no-readable-photos").problem
            with task.finishing(JobState.FAILED):
                task.outcome = Failed(problem=problem, skipped=_skipped(source))
            return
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


def _needs_preview(source: Source) -> bool:
    reading = source.reading
    if not (source.entries or reading.levels or reading.tables) and len(source.skipped) == 1:
        raise source.skipped[0]  # there is nothing to show, and nothing to correct
    makes_a_project = source.entries and 2 <= len(source.classes) <= MAX_CLASSES
    return bool(reading.doubts or not reading.plain or not makes_a_project)


def _as_planned(plan: Plan) -> Source:
    def placed(entry: Entry) -> Entry:
        lot = plan.lots[entry.label or ""]
        label = entry.label if lot.is_labelled else None
        return replace(entry, label=label, collection=plan.collection_of(lot, entry.collection))

    entries = list(map(placed, plan.entries))
    return Source(plan.source.name, entries, plan.new_classes, plan.source.left_out)


def _restore(task: Task, source: ProjectSource) -> None:
    staged = stage(task, source, [*source.entries, *source.binned])
    with task.finishing() as db:
        task.outcome = _opened(project_files.restore(db, task.actor, source, staged), source)


def _new_project(db: Writer, actor: Actor, name: str, source: Source, staged: Staged) -> Project:
    project = projects.blank(db, actor, name)
    additions.admit(db, actor, project, staging.placed(project, source, staged))
    return project


def _opened(project: Project, source: Source) -> Opened:
    return Opened(project=project.id, receipt=Receipt(skipped=_skipped(source)))


def _skipped(source: Source) -> list[Problem]:
    return [error.problem for error in source.left_out]
