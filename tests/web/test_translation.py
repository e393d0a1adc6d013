"""Every word that a person reads is marked for translation, and can be extracted."""

import ast
import re
import string
from gettext import NullTranslations
from html.parser import HTMLParser
from pathlib import Path

import pytest
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po
from jinja2 import nodes

from teacup.host.startup import open_lab
from teacup.settings import Network, Settings
from teacup.web.templates import templates
from teacup.wording import language
from tests.browser.tour import tour
from tests.factories import School, photo

ROOT = Path(__file__).parents[2]
PLACEHOLDER = r"%\((\w+)\)s"
# How many of each function's first arguments are a message's context and forms.
MARKS = {"_": 1, "gettext": 1, "N_": 1, "pgettext": 2, "ngettext": 2, "NN_": 2}

READ_ATTRIBUTES = {
    *("alt", "aria-description", "aria-label", "aria-valuetext", "label", "placeholder", "title"),
    *("hx-confirm", "data-heading", "data-name", "data-says"),
}
MARKED = re.compile("⟦[^⟧]*⟧")
# An address, a path or a file's name; an ID, which has a digit; an attribute that a macro gives.
NO_WORD = re.compile(r'[\w:-]+="[^"]*"|\S*(?:\w[/.]\w|\w/|/\w|[?&]\w+=)\S*|\w*\d\w*')
WORD = re.compile("[A-Za-z]{2}")


class Reader(HTMLParser):
    """Collects the text that a person reads or hears, apart from code and `translate="no"`."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.open = [], []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.texts += [value for name, value in attributes if name in READ_ATTRIBUTES and value]
        is_code = tag in ("code", "script", "style") or "code" in (given.get("class") or "").split()
        if tag not in ("br", "img", "input", "link", "meta"):
            self.open.append((tag, is_code or given.get("translate") == "no"))

    def handle_endtag(self, tag):
        while tag in dict(self.open) and self.open.pop()[0] != tag:
            pass

    def handle_data(self, text):
        if not any(exempt for _, exempt in self.open):
            self.texts.append(text)


def unmarked_in(html):
    rests = (" ".join(MARKED.sub(" ", text).split()) for text in Reader(html).texts)
    return [rest for rest in rests if WORD.search(NO_WORD.sub("", rest))]


def fail_if_any(found):
    """`found` has pairs of a place and a text. Says each text once, on a line for its place."""
    places, said = {}, set()
    for place, text in found:
        if text not in said:
            said.add(text)
            places.setdefault(place, []).append(text[:40])
    lines = [f"{place}: {len(texts)}, as in {texts[:3]}" for place, texts in places.items()]
    if lines:
        pytest.fail("\n".join(sorted(lines)), pytrace=False)


# Pages, as they are served


class Bracketed(NullTranslations):
    """Brackets a message's own words. Its values stay outside, so that it hides no English."""

    def gettext(self, message):
        stretches = re.split(r"(<[^>]*>|%\(\w+\)s)", message)
        stretches[::2] = [f"⟦{words}⟧" for words in stretches[::2]]
        return "".join(stretches)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def in_greek(text):
    """People here type in Greek, and Babel writes times in it, so all Latin words are Teacup's."""
    letters = "αβψδεφγηιξκλμνοπάρστθωέχυζ"
    return text.translate(str.maketrans(string.ascii_letters, letters + letters.upper()))


@pytest.fixture(scope="module")
def toured(tmp_path_factory):
    with open_lab(Settings(tmp_path_factory.mktemp("tour"), classroom=Network())) as lab:
        school = School(lab, name=in_greek("Teacher"))
        yield school, tour(school, typed=in_greek)


@pytest.fixture
def bracketed():
    before = language.current.set(language.Language("el_GR", Bracketed()))
    yield
    language.current.reset(before)


def unmarked_on(answers):
    for answer in answers:
        place = re.sub(r"/(?=[\w-]*\d)[\w-]{12,}", "/…", answer.url.path)  # without its ids
        yield from ((place, text) for text in unmarked_in(answer.text))


def test_no_page_has_unmarked_words(toured, bracketed):
    school, visits = toured
    clients = [(school.client(actor), paths) for actor, paths in visits]
    answers = [client.get(path) for client, paths in clients for path in paths]
    assert [answer.url.path for answer in answers if not answer.is_success] == ["/nowhere"]
    fail_if_any(unmarked_on(answers))


def test_no_answer_to_a_form_has_unmarked_words(toured, bracketed):
    school, [(learner, paths), *_] = toured
    learners, teachers = school.client(learner), school.client(school.teacher)
    project, room = paths[0].removesuffix("/photos"), f"/classrooms/{school.classroom.id}"
    same, name, htmx = photo(), in_greek("Ada"), {"HX-Request": "true"}

    def add(collection, *files):
        sent = [("files", (f"{number}.jpg", data)) for number, data in enumerate(files)]
        place = {"collection": collection, "label": 1}
        return learners.post(f"{project}/photos", data=place, files=sent)

    answers = [
        add("training", same, same, b"%PDF-1.4"),
        add("development", same),
        learners.post(f"{project}/photos/selected", data={"do": "delete", "photo": 3}),
        learners.post(f"{project}/runs/1/live", files={"file": photo()}),
        teachers.post(f"{room}/names", data={"pasted": name}),
        teachers.post(f"{room}/learners", data={"names": name}),
        teachers.post("/account/invitations"),
    ]
    refusals = [
        learners.post(f"{project}/classes", data={"name": ""}, headers=htmx),
        learners.post(f"{project}/train", data={"rounds": "?"}, headers=htmx),
        school.client().post(f"{project}/rename", headers=htmx),
    ]
    assert [answer.status_code for answer in answers] == [200] * len(answers)
    assert [answer.status_code for answer in refusals] == [422, 422, 401]
    # The identifier of a form's field is the same in every language.
    fail_if_any(one for one in unmarked_on(answers + refusals) if one[1] != "rounds")


def test_a_page_says_which_language_it_is_in(client, bracketed):
    assert '<html lang="el-GR">' in client.get("/").text


FORGOTTEN = [
    "<p>Oops</p>",
    "<p>{{ _('Fine') }} Oops.</p>",
    "<p>{{ 'Oops' if true }}</p>",
    "<p>{{ _('Fine: %(word)s', word='Oops') }}</p>",
    "<template><p>Oops</p></template>",
    "<p><code>fine</code><input>Oops</p>",
    "<img alt='Oops'>",
    "<form hx-confirm='{{ \"Oops\" }}'></form>",
    "{% macro say(word) %}{{ word }}{% endmacro %}{{ say('Oops') }}",
]


@pytest.mark.parametrize("source", FORGOTTEN)
def test_an_unmarked_word_would_be_noticed(source, bracketed):
    for found in (unmarked_in(templates.from_string(source).render()), literal_words_in(source)):
        assert len(found) == 1
        assert "Oops" in found[0]


# Templates, with the branches that no tour takes


def is_mark(node):
    return isinstance(node, nodes.Call) and getattr(node.node, "name", None) in MARKS


def skeleton(node):
    """The HTML of all branches, one after another, with a sign for whatever is worked out."""
    match node:
        case nodes.TemplateData(data=text) | nodes.Const(value=str(text)):
            return text
        case nodes.CondExpr():
            return " ".join(skeleton(branch) for branch in (node.expr1, node.expr2) if branch)
        case nodes.Output() | nodes.Concat() | nodes.Or():
            return "".join(map(skeleton, node.iter_child_nodes()))
        case nodes.Expr() | nodes.Block(name="width"):  # that block fills a class attribute
            return "…"
    statements = [child for child in node.iter_child_nodes() if isinstance(child, nodes.Stmt)]
    return f" {''.join(map(skeleton, statements))} "


def strings(node, in_skeleton=False):
    """Those that the skeleton lacks, apart from messages, keys and what is only compared."""
    children = list(node.iter_child_nodes())
    match node:
        case nodes.Const(value=str(text)) if not in_skeleton:
            yield text
        case nodes.Compare():
            children = []
        case nodes.Pair():
            children = [node.value]
        case nodes.Call() if is_mark(node):
            children = [*node.args[MARKS[node.node.name] :], *node.kwargs]
    passes_on = in_skeleton and isinstance(node, nodes.CondExpr | nodes.Concat | nodes.Or)
    for child in children:
        yield from strings(child, passes_on or isinstance(node, nodes.Output))


STYLES = set(re.findall(r"\.([a-z][\w-]*)", (ROOT / "static/teacup.css").read_text("utf-8")))


def is_prose(text):
    """One word in lower case is taken for a key, and several may be classes of the style sheet."""
    words = " ".join(unmarked_in(text)).split()
    return any(map(str.istitle, words)) or (len(words) > 1 and not STYLES.issuperset(words))


def literal_words_in(source):
    tree = templates.parse(source)
    return [*unmarked_in(skeleton(tree)), *filter(is_prose, strings(tree))]


def sources():
    return {
        name: (ROOT / "templates" / name).read_text("utf-8") for name in templates.list_templates()
    }


def test_no_template_has_unmarked_words():
    fail_if_any(
        [(name, text) for name, source in sources().items() for text in literal_words_in(source)]
    )


# Messages


def test_extraction_finds_the_messages_of_python_and_of_templates(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    command = ["pybabel", "-q", "extract", "-F", "pyproject.toml", "-o", str(tmp_path / "all.pot")]
    CommandLineInterface().run([*command, "."])
    with (tmp_path / "all.pot").open("rb") as file:
        catalogue = read_po(file)
    extracted = {message.id if message.pluralizable else (message.id,) for message in catalogue}
    assert {name.split("/")[0] for name, *_ in calls()} == {"app", "templates"}
    for_pages = [(name, forms) for name, forms, _ in calls() if "/cli/" not in name]
    fail_if_any([(name, forms[0]) for name, forms in for_pages if forms not in extracted])
    assert "percentage" in catalogue["%(number)s%%"].auto_comments[0]
    assert "any number" in catalogue["%(number)s selected"].auto_comments[0]


def test_a_message_uses_only_the_values_that_it_is_given():
    fail_if_any(
        [
            (name, f"%({wanted})s in {form}")
            for name, forms, given in calls()
            for form in forms
            for wanted in set(re.findall(PLACEHOLDER, form)) - given
        ]
    )


def calls():
    """For each message in the source: its file, its one or two forms, and its values' names."""
    for name, source in sources().items():
        for call in filter(is_mark, templates.parse(source).find_all(nodes.Call)):
            given = {keyword.key for keyword in call.kwargs}
            spread = call.dyn_kwargs is not None
            yield from message_in(f"templates/{name}", call.node.name, call.args, given, spread)
    for path in (ROOT / "app").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in MARKS:
                given = {keyword.arg for keyword in call.keywords}
                name = path.relative_to(ROOT).as_posix()
                yield from message_in(name, call.func.id, call.args, given, None in given)


def message_in(name, mark, arguments, given, spread):
    """Values that are spread, or that come later, are taken to be those of the last form."""
    literals = arguments[: MARKS[mark]]
    if not literals or not all(isinstance(one, ast.Constant | nodes.Const) for one in literals):
        return
    forms = tuple(one.value for one in (literals[1:] if mark == "pgettext" else literals))
    if spread or mark in ("N_", "NN_"):
        given = set(re.findall(PLACEHOLDER, forms[-1]))
    yield name, forms, given | ({"count"} if len(forms) == 2 else set())
