"""Making a new project from a file or a sample: all of it, or nothing."""

from collections.abc import Iterable, Iterator, Sequence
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


def _placed(
    project: Project, source: Source, staged: Iterable[tuple[Entry, str]]
) -> Iterator[Incoming]:
    numbers = {name: classes.include(project, name).number for name in source.classes}

    def place(entry: Entry) -> Place:
        group = entry.group[:MAX_NAME]
        if entry.label is None:
            return Place(Collection.UNLABELLED, None, group)
        return Place(entry.collection or Collection.TRAINING, numbers[entry.label], group)

    for entry, digest in staged:
        yield Incoming(entry.path, digest, place(entry), entry.number)


def _report(task: jobs.Task, project: Project, source: Source) -> None:
    task.outcome |= {"project": project.id, "skipped": [str(error) for error in source.left_out]}


def _check_none_is_lost(source: ProjectSource, staged: Staged) -> None:
    lost = {number for number, photo in source.photos.items() if not photo.erased}
    lost.difference_update(entry.number for entry in staged.entries)
    if lost:
        raise Damaged(source.name, f"photo {photo_id(min(lost))} is missing or cannot be read")


def _as_they_were(project: Project, source: ProjectSource, staged: Staged) -> Iterator[Incoming]:
    def in_bin(number: int, digest: str | None) -> Incoming:
        was = source.photos[number]
        place = Place(was.collection, was.class_number, was.group, deleted=True)
        return Incoming(was.file, digest, place, number)

    for one in _placed(project, source, (pair for pair in staged if pair[0].collection)):
        yield one._replace(path=source.photos[one.number].file) if one.number else one
    yield from (in_bin(e.number, digest) for e, digest in staged if e.number and not e.collection)
    yield from (in_bin(number, None) for number, was in source.photos.items() if was.erased)


def _restore(task: jobs.Task, source: ProjectSource) -> None:
    header = source.header
    staged = stage(task, source, [*source.entries, *source.binned])
    _check_none_is_lost(source, staged)

    with task.finishing() as db:
        project = projects.blank(task.actor, db, header.name)
        project.last_photo = header.last_photo
        project.chosen_run, project.final_looks = header.chosen_run, header.final_looks
        for position, one in enumerate(header.classes):
            project.all_classes.append(Class(position=position, **one.model_dump()))
        db.add_all(Note(project_id=project.id, prompt=p, text=t) for p, t in header.notes.items())

        adding.admit(task.actor, db, project, _as_they_were(project, source, staged))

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
