"""Files that wait to be read: a project to open, or a drop whose preview is not confirmed yet."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from sqlalchemy import delete, func, insert, select, update

from teacup.errors import NotFound, Refusal
from teacup.intake.files import MAX_FILES, File, is_clutter
from teacup.lab.access.actor import Actor
from teacup.lab.lab import Lab
from teacup.limits import MAX_LEARNER_UPLOAD_BYTES, MAX_UPLOAD_BYTES
from teacup.store.database import Reader, Writer
from teacup.store.tables.base import now
from teacup.store.tables.jobs import UNFINISHED, Job
from teacup.store.tables.uploads import Upload, UploadedFile

FORGOTTEN_AFTER = timedelta(minutes=30)


def begin(actor: Actor) -> str:
    upload = Upload(owner_id=actor.id)
    with actor.lab.database.write() as db:
        db.add(upload)
    return upload.id


def own(db: Reader, actor: Actor, upload_id: str) -> Upload:
    upload = db.get(Upload, upload_id)
    if upload is None or upload.owner_id != actor.id:
        raise NotFound("no-upload")
    return upload


def add(actor: Actor, upload_id: str, files: Sequence[File]) -> None:
    """A file that is sent again takes its own place, so a retry is safe."""
    keyed = {hashlib.sha256(file.path.encode()).hexdigest(): file for file in files}
    with actor.lab.database.read() as db:
        own(db, actor, upload_id)
        waiting = select(func.count(), func.sum(UploadedFile.size)).join(Upload)
        count, size = db.execute(waiting.where(Upload.owner_id == actor.id)).one()
    most = MAX_LEARNER_UPLOAD_BYTES if actor.is_learner else MAX_UPLOAD_BYTES
    if count + len(files) > MAX_FILES or (size or 0) + sum(file.size for file in files) > most:
        raise Refusal("too-much-uploaded", files=MAX_FILES, gigabytes=most // 10**9)
    actor.lab.spool.save(upload_id, {key: file.open for key, file in keyed.items()})
    with actor.lab.database.write() as db:
        own(db, actor, upload_id).changed = now()
        earlier = delete(UploadedFile).filter_by(upload_id=upload_id)
        db.execute(earlier.where(UploadedFile.key.in_(keyed)))
        rows = [{"key": key, "path": file.path, "size": file.size} for key, file in keyed.items()]
        db.execute(insert(UploadedFile).values(upload_id=upload_id), rows)


def files(actor: Actor, upload_id: str) -> list[File]:
    with actor.lab.database.read() as db:
        columns = select(UploadedFile.path, UploadedFile.size, UploadedFile.key)
        listed = db.execute(columns.filter_by(upload_id=own(db, actor, upload_id).id))
        return [
            File(path, size, partial(actor.lab.spool.open, upload_id, key))
            for path, size, key in sorted(listed)
            if not is_clutter(path)
        ]


def check_waiting(actor: Actor, upload_id: str) -> None:
    """Files that have been confirmed, in another tab perhaps, belong to their job."""
    with actor.lab.database.read() as db:
        if own(db, actor, upload_id).id in _in_use(db):
            raise NotFound("no-upload")


def hand_back(db: Writer, job: Job) -> None:
    """The job's files outlast it, and wait anew."""
    db.execute(update(Upload).filter_by(id=job.details["upload"]).values(changed=now()))
    job.details = job.details | {"upload": ""}


def cancel(actor: Actor, upload_id: str) -> None:
    check_waiting(actor, upload_id)
    discard(actor.lab, upload_id)


def discard(lab: Lab, upload_id: str) -> None:
    lab.spool.drop(upload_id)  # first, because a full disk needs the room
    with lab.database.write() as db:
        db.execute(delete(Upload).filter_by(id=upload_id))


def sweep(lab: Lab) -> None:
    """Drop what was never confirmed, and what belonged to somebody who has been deleted."""
    spooled = lab.spool.uploads()
    with lab.database.read() as db:
        wanted = _in_use(db)
        known = dict(db.execute(select(Upload.id, Upload.changed)).all())
    wanted.update(one for one, changed in known.items() if now() - changed < FORGOTTEN_AFTER)
    for upload_id in {*spooled, *known} - wanted:
        discard(lab, upload_id)


def _in_use(db: Reader) -> set[str]:
    unfinished = db.scalars(select(Job.details).where(Job.state.in_(UNFINISHED)))
    return {details["upload"] for details in unfinished}
