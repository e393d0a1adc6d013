"""Styles and scripts use nothing that Safari 15.4 or Chrome 100 lacks."""

import re

import pytest

from teacup.settings import RESOURCES

STATIC = RESOURCES / "static"
NEWER_STYLES = {
    "a function": r"\b(light-dark|color-mix|oklch|oklab|lch|lab|hwb|round|mod|anchor)\(|\(from ",
    "a selector": r":(has\(|dir\(|user-(in)?valid|popover-open|modal|open\b|nth-[\w-]+\([^)]* of )",
    "an at-rule": r"@(container|scope|property|starting-style|view-transition)",
    "a range in a media query": r"@media[^{]*[<>]",
    "a unit": r"\d([dsl]v[hwib]|cq[whib]|r?lh)\b",
    "a property": r"[{;]\s*(rotate|scale|translate|container[\w-]*|text-wrap|mask[\w-]*)\s*:",
    "a value": r"subgrid|(float|clear): inline-|overflow[\w-]*: clip",
    "nesting": r"&|;[^{}]*\{",
}
NEWER_SCRIPTS = (
    r":has\(|\.requestSubmit\(|AbortSignal\.(timeout|any)|\.(toSorted|toReversed|toSpliced)\("
    r"|(Object|Map)\.groupBy|withResolvers|Array\.fromAsync|URL\.(canParse|parse)|checkVisibility"
    r"|(show|hide|toggle)Popover|requestIdleCallback|\(\?<[=!]|\bstatic ?\{"
)


def code(path):
    return re.sub(r"/\*.*?\*/|(?<!\S)// [^\n]*", "", path.read_text(), flags=re.DOTALL)


@pytest.fixture(scope="module")
def styles():
    return "\n".join(map(code, STATIC.rglob("*.css")))


@pytest.mark.parametrize("kind", NEWER_STYLES)
def test_styles_use_nothing_newer(styles, kind):
    assert [one[0] for one in re.finditer(NEWER_STYLES[kind], styles)] == []


def test_what_needs_a_prefix_or_a_fallback_has_one(styles):
    for name in ("user-select", "print-color-adjust", "backdrop-filter"):
        assert styles.count(name) == 2 * styles.count(f"-webkit-{name}"), name
    for shown in re.findall(r'content: ("[^"]*") /', styles):
        assert f"content: {shown}; content: {shown} /" in styles


def test_scripts_use_nothing_newer_and_nor_does_htmx():
    found = {
        path.name: uses
        for path in STATIC.rglob("*.js")
        if (uses := [one[0] for one in re.finditer(NEWER_SCRIPTS, code(path))])
    }
    assert found == {}


def test_the_marks_that_styles_use_are_those_that_the_script_sets(styles):
    marks = r"data-has-\w+"
    assert {*re.findall(marks, styles)} == {*re.findall(marks, code(STATIC / "page/contents.js"))}
