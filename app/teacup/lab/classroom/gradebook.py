"""What a teacher takes away: the gradebook, and everybody's work."""

from collections.abc import Iterator, Sequence

from teacup.formats.container import Member, zipped
from teacup.formats.names import safe_name
from teacup.formats.tables.csv_files import csv_file
from teacup.lab.access.actor import Actor
from teacup.lab.classroom import assignments, overview, rooms
from teacup.lab.exports import archives
from teacup.lab.exports.downloads import Download
from teacup.lab.lab import Lab
from teacup.lab.lesson.progress import Step
from teacup.lab.runs import results
from teacup.store.database import Reader
from teacup.store.tables.history import Evaluation
from teacup.store.tables.people import Classroom
from teacup.store.tables.projects import Project
from teacup.store.tables.teaching import Assignment, HandIn, ScoredOn
from teacup.terms import Collection
from teacup.text import name_key

# Counts get a column each, because a spreadsheet reads 3/10 as a date.
COLUMNS = """
learner nickname assignment project step runs training_photos development_photos final_test_photos
development_right development_total development_baseline
final_test_looks final_test_right final_test_total final_test_baseline final_test_clean
hand_ins hand_in_run hand_in_scored_on hand_in_right hand_in_total hand_in_baseline hand_in_clean
last_activity_utc
development_run development_from_model_file final_test_run
hand_in_from_model_file hand_in_look hand_in_photos_changed hand_in_reopened
runs_from_project_file
""".split()  # noqa: SIM905

# Like the headings, these cells are part of the file's format, and the same in every language.
STEPS = {
    Step.CLASSES: "Name classes and rules",
    Step.RESERVE: "Set objects aside",
    Step.TRAINING: "Add Training photos",
    Step.TESTS: "Add Development and Final test photos",
    Step.NOTES: "Write notes",
    Step.TRAIN: "Train a model",
    Step.DOWNLOAD: "Download your work",
    Step.PREDICT: "Predict Development",
    Step.READ: "Read the scores against the baseline",
    Step.RETRAIN: "Change one thing and train again",
    Step.CHOOSE: "Choose a run",
    Step.FINAL: "Open Final test, once",
    Step.UNLABELLED: "Predict unlabelled photos",
    Step.KEEP: "Keep the run’s files together",
}
YES_OR_NO = {True: "yes", False: "no"}
SCORED_ON = {
    ScoredOn.OWN_DEVELOPMENT: "own Development",
    ScoredOn.OWN_FINAL_TEST: "own Final test",
    ScoredOn.TEACHERS_TEST: "the teacher’s Final test",
}


def gradebook(actor: Actor, classroom_id: str) -> Download:
    with actor.lab.database.read() as db:
        classroom = actor.classroom(db, classroom_id)
        return Download(f"{safe_name(classroom.name)} - gradebook.csv", _gradebook(db, classroom))


def everything(actor: Actor, classroom_id: str) -> Download:
    name = safe_name(rooms.find(actor, classroom_id).name)
    return Download(f"{name} - all work.zip", zipped(_members(actor, classroom_id)))


def _gradebook(db: Reader, classroom: Classroom) -> list[bytes]:
    """A line for each learner and assignment; with no assignments, for their latest project."""
    every: Sequence[Assignment | None] = assignments.in_classroom(db, classroom.id)
    lines = (
        _line(row, assignment.title if assignment else "")
        for assignment in every or [None]
        for row in overview.rows(db, classroom, assignment)
    )
    return list(csv_file(COLUMNS, ([line.get(name, "") for name in COLUMNS] for line in lines)))


def _line(row: overview.Row, title: str) -> dict[str, object]:
    line: dict[str, object] = {
        "learner": row.learner.name,
        "nickname": row.learner.nickname,
        "assignment": title,
        "last_activity_utc": f"{row.active:%Y-%m-%d %H:%M}" if row.active else "",
    }
    if progress := row.progress:
        project = progress.project
        line |= {
            "project": project.name,
            "step": STEPS[progress.reached[1]],
            "runs": len(progress.runs),
            "training_photos": project.count(Collection.TRAINING),
            "development_photos": project.count(Collection.DEVELOPMENT),
            "final_test_photos": project.count(Collection.FINAL_TEST),
            "final_test_looks": project.final_looks,
            "runs_from_project_file": project.opened_runs,
        }
        if score := progress.development(row.hand_in):
            line |= _counts("development", score) | {
                "development_run": progress.run_of(score).name,
                "development_from_model_file": YES_OR_NO[progress.run_of(score).opened],
            }
        if look := progress.first_own_look:
            line |= _counts("final_test", look) | {
                "final_test_run": progress.run_of(look).name,
                "final_test_clean": YES_OR_NO[look.clean],
            }
    if hand_in := row.hand_in:
        line |= _counts("hand_in", hand_in) | {
            "hand_ins": hand_in.times,
            "hand_in_run": hand_in.run_name,
            "hand_in_scored_on": SCORED_ON[hand_in.scored_on],
            "hand_in_clean": YES_OR_NO[hand_in.clean] if hand_in.is_test else "",
            "hand_in_from_model_file": YES_OR_NO[hand_in.from_file],
            "hand_in_look": hand_in.look or "",
            "hand_in_photos_changed": YES_OR_NO[hand_in.stale] if hand_in.look else "",
            "hand_in_reopened": YES_OR_NO[hand_in.reopened],
        }
    return line


def _counts(name: str, score: Evaluation | HandIn) -> dict[str, object]:
    return {
        f"{name}_right": score.right,
        f"{name}_total": score.total,
        f"{name}_baseline": score.baseline_right or "",  # one that is never right is no baseline
    }


def _members(actor: Actor, classroom_id: str) -> Iterator[Member]:
    taken: set[str] = set()

    def unique(path: str) -> str:
        while name_key(path) in taken:
            path += "+"
        taken.add(name_key(path))
        return path

    paths = {}
    with actor.lab.database.read() as db:
        classroom = actor.classroom(db, classroom_id)
        table = _gradebook(db, classroom)
        for learner in rooms.learners_in(db, classroom):
            folder = unique(safe_name(learner.nickname))
            for project in overview.projects_of(db, learner):
                paths[project.id] = unique(f"{folder}/{safe_name(project.name)}")
    yield "gradebook.csv", table
    for project_id, path in paths.items():
        with actor.lab.database.read() as db:
            yield from db.letting_go(_work(db, actor.lab, project_id, path))


def _work(db: Reader, lab: Lab, project_id: str, path: str) -> Iterator[Member]:
    """Nothing for a project that was erased before its turn."""
    if project := db.get(Project, project_id):
        for name, pieces in archives.result_files(db, project, results.evaluations_of(db, project)):
            yield f"{path}/{name.removeprefix('results/')}", list(pieces)
        yield f"{path}.zip", archives.write(lab, project_id)
