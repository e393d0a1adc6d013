from dataclasses import replace
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient

from teacup.errors import Refusal, TooManyTries
from teacup.host import certificate
from teacup.host.startup import open_lab
from teacup.lab.access import accounts, throttle
from teacup.lab.access.actor import Actor
from teacup.lab.classroom import learners, rooms, teachers
from teacup.lab.imports import phones
from teacup.lab.projects import projects
from teacup.settings import Network
from teacup.web.application import guarded_app
from tests.factories import PASSWORD, Bench, School, refused


@pytest.mark.only_on("sqlite")
def test_only_the_latest_printed_link_makes_a_teacher_and_only_once(lab):
    old, new = teachers.first_invitation(lab), teachers.first_invitation(lab)
    for token in (old, "", "guess"):
        with refused("has been used"):
            teachers.accept(lab, token, "Intruder", PASSWORD)
    teachers.accept(lab, new, "Teacher", PASSWORD)
    with refused("has been used"):
        teachers.accept(lab, new, "Intruder", PASSWORD)
    assert teachers.first_invitation(lab) is None


@pytest.mark.only_on("postgres")
def test_any_servers_printed_link_makes_the_first_teacher_and_ends_the_others(lab):
    one, other = teachers.first_invitation(lab), teachers.first_invitation(lab)
    teachers.accept(lab, one, "Teacher", PASSWORD)
    for token in (one, other):
        with refused("has been used"):
            teachers.accept(lab, token, "Intruder", PASSWORD)


def test_earlier_projects_go_to_the_first_teacher_and_sign_in_stays_on(settings):
    with open_lab(settings) as lab:
        bench = Bench.ready(Actor(lab))
    with open_lab(replace(settings, classroom=Network())) as lab:
        assert [one.id for one in projects.listed(School(lab).teacher)] == [bench.id]
    with open_lab(settings) as lab:
        client = TestClient(guarded_app(lab), "http://localhost")
        assert client.get(f"/projects/{bench.id}/photos").url.path == "/sign-in"


def test_codes_names_and_passwords_work_as_people_type_them(school):
    code = school.classroom.code.lower()
    learners.join(school.lab, f" {code[:3]}-{code[3:]} ", "Zoë", "café au lait", "here")
    granted = accounts.sign_in(school.lab, " ZOE\u0308", "cafe\u0301 au lait ", "here")
    assert accounts.recognise(school.lab, granted.token).account.name == "Zoë"


def test_a_taken_nickname_gets_a_suggestion(school):
    school.learner("Sam")
    with refused("try “sam 2”"):
        school.learner("sam")


def test_a_closed_or_replaced_code_lets_nobody_in(school):
    rooms.set_joinable(school.teacher, school.classroom.id, joinable=False)
    with refused("joining is closed"):
        school.learner()
    rooms.set_joinable(school.teacher, school.classroom.id, joinable=True)
    school.learner()
    rooms.replace_code(school.teacher, school.classroom.id)
    with refused("not right"):
        school.learner()


def test_a_list_makes_each_learner_once_and_their_cards_work(school):
    cards = learners.enrol(school.teacher, school.classroom.id, ["Sam", "Ana", "", "sam"])
    cards += learners.enrol(school.teacher, school.classroom.id, ["Sam", "Ana", "Sam", "Ben"])
    assert [card.learner.nickname for card in cards] == ["Sam", "Ana", "sam 2", "Ben"]
    for learner, password in cards:
        token = accounts.sign_in(school.lab, learner.nickname, password, "here").token
        assert accounts.recognise(school.lab, token).id == learner.id


def guess_until_stopped(lab, name):
    for tries in range(50):
        try:
            accounts.sign_in(lab, name, "wrong", "school")
        except TooManyTries:
            return tries
        except Refusal:
            continue
    return None


def test_guessing_one_password_stops_nobody_else_and_a_reset_ends_the_wait(school):
    sam, _ = school.learner("Sam"), school.learner("Ana")
    assert guess_until_stopped(school.lab, "Sam") == guess_until_stopped(school.lab, "Nobody") == 8
    accounts.sign_in(school.lab, "Ana", PASSWORD, "school")
    (card,) = learners.reset_passwords(school.teacher, school.classroom.id, sam.id)
    assert accounts.recognise(school.lab, school.tokens[sam.id]) is None
    accounts.sign_in(school.lab, "Sam", card.password, "school")


def test_a_class_cannot_lock_its_teacher_out_of_their_own_browser(school):
    device = accounts.sign_in(school.lab, "Teacher", PASSWORD, "school").device
    guess_until_stopped(school.lab, "Teacher")
    accounts.sign_in(school.lab, "Teacher", PASSWORD, "school", device)
    with pytest.raises(TooManyTries):
        accounts.sign_in(school.lab, "Teacher", PASSWORD, "school", "made up")


def test_guessing_codes_slows_an_address_and_does_not_lock_it_out(school, monkeypatch):
    waits = []
    monkeypatch.setattr(throttle.time, "sleep", waits.append)
    monkeypatch.setattr(throttle, "FOR_AN_ADDRESS", throttle.Pace(3, 100, 300))
    for _ in range(5):
        with refused("not right"):
            learners.join(school.lab, "XXXXXX", "Guesser", PASSWORD, "here")
    school.learner()
    school.learner()
    assert waits == pytest.approx([0, 0, 0, 100, 200, 300, 300], abs=20)


def test_a_session_ends_by_signing_out_or_by_idling(school, monkeypatch):
    one, other = (school.tokens[school.learner().id] for _ in range(2))
    accounts.sign_out(school.lab, one)
    assert accounts.recognise(school.lab, one) is None
    assert accounts.recognise(school.lab, other)
    an_hour_on = accounts.now() + timedelta(hours=1)
    monkeypatch.setattr(accounts, "now", lambda: an_hour_on)
    assert accounts.recognise(school.lab, other) is None
    assert accounts.recognise(school.lab, school.tokens[school.teacher.id])
    monkeypatch.setattr(accounts, "now", lambda: an_hour_on + timedelta(hours=9))
    assert accounts.recognise(school.lab, school.tokens[school.teacher.id]) is None


@pytest.mark.parametrize("how", ["reset", "change", "end lesson"])
def test_being_signed_out_everywhere_ends_phone_links_and_spares_others(school, how):
    def with_phone(actor, token):
        project_id = Bench.empty(actor).id
        phones.start(actor, project_id)
        link = phones.current(actor, project_id).token
        return lambda: [bool(accounts.recognise(lab, token)), bool(phones.holder_of(lab, link))]

    lab, other = school.lab, School(school.lab, school.teacher, "Other teacher")
    people = sam, *_ = school.learner(), school.learner(), other.learner(), school.teacher
    looks = [with_phone(one, (school.tokens | other.tokens)[one.id]) for one in people]
    if how == "reset":
        learners.reset_passwords(school.teacher, school.classroom.id, sam.id)
    elif how == "change":
        accounts.change_password(sam, PASSWORD, "another long password")
    else:
        page = school.client(school.teacher).post(f"/classrooms/{school.classroom.id}/end-lesson")
        assert "Every learner was signed out" in page.text
    still_in = [False, how != "end lesson", True, True]
    assert [look() for look in looks] == [[one, one] for one in still_in]


def test_the_certificate_is_kept_until_it_is_nearly_out_of_date(lab, monkeypatch):
    def fingerprint():
        return certificate.kept_or_renewed(lab.database, ["localhost", "10.0.0.5"]).fingerprint

    first = fingerprint()
    assert fingerprint() == first
    later = certificate.now() + timedelta(days=370)
    monkeypatch.setattr(certificate, "now", lambda: later)
    assert fingerprint() != first
