"""A classroom in which every page has something to show, and the way to each of them."""

from teacup.edits import Edit
from teacup.lab.classroom import assignments, feedback, teachers
from teacup.lab.classroom.hand_ins import HandInRun
from teacup.lab.imports import phones
from teacup.lab.insight import findings, studies
from teacup.lab.jobs import queue
from teacup.lab.lesson import exercises
from teacup.lab.photos import selections
from teacup.lab.projects import notes, projects
from teacup.lab.runs import runs
from teacup.lab.runs.evaluations import Predict
from teacup.store.tables.teaching import Assignment
from teacup.terms import Prompt
from tests.factories import Bench, finished, photo, saved, scene

IN_A_PROJECT = """photos photos?collection=unlabelled photos/1 bin split notes train settings test
test?result=1 test?result=1&mistakes=1 test?result=3 test?result=4 runs/2/final-test runs/1/live
runs/1/report results/1/scores results/1/threshold results/1/one-class?wanted=80 experiments
experiments/two-runs experiments/methods experiments/more-photos inside inside/1 assignment""".split()  # noqa: E501, SIM905
WHILE_EMPTY = """photos split train test inside experiments experiments/two-runs experiments/methods
experiments/more-photos bin""".split()  # noqa: SIM905


def drawn(label, place):
    return photo(("mug", "glass", "cup")[place % 3])


def tour(school, classes=("mug", "glass"), name="Mugs", make=drawn, typed=str):
    """Lists who visits which address.

    `make` gives a new photo of a class. Everything that a person types goes through `typed`.
    """
    classes, name = [typed(one) for one in classes], typed(name)

    def project(actor, training=0, development=0, final_test=0):
        ruled = [(one, typed(f"Is a {one}.")) for one in classes]
        bench = Bench(actor, projects.create(actor, name, ruled).id)
        sizes = {"training": training, "development": development, "final-test": final_test}
        for collection, each in sizes.items():
            for place, label in enumerate(classes if each else []):
                bench.add(collection, label, [make(label, place) for _ in range(each)])
        return bench

    wanted = Assignment(
        classroom_id=school.classroom.id,
        title=typed("Mug or glass"),
        instructions=typed("Beat the baseline."),
        teachers_test=False,
    )
    starter = project(school.teacher, 6, 5, 2)
    assignment = assignments.create(school.teacher, starter.id, wanted)
    learner = school.learner(name[:60])
    school.learner(typed("Newcomer"))
    bench = Bench(learner, assignments.start(learner, assignment.id).id)
    _work_on(bench, classes, make, typed)
    feedback.comment(school.teacher, bench.id, typed("Check your labels."))
    assignments.release(school.teacher, assignment.id, released=True)
    assignments.reopen(school.teacher, assignment.id, learner.id)
    # This one keeps the photos that the first gave out.
    wanted = Assignment(
        classroom_id=school.classroom.id, title=typed("Again"), instructions="", teachers_test=True
    )
    kept = assignments.create(school.teacher, starter.id, wanted)
    again = Bench(learner, assignments.start(learner, kept.id).id)
    again.train(name=typed("Colour"))

    empty, practice = project(learner), project(learner, 4, 2, 1)
    exercises.switch(learner, practice.id, "guess_first", on=True)
    exercises.switch(learner, practice.id, "count_first", on=True)
    for run in ("First try", "Second try"):
        practice.predict(practice.train(name=typed(run)))
    exercises.answer(learner, practice.id, 2, 3, is_guess=True)
    projects.put_in_bin(learner, project(learner).id)
    previews = _previews(bench, classes, typed)
    failed = finished(
        learner, queue.submit(learner, Predict(run=9, collection="training"), empty.id)
    )
    phones.start(learner, bench.id)

    home, room = f"/projects/{bench.id}", f"/classrooms/{school.classroom.id}"
    explained = bench.photos("development")[0].number
    own = [
        *(f"{home}/{page}" for page in [*IN_A_PROJECT, f"results/1/photos/{explained}"]),
        *(f"/projects/{empty.id}/{page}" for page in WHILE_EMPTY),
        *(f"/projects/{practice.id}/test?result={result}" for result in (1, 2)),
        f"{home}/findings/copy-across-collections",
        *(f"{home}/hand-in", f"/projects/{again.id}/hand-in"),
        *(*previews, f"{home}/phone", f"/jobs/{failed.id}"),
        *("/", "/projects/new", "/account", "/views", "/nowhere"),
    ]
    teaching = [
        *(room + page for page in ("", "/projector", "/learners", "/assignments")),
        *(f"/assignments/{assignment.id}{query}" for query in ("", "?names=1")),
        *(f"/assignments/{kept.id}", f"{room}?assignment={assignment.id}"),
        *(f"{home}/{page}" for page in ("photos", "photos/1", "notes", "test")),
        *("/", "/account", "/views", "/device-test", f"/learners/{learner.id}"),
    ]
    entering = [
        *("/sign-in", "/join", f"/join/teacher/{teachers.invite(school.teacher)}", "/join/test/a"),
        f"/phone/{phones.current(learner, bench.id).token}",
    ]
    return [(learner, own), (school.teacher, teaching), (None, entering)]


def _previews(bench, classes, typed):
    """Of folders with a question, a table that relabels, and a table for a new project."""
    home, cup = f"/projects/{bench.id}", typed("cup")
    folders = {f"{typed(name)}/{one}/1.jpg": photo() for name in ("Ann", "Bo") for one in classes}
    bench.preview(folders | {f"{n}.pdf": b"%PDF" for n in range(5)} | {"loose.jpg": photo()})
    found = [f"{home}/drops/{bench.upload}"]
    bench.preview({"labels.csv": f"1,2\nP0001,{cup}\nP0003,{classes[1]}".encode()})
    found.append(f"{home}/drops/{bench.upload}")
    table = f"{typed('photo,kind')}\n1.jpg,{cup}\n2.jpg,{classes[0]}"
    bench.preview({"1.jpg": photo(), "2.jpg": photo(), "labels.csv": table.encode()})
    return [*found, f"/projects/open/{bench.upload}"]


def _work_on(bench, classes, make, typed):
    actor = bench.actor
    bench.add("training", classes[0], [saved(scene())], group=typed("blue mug"))
    bench.add("development", classes[1], [saved(scene(), quality=60)], group=typed("blue mug"))
    bench.add("unlabelled", photos=[make(classes[0], 0)])
    notes.save(actor, bench.id, Prompt.CONDITIONS, Edit(typed("On the kitchen table.")))
    selections.put_in_bin(actor, bench.id, [2])
    bench.predict(bench.train(name=typed("Colour"), hypothesis=typed("It tells them apart")))
    bench.predict(bench.train(name=typed("Grey"), rounds=2, colour="grey"))
    runs.choose(actor, bench.id, 1)
    bench.predict(1, "final-test", look=1)
    bench.predict(1, "unlabelled")
    for work in (studies.CompareMethods(), studies.TryFewerPhotos(), HandInRun(run=1)):
        assert bench.attempt(work).state == "done"
    findings.refreshed(actor, bench.id)


def device_for(browser, server, school, actor, **options):
    device = browser.new_context(ignore_https_errors=True, **options)
    if actor:
        cookie = {"name": "__Host-teacup-session", "value": school.tokens[actor.id]}
        device.add_cookies([cookie | {"url": server.url, "secure": True}])
    return device
