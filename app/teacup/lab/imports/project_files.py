"""Bringing back a downloaded project, with its history."""

from collections.abc import Iterator

from teacup.errors import BadFile
from teacup.formats import model_file
from teacup.formats.project_file import ProjectSource
from teacup.lab.access import quotas
from teacup.lab.access.actor import Actor
from teacup.lab.imports import additions, staging
from teacup.lab.imports.additions import Incoming
from teacup.lab.imports.staging import Staged
from teacup.lab.photos import exposure, views
from teacup.lab.photos.places import Place
from teacup.lab.projects import projects
from teacup.lab.runs import evaluations, runs
from teacup.learn.baseline import majority
from teacup.store.database import Writer
from teacup.store.tables.history import Evaluation, Run
from teacup.store.tables.projects import Class, Note, Project
from teacup.terms import Met, photo_id


def _check_none_is_lost(source: ProjectSource, staged: Staged) -> None:
    lost = {number for number, photo in source.photos.items() if not photo.erased}
    lost.difference_update(entry.number for entry, _ in staged)
    if lost:
        raise BadFile(source.name, "photo-lost", photo=photo_id(min(lost)))


def _as_they_were(project: Project, source: ProjectSource, staged: Staged) -> Iterator[Incoming]:
    def in_bin(number: int, digest: str | None) -> Incoming:
        was = source.photos[number]
        place = Place(was.collection, was.class_number, was.group, deleted=True)
        return Incoming(was.file, digest, place, number)

    for one in staging.placed(project, source, (pair for pair in staged if pair[0].collection)):
        yield one._replace(path=source.photos[one.number].file) if one.number else one
    yield from (in_bin(e.number, digest) for e, digest in staged if e.number and not e.collection)
    yield from (in_bin(number, None) for number, was in source.photos.items() if was.erased)


def restore(db: Writer, actor: Actor, source: ProjectSource, staged: Staged) -> Project:
    _check_none_is_lost(source, staged)
    header = source.header
    project = projects.blank(db, actor, header.name)
    project.last_photo = header.last_photo
    project.opened_runs = max((run.number for run in header.runs), default=0)
    project.chosen_run, project.final_looks = header.chosen_run, header.final_looks
    project.guess_first, project.count_first = header.guess_first, header.count_first
    for position, one in enumerate(header.classes):
        project.all_classes.append(Class(position=position, **one.model_dump()))
    db.add_all(Note(project_id=project.id, prompt=p, text=t) for p, t in header.notes.items())

    additions.admit(db, actor, project, _as_they_were(project, source, staged))

    quotas.check(db, actor, runs=len(header.runs))
    restored, baselines = {}, {}
    for record, model, photos, names in source.runs():
        run = Run(project_id=project.id, names=names, **record.model_dump())
        restored[run.number] = runs.record_file(db, run, model, photos)
        if record.threshold is not None:
            run.threshold = record.threshold
        baselines[run.number] = run.class_numbers[majority(run.counts)]
        exposure.note(db, project, model_file.summary(model).trained_on)
    if last := runs.latest_trained(db, project):
        project.view = views.installed_name(actor.lab.settings.models, last.view)
    digests = {entry.number: digest for entry, digest in staged}
    for entry, photos, scores, marks, objects in source.evaluations():
        evaluation = Evaluation(project_id=project.id, **entry.model_dump())
        evaluation.marks, evaluation.objects = marks, objects
        evaluation.baseline_class = entry.baseline_class or baselines[entry.run_number]
        evaluations.record(db, evaluation, restored[entry.run_number], photos, scores)
        if entry.look:
            seen = (digests[number] for number in photos[:, 0].tolist() if number in digests)
            exposure.note(db, project, seen, Met.LOOKED_AT)
    exposure.note(db, project, header.exposed)
    return project
