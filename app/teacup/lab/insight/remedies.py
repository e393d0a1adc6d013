"""A finding's remedy: what it would do, and then doing exactly that."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from sqlalchemy import select

from teacup.errors import Refusal
from teacup.lab.access.actor import Actor
from teacup.lab.insight import findings
from teacup.lab.photos import changes, exposure, places
from teacup.lab.photos.places import Place
from teacup.learn.checks.copies import spare_copies
from teacup.learn.checks.finding import members
from teacup.store.tables.history import Study
from teacup.store.tables.projects import Action, Change, Photo, Project
from teacup.terms import Collection


@dataclass(frozen=True)
class Remedy:
    project: Project
    action: Action
    before: dict[int, Place]
    after: dict[int, Place]
    staying: dict[int, Place]  # the copies of deleted photos that are kept
    met: bool  # whether a run has met any of those

    def gain(self, collection: Collection, class_number: int) -> int:
        """How many more photos the class will have there. A loss is negative."""
        return self._gains[collection, class_number]

    @cached_property
    def _gains(self) -> Counter[tuple[Collection, int | None]]:
        gains = Counter(place[:2] for place in self.after.values() if not place.deleted)
        gains.subtract(place[:2] for place in self.before.values())
        return gains

    @property
    def state(self) -> str:
        """Differs when the photos or the remedy do, so that what is done is what was shown."""
        return sha256(repr((self.project.state, sorted(self.after.items()))).encode()).hexdigest()


def carry_out(actor: Actor, project_id: str, check: str, state: str) -> Change:
    remedy = preview(actor, project_id, check)
    with actor.editing(project_id) as (db, project):
        if project.state != remedy.project.state or remedy.state != state:
            raise Refusal("finding-stale")
        return changes.undoably(db, project, remedy.after, remedy.action)


def preview(actor: Actor, project_id: str, check: str) -> Remedy:
    findings.refreshed(actor, project_id)
    with actor.viewing(project_id) as (db, project):
        study = db.get(Study, (project.id, findings.KIND))
        if study is None or study.state != project.state:
            raise Refusal("finding-stale")
        found = findings.FINDINGS.validate_python(study.detail[findings.KIND])
        finding = next((one for one in found if one.check == check and one.remedied), None)
        if finding is None:
            raise Refusal("no-remedy")
        now = places.of(db, project, finding.photos)
        copies = finding.sets if finding.delete else []
        rows = db.execute(select(Photo.number, Photo.digest).filter_by(project_id=project.id))
        digests = {number: digest for number, digest in rows if digest}

    # Runs meet photos without changing them, so the kept finding cannot know which copies must go.
    met = exposure.among(actor.lab, project, {digests[number] for number in members(copies)})
    spare = [
        spare_copies({n: now[n].collection for n in one}, met=any(digests[n] in met for n in one))
        for one in copies
    ]
    after = {n: now[n]._replace(deleted=True) for n in members(spare) or finding.delete}
    after |= {n: now[n]._replace(collection=to) for n, to in finding.move}
    after |= {n: now[n]._replace(class_number=to) for n, to in finding.relabel}
    return Remedy(
        project,
        Action.DELETED if finding.delete else Action.MOVED if finding.move else Action.RELABELLED,
        before={number: now[number] for number in after},
        after=after,
        staying={number: now[number] for number in members(copies) if number not in after},
        met=bool(met),
    )
