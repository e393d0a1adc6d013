import re
from pathlib import Path

import click
import pytest

from teacup.cli import teacup
from teacup.cli.photos import commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("name", teacup.commands)
def test_each_command_is_documented_with_exactly_its_options(name):
    sections = (ROOT / "docs/commands.md").read_text().split("\n## ")
    (section,) = (one for one in sections if one.startswith(f"teacup {name}\n"))
    options = [one for one in teacup.commands[name].params if isinstance(one, click.Option)]
    if teacup.commands[name] in commands.COMMANDS:  # these are described once, for them all
        (corrections,) = (one for one in sections if one.startswith("Correcting a reading\n"))
        assert all(f"`{one.opts[0]}" in corrections for one in options if not one.expose_value)
        options = [
            one for one in options if one.expose_value and one.name not in ("data", "models")
        ]
    assert {*re.findall(r"--[a-z-]*[a-z]", section)} == {one.opts[0] for one in options}
    assert {*re.findall(r"TEACUP_\w+", section)} == {one.envvar for one in options} - {None}


def test_the_readme_lists_every_page():
    assert [page for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (path or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]
