"""Every page fits the screen and passes axe-core. No script fails, and no other host is asked."""

import shutil
import subprocess
import tarfile

import pytest
from fastapi.routing import iter_route_contexts

from teacup.host.startup import open_lab
from teacup.settings import Network, Settings
from teacup.web.application import create_app
from tests.browser.tour import device_for, tour
from tests.factories import School
from tests.serving import Server

AXE = "axe-core@4.14.1"
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
NO_PAGES = ("download", ".csv", "model", "onnx", "{size}", "findings", "healthz", "{project_id}")

# Stands for longer translations, and for a reader's own font. The spacing is that of WCAG 1.4.12.
WIDEN = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('* { font-family: "DejaVu Sans", Verdana !important; letter-spacing: 0.12em }');
  document.adoptedStyleSheets = [sheet];
}"""
SCROLLS = """selector => [...document.querySelectorAll(selector)]
  .some(one => one.scrollWidth > one.clientWidth)"""


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("needs npm, to fetch axe-core")
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run(["npm", "pack", "--silent", AXE], cwd=folder, check=True, capture_output=True)
    with tarfile.open(next(folder.iterdir())) as package:
        return package.extractfile("package/axe.min.js").read().decode()


@pytest.fixture(scope="module")
def toured(tmp_path_factory):
    data = tmp_path_factory.mktemp("tour")
    with open_lab(Settings(data, classroom=Network())) as lab:
        school = School(lab)
        visits = tour(school)
    with Server(data, "--classroom", "--host", "127.0.0.1") as server:
        yield server, school, visits


def test_the_tour_passes_every_page(toured):
    _, school, visits = toured
    visited = [path.partition("?")[0] for _, paths in visits for path in paths]
    missed = [
        route.path
        for route in iter_route_contexts(create_app(school.lab).routes)
        if "GET" in (route.methods or ()) and not route.path.endswith(NO_PAGES)
        if not any(map(route.path_regex.match, visited))
    ]
    assert missed == []


def faults_on(page, axe):
    page.evaluate("document.querySelectorAll('main details').forEach(one => one.open = true)")
    page.evaluate("document.fonts.ready")
    page.evaluate(axe)
    found = page.evaluate("tags => axe.run({runOnly: tags, resultTypes: ['violations']})", RULES)
    for violation in found["violations"]:
        yield violation["id"], violation["nodes"][0]["html"][:200]
    if page.evaluate(SCROLLS, "html, .card"):
        yield "wider than the screen, or than its card"
    page.evaluate(WIDEN)
    if page.evaluate(SCROLLS, "html"):  # now a table may scroll inside its card
        yield "wider than the screen in a wide font"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_every_page_is_accessible_and_quiet(browser, axe, toured, scheme, width):
    server, school, visits = toured
    faults = []

    def heard(message):
        if message.type == "error" and not message.location["url"].endswith("/nowhere"):
            faults.append((message.page.url, message.text))

    def asked(request):
        if not request.url.startswith((f"{server.url}/", "data:", "blob:")):
            faults.append(request.url)

    for actor, paths in visits:
        screen = {"color_scheme": scheme, "viewport": {"width": width, "height": 800}}
        with device_for(browser, server, school, actor, **screen) as device:
            page = device.new_page()
            page.on("console", heard)
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", asked)
            for path in paths:
                assert page.goto(server.url + path).ok or path == "/nowhere", path
                faults.extend((path, fault) for fault in faults_on(page, axe))
    assert not faults, "\n".join(map(str, faults))


def test_pages_are_set_in_the_font_that_comes_with_teacup(learner):
    loaded = "document.fonts.ready.then(all => [...all].some(one => one.status === 'loaded'))"
    assert learner.page.evaluate(loaded)


def test_axe_would_notice(browser, axe):
    with browser.new_context() as device:
        page = device.new_page()
        page.set_content("<input>")
        assert "label" in [fault[0] for fault in faults_on(page, axe)]
