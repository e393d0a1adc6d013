"""Setting an assignment and reading its results; starting one and handing it in."""

from fastapi import APIRouter, Request, Response

from teacup.errors import NotFound
from teacup.lab.classroom import assignments, hand_ins, kept_tests, overview, rooms
from teacup.lab.jobs import queue
from teacup.lab.lesson import frame
from teacup.lab.projects import projects
from teacup.lab.runs import board
from teacup.store.tables.teaching import Assignment
from teacup.web.addresses import address
from teacup.web.jobs import follow
from teacup.web.pages import go_to, render, render_in
from teacup.web.parameters import Acting, FormNumber, Number, Text, Ticked

router = APIRouter()


@router.get("/classrooms/{classroom_id}/assignments")
def listed(request: Request, actor: Acting, classroom_id: str) -> Response:
    return render(
        request,
        "classroom/assignments.html",
        classroom=rooms.find(actor, classroom_id),
        assignments=assignments.listed(actor, classroom_id),
        projects=[one for one in projects.listed(actor) if not one.deleted],
    )


@router.post("/classrooms/{classroom_id}/assignments")
def create(
    actor: Acting,
    classroom_id: str,
    project: Text = "",
    title: Text = "",
    instructions: Text = "",
    teachers_test: Ticked = False,
    guess_first: Ticked = False,
    count_first: Ticked = False,
) -> Response:
    wanted = Assignment(
        classroom_id=classroom_id,
        title=title,
        instructions=instructions,
        teachers_test=teachers_test,
    )
    made = assignments.create(
        actor, project, wanted, guess_first=guess_first, count_first=count_first
    )
    return go_to(f"/assignments/{made.id}")


@router.get("/assignments/{assignment_id}")
def show(
    request: Request, actor: Acting, assignment_id: str, names: bool = False, bars: bool = False
) -> Response:
    """The page asks for its `bars` every few seconds, which need no search for copies."""
    shown = overview.of_assignment(actor, assignment_id)
    keeping = shown.assignment if shown.assignment and shown.assignment.teachers_test else None
    return render(
        request,
        "classroom/results.html",
        classroom=shown.classroom,
        overview=shown,
        names=names,
        given_away=kept_tests.given_away(actor.lab, keeping) if keeping and not bars else [],
    )


@router.post("/assignments/{assignment_id}/release")
def release(actor: Acting, assignment_id: str, released: Ticked = False) -> Response:
    assignments.release(actor, assignment_id, released=released)
    return go_to(f"/assignments/{assignment_id}")


@router.post("/assignments/{assignment_id}/reopen")
def reopen(
    actor: Acting, assignment_id: str, learner: Text = "", reopened: Ticked = True
) -> Response:
    assignments.reopen(actor, assignment_id, learner, reopened=reopened)
    return go_to(f"/assignments/{assignment_id}?names=1")


@router.post("/assignments/{assignment_id}/erase")
def erase(actor: Acting, assignment_id: str) -> Response:
    return go_to(f"/classrooms/{assignments.erase(actor, assignment_id).classroom_id}/assignments")


@router.post("/assignments/{assignment_id}/start")
def start(actor: Acting, assignment_id: str) -> Response:
    return go_to(address(assignments.start(actor, assignment_id).id, "assignment"))


@router.get("/projects/{project_id}/assignment")
def own_copy(request: Request, actor: Acting, project_id: str, run: Number = 0) -> Response:
    shown = board.read(actor, project_id, run)
    if shown.project.assignment_id is None:
        raise NotFound("no-assignment")
    picked = run or shown.project.chosen_run
    return render_in(
        shown.project, request, "classroom/assignment.html", board=shown, picked=picked
    )


@router.get("/projects/{project_id}/hand-in")
def confirm(request: Request, actor: Acting, project_id: str, run: Number = 0) -> Response:
    around = frame.around(actor, projects.find(actor, project_id))
    if around.learner or (around.hand_in and not around.hand_in.reopened):
        return go_to(address(project_id, "assignment"))
    draft = hand_ins.draft(actor, project_id, run)
    return render_in(draft.project, request, "classroom/hand_in.html", hand_in=draft.hand_in)


@router.post("/projects/{project_id}/hand-in")
def hand_in(actor: Acting, project_id: str, run: FormNumber) -> Response:
    return follow(queue.submit(actor, hand_ins.HandInRun(run=run), project_id))
