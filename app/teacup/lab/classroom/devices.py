"""Finding out, before the lesson, whether a learner's device can reach the lab."""

from sqlalchemy import delete, select

from teacup.lab.access import secrets
from teacup.lab.access.actor import Actor
from teacup.lab.lab import Lab
from teacup.store.tables.people import DeviceTest


def current(actor: Actor) -> DeviceTest:
    with actor.lab.database.read() as db:
        test = db.scalar(select(DeviceTest).filter_by(teacher_id=actor.teacher.id))
    return test or start_again(actor)


def start_again(actor: Actor) -> DeviceTest:
    test = DeviceTest(code=secrets.new_code(), teacher_id=actor.teacher.id)
    with actor.lab.database.write() as db:
        db.execute(delete(DeviceTest).filter_by(teacher_id=test.teacher_id))
        db.add(test)
    return test


def arrived(lab: Lab, code: str, *, all_the_way: bool) -> None:
    with lab.database.write() as db:
        if test := db.get(DeviceTest, secrets.code_in(code)):
            test.reached, test.passed = True, test.passed or all_the_way
