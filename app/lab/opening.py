"""Making a new project from a file or a sample: all of it, or nothing."""

from collections.abc import Sequence
from pathlib import PurePath

from sqlalchemy.orm import Session

from app import samples
from app.errors import BadFile, Damaged, NotFound
from app.formats import reading
from app.formats.project_file import ProjectSource
from app.formats.source import Entry, Source
from app.intake.files import File
from app.lab import adding, classes, evaluating, jobs, projects, quotas, runs, uploads
from app.lab.actor import Actor
from app.lab.adding import Incoming
from app.lab.staging import Staged, stage
from app.lab.tallies import Place
from app.limits import MAX_CLASSES, MAX_NAME
from app.store.history import Evaluation, Run
from app.store.jobs import Job
from app.store.projects import Class, Note, Project
from app.words import Collection, Prompt, photo_id, tidy


class OpenProject(jobs.Work, frozen=True):
    def do(self, task: jobs.Task) -> None:
        with reading.source_among(uploads.files(task.actor, self.upload)) as source:
            if isinstance(source, ProjectSource):
                _restore(task, source)
                return
            _check_classes(source)
            staged = stage(task, source, source.entries)
        if not staged:
            raise BadFile(source.name, "holds no photos that Teacup can read")
        with task.finishing() as db:
            _new_project(task, db, tidy(PurePath(source.name).stem)[:MAX_NAME], source, staged)


class MakeSample(jobs.Work, frozen=True):
    sample: str

    def do(self, task: jobs.Task) -> None:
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
        return jobs.submit(actor, OpenProject(upload=upload_id))
    except Exception:
        uploads.discard(actor.lab, upload_id)
        raise


def make_sample(actor: Actor, sample: str) -> Job:
    if sample not in samples.SAMPLES:
        raise NotFound("sample")
    return jobs.submit(actor, MakeSample(sample=sample))


def _check_classes(source: Source) -> None:
    if not source.entries and len(source.skipped) == 1:
        raise source.skipped[0]
    if len(source.classes) < 2:
        cause = "does not have a folder of photos for each of two or more classes"
        raise BadFile(source.name, f"{cause}, such as Training/mug/ and Training/glass/")
    if len(source.classes) > MAX_CLASSES:
        cause = f"has {len(source.classes):,} classes, and a project has at most {MAX_CLASSES}"
        raise BadFile(source.name, cause)


def _new_project(
    task: jobs.Task, db: Session, name: str, source: Source, staged: Staged
) -> Project:
    project = projects.blank(task.actor, db, name or "Project")
    adding.admit(task.actor, db, project, _placed(project, source, staged))
    _report(task, project, source)
    return project


def _placed(project: Project, source: Source, staged: Staged) -> list[Incoming]:
    numbers = {name: classes.include(project, name).number for name in source.classes}

    def place(entry: Entry) -> Place:
        group = entry.group[:MAX_NAME]
        if entry.label is None:
            return Place(Collection.UNLABELLED, None, group)
        return Place(entry.collection or Collection.TRAINING, numbers[entry.label], group)

    return [Incoming(entry.path, digest, place(entry), entry.number) for entry, digest in staged]


def _report(task: jobs.Task, project: Project, source: Source) -> None:
    task.outcome |= {"project": project.id, "skipped": [str(error) for error in source.left_out]}


def _restore(task: jobs.Task, source: ProjectSource) -> None:
    header = source.header
    staged = stage(task, source, [*source.entries, *source.binned])
    found = {entry.number: digest for entry, digest in staged}
    for number, photo in source.photos.items():
        if not photo.erased and number not in found:
            raise Damaged(source.name, f"photo {photo_id(number)} is missing or cannot be read")

    with task.finishing() as db:
        project = projects.blank(task.actor, db, header.name)
        project.last_photo = header.last_photo
        project.chosen_run, project.final_looks = header.chosen_run, header.final_looks
        for position, one in enumerate(header.classes):
            project.all_classes.append(Class(position=position, **one.model_dump()))
        db.add_all(Note(project_id=project.id, prompt=p, text=t) for p, t in header.notes.items())

        shown = _placed(project, source, [one for one in staged if one[0].collection])
        numbers = {one.number for one in shown}
        hidden = [
            Incoming(p.file, found.get(n), Place(p.collection, p.class_number, p.group, True), n)
            for n, p in source.photos.items()
            if n not in numbers
        ]
        shown = [o._replace(path=source.photos[o.number].file) if o.number else o for o in shown]
        adding.admit(task.actor, db, project, [*shown, *hidden])

        quotas.check(task.actor, db, runs=len(header.runs))
        restored = {}
        for record, model, photos in source.runs():
            run = Run(project_id=project.id, **record.model_dump())
            restored[run.number] = runs.record(db, run, model, photos)
        for entry, photos, scores, marks in source.evaluations():
            evaluation = Evaluation(project_id=project.id, marks=marks, **entry.model_dump())
            evaluating.record(db, evaluation, restored[entry.run_number], photos, scores)
        runs.expose(db, project, header.exposed)
        _report(task, project, source)
