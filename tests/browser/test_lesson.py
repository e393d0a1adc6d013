import pytest
from playwright.sync_api import expect

from tests.factories import folder_of, lesson_files, photo, table


def payloads(*datas):
    return [
        {"name": f"{number}.jpg", "mimeType": "image/jpeg", "buffer": data}
        for number, data in enumerate(datas)
    ]


@pytest.fixture(params=["drawn", "real"])
def lesson(request, tmp_path):
    if request.param == "real":
        return request.getfixturevalue("shared") / "photos/glass-or-metal", ("glass", "metal")
    return folder_of(tmp_path / "lesson", lesson_files()), ("mug", "glass")


def test_the_whole_lesson(learner, lesson, tmp_path, server):
    (folder, classes), page = lesson, learner.page
    baseline = f"Always-{classes[0]} baseline: 10/20"
    learner.new_project("Year 8", classes)
    learner.add_folders(folder, classes)
    learner.tab("Notes")
    learner.field("The split").fill("By object.")
    learner.tab("Train")
    learner.sees(baseline)
    expect(learner.field("Rounds")).to_have_value("20")
    learner.train()

    learner.tab("Test & export")
    expect(learner.button("Predict Final test")).to_be_disabled()
    learner.button("Predict Development").click()
    learner.sees("Development results")
    rows = table(learner.download("Download predictions.csv", tmp_path).read_bytes())
    wrong = [row for row in rows if row["actual"] != row["prediction"]]
    expect(learner.field("Accuracy")).to_contain_text(f"{20 - len(wrong)}/20")
    learner.sees(baseline)
    learner.link("Mistakes only").click()
    expect(page.locator(".answers tbody tr")).to_have_count(len(wrong))
    page.get_by_title(f"{classes[0]}, predicted as {classes[1]}").click()
    expect(page.locator(".answers a")).to_have_text(
        [row["id"] for row in wrong if row["actual"] == classes[0]]
    )
    page.go_back()
    expect(learner.link("Mistakes only")).to_have_attribute("aria-current", "true")

    learner.button("Choose Run 1").click()
    learner.button("Predict Final test").click()
    learner.button("Yes, open Final test").dblclick()
    learner.sees("A clean test")
    learner.button("Predict Unlabelled targets").click()
    learner.sees("These photos have no labels")
    model = learner.download("Download model", tmp_path)
    project = learner.download("Download project", tmp_path)
    assert (model.name, project.name) == ("Year 8 - Run 1.teacup", "Year 8 - Run 1.zip")

    page.goto(server.url)
    learner.field("Open project").set_input_files(model)
    learner.sees("is a model, not a project")
    learner.field("Open project").set_input_files(project)
    learner.tab("Notes")
    expect(learner.field("The split")).to_have_value("By object.")
    learner.tab("Test & export")
    learner.sees("Final test: 1 look")
    learner.field("Open model").set_input_files(model)
    learner.sees("from a model file")


def test_selecting_relabelling_deleting_and_undoing(learner):
    learner.new_project(classes=("mug", "glass", "cup"))
    learner.add("Training", "mug", payloads(photo(), photo(), photo(), photo()))
    learner.field("Select P0001").click()
    learner.field("Select P0003").click(modifiers=["Shift"])
    learner.sees("3 selected")
    learner.field("New class").select_option("cup")
    learner.button("Relabel").click()
    learner.sees("Relabelled 3 photos as cup.")
    learner.field("Select all 3").check()
    learner.button("Delete").click()
    learner.sees("Bin (3)")
    learner.button("Undo").click()
    learner.sees("3 photos in Training")


def test_bad_files_are_named_and_a_twin_can_be_moved(learner):
    same = photo()
    learner.new_project()
    learner.add("Training", "mug", payloads(same))
    learner.choose_files("Development", "glass", payloads(same, b"%PDF-1.4", photo()))
    learner.sees("Added 1 of 3")
    learner.sees("1.jpg is a PDF")
    learner.sees("0.jpg is P0001 in Training, as mug")
    learner.button("Move here").click()
    learner.sees("2 photos in Development")


def test_a_refused_form_keeps_what_was_typed(learner):
    learner.link("New project").click()
    for name, text in {"Project name": "Mine", "Class 1": "mug", "Class 2": "Mug"}.items():
        learner.field(name).fill(text)
    learner.button("Create project").click()
    learner.sees("already a class called “mug”")
    expect(learner.field("Project name")).to_have_value("Mine")


def test_a_sample_gives_its_first_result_in_four_clicks(learner):
    learner.button("Try handwritten digits").click()
    learner.link("Next: train a model").click()
    learner.button("Train model").click()
    learner.button("Predict Development").click()
    learner.sees("Development results")
