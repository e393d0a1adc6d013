import re
from pathlib import Path

import pytest

from teacup.edits import Edit
from teacup.lab.projects import notes
from teacup.lab.runs import runs
from teacup.learn import checks
from teacup.learn.checks import Finding
from teacup.terms import Collection, Prompt
from teacup.web.templates import templates
from tests.factories import Bench, unzipped

CODE = "".join(path.read_text() for path in Path(checks.__file__).parent.glob("*.py"))
CHECKS = sorted(set(re.findall(r'"([a-z]+(?:-[a-z]+)+|blurred)"', CODE)))


@pytest.mark.parametrize("check", CHECKS)
def test_every_check_has_words_and_class_names_stay_text(check):
    names = "right total different most fewest enough baseline others_right others_total"
    numbers = dict.fromkeys([*names.split(), "training_right", "training_total"], 7)
    finding = Finding(check, [1], [[1]], [0, 1], Collection.TRAINING, numbers).abridged()
    template = templates.from_string(
        '{% import "macros/finding_words.html" as words %}'
        "{% call(title, saw, why, remedy) words.says(finding, names) %}"
        "{{ title }}|{{ saw }}|{{ why }}{% endcall %}"
    )
    text = template.render(finding=finding, names=["<i>", "glass"])
    assert all(len(part.strip()) > 10 for part in text.split("|"))
    assert "<i>" not in text
    assert check != "class-left-behind" or "glass" in text.split("|")[0]
    assert "&lt;bdi" not in text


def test_the_report_stands_alone_and_travels_in_the_runs_zip(bench, client):
    bench.add("development", "glass", looks="mug", group="red glass")
    notes.save(bench.actor, bench.id, Prompt.CONDITIONS, Edit("By the <window>"))
    run = bench.train()
    bench.predict(run)
    runs.choose(bench.actor, bench.id, run)
    bench.predict(run, "final-test", look=1)

    home = f"/projects/{bench.id}/runs/{run}"
    page = client.get(f"{home}/report").text
    for words in (
        "Is a mug.",
        "1 object",
        "By the &lt;window&gt;",
        "Always-<bdi>mug</bdi> baseline: 2/5",
        "P0015: <bdi>glass</bdi>, called <bdi>mug</bdi>",
        "A class has very few photos in Development",
        "Final test has had 1 look",
    ):
        assert words in page
    assert {address[:5] for address in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:"}
    archive = client.get(f"{home}/download").content
    assert unzipped(archive)["report.html"].decode() == page
    assert Bench.opened(bench.actor, archive).project.count() == 15


def test_the_onnx_download_holds_the_model_and_its_example(bench, client):
    archive = client.get(f"/projects/{bench.id}/runs/{bench.train()}/onnx").content
    assert sorted(unzipped(archive)) == ["model.onnx", "predict.py"]
