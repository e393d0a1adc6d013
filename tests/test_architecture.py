"""The rules of docs/architecture.md that import-linter cannot check."""

import ast
import re
from pathlib import Path

import teacup
from teacup.wording.problems import SENTENCES

PACKAGE = Path(teacup.__file__).parent
SOURCES = {path.relative_to(PACKAGE).as_posix(): path.read_text() for path in PACKAGE.rglob("*.py")}
OPENERS = ("database.read(", "database.write(", ".viewing(", ".editing(", ".finishing(")


def nodes(kind, *folders):
    for path, source in SOURCES.items():
        if path.startswith(folders or ""):
            yield from ((path, one) for one in ast.walk(ast.parse(source)) if isinstance(one, kind))


def test_a_function_that_joins_a_transaction_takes_it_first_and_opens_none():
    joining = 0
    for path, function in nodes(ast.FunctionDef, "lab/"):
        names = [one.arg for one in function.args.args if one.arg != "self"]
        if "db" in names:
            joining += 1
            assert names[0] == "db", (path, function.name)
            assert "db: Reader" in ast.unparse(function) or "db: Writer" in ast.unparse(function)
            body = ast.unparse(function)
            assert not any(one in body for one in (*OPENERS, ".lab,")), (path, function.name)
    assert joining > 50


def test_only_one_module_knows_who_owns_a_project():
    knowing = [path for path, text in SOURCES.items() if re.search(r"[Pp]roject\.owner_id", text)]
    assert knowing == ["lab/access/ownership.py"]


def refusals():
    """Each code that is raised, with the names of its values."""
    for _, call in nodes(ast.Call):
        name = getattr(call.func, "id", getattr(call.func, "attr", ""))
        given = [one.value for one in call.args if isinstance(one, ast.Constant)]
        values = {one.arg for one in call.keywords}
        if name in ("Refusal", "NotFound") and given:
            yield given[0], values
        elif name == "BadFile" and given:
            yield given[-1], values | {"file"}
        elif name == "Problem" and given:
            yield given[0], {key.value for key in call.args[1].keys}
        elif name in ("checked", "checked_text") and given:
            yield f"{given[0]}-too-long", {"start", "length", "most"}
            if name == "checked" and "required" not in values:
                yield f"{given[0]}-empty", set()


def test_every_refusal_has_a_sentence_and_gives_its_values():
    raised = list(refusals())
    assert len(raised) > 100
    for code, values in raised:
        sentence = SENTENCES[code]
        wanted = {*re.findall(r"%\((\w+)\)s", "".join(sentence))}
        assert wanted | ({"count"} if isinstance(sentence, tuple) else set()) <= values, code


def test_every_sentence_is_for_some_refusal():
    code = "".join(text for path, text in SOURCES.items() if not path.startswith("wording/"))
    known = {*dict(refusals()), "quoted"}
    assert [one for one in SENTENCES if one not in known and f'"{one}"' not in code] == []
