"""Has a model met this photo, or a copy of it? Then a test on it is not clean."""

from collections.abc import Iterable, Sequence
from itertools import compress

from sqlalchemy import insert, select

from teacup.intake.working_copy import WorkingCopy
from teacup.lab.access import ownership
from teacup.lab.lab import Lab
from teacup.lab.pictures import features
from teacup.lab.pictures.features import Progress, unreported
from teacup.learn.checks import Measures
from teacup.learn.checks.copies import copies_of
from teacup.store.database import Reader, Writer
from teacup.store.tables.history import Exposure
from teacup.store.tables.pictures import Picture
from teacup.store.tables.projects import Project


def met(db: Reader, project: Project) -> set[str]:
    """The digests of the very pictures that a run has trained on or scored."""
    return set(db.scalars(select(Exposure.digest).filter_by(project_id=project.id)))


def note(db: Writer, project: Project, digests: Iterable[str]) -> None:
    if new := sorted(set(digests) - met(db, project)):
        rows = [{"project_id": project.id, "digest": digest} for digest in new]
        db.connection().execute(insert(Exposure), rows)


def note_look(db: Writer, project: Project, digests: Sequence[str]) -> None:
    """A look in a copy of the project is a look at the same photos."""
    family = select(Project).filter_by(family=project.family)
    for one in db.scalars(family.where(ownership.owned_by(ownership.owner_of(project)))).all():
        note(db, one, digests)


def among(
    lab: Lab, project: Project, digests: Sequence[str], progress: Progress = unreported
) -> set[str]:
    """Which of these pictures a run has met, as they are or as a resized or brightened copy."""
    with lab.database.read() as db:
        seen = met(db, project).intersection(digests)
        stored = select(Picture.digest).join(Exposure, Exposure.digest == Picture.digest)
        originals = sorted(db.scalars(stored.where(Exposure.project_id == project.id)))
    others = [digest for digest in digests if digest not in seen]
    if originals and others:
        both = (features.rows(lab, some, Measures(), progress) for some in (originals, others))
        seen.update(compress(others, copies_of(*both)))
    return seen


def is_one_of(lab: Lab, copy: WorkingCopy, digests: Sequence[str]) -> bool:
    """Also as a near copy, which is what a photo becomes when a browser shrinks it."""
    measures = Measures()
    own = measures.stack([measures.row(copy.image)])
    return copy.digest in digests or bool(copies_of(features.rows(lab, digests, measures), own)[0])
