"""Every route is sent odd values. Routes and their fields come from the application itself."""

import os
import string
from collections import Counter, defaultdict
from urllib.parse import quote

from teacup.lab.classroom import teachers
from teacup.lab.imports import drops, phones
from teacup.lab.jobs import queue
from teacup.lab.photos import selections
from teacup.lab.runs.evaluations import Predict
from teacup.web.application import create_app
from tests.factories import PASSWORD, Bench, School, photo, zip_of
from tests.faults.spoiling import NUMBERS, TEXTS, spoiled_bytes
from tests.faults.wholeness import flaws
from tests.web.test_permissions import one_of_everything

TRIES = 4 if "FUZZ_TIMES" in os.environ else 2  # for each route
FILES = [photo(seed=0), b"", b"file,label\nP0001,glass", zip_of({"cup/a.jpg": photo(seed=1)})]
BODIES = [
    ("application/json", b'{"name": [1], "do": {}}'),
    ("application/x-www-form-urlencoded", b"name=%ff%ed%a0%80&\xff=\xfe&&="),
    ("multipart/form-data", b"--"),
    ("multipart/form-data; boundary=x", b"--x\r\nContent-Disposition: form-data\r\n\r\n"),
    (
        "multipart/form-data; boundary=x; charset=utf-7",
        b'--x\r\nContent-Disposition: form-data; name="name"\r\n\r\n+2AA-\r\n--x--\r\n',
    ),
]


class Forms:
    def __init__(self, lab, chance):
        self.described, self.chance = create_app(lab).openapi(), chance

    def routes(self):
        found = [(m, path) for path, methods in self.described["paths"].items() for m in methods]
        assert len(found) > 60
        return self.chance.sample(found, len(found))

    def request(self, method, path, known):
        """Fitting values, but for a few: a request that is wrong all over tests only one check."""
        operation, chance = self.described["paths"][path][method], self.chance
        fields = {(p["in"], p["name"]): p["schema"] for p in operation.get("parameters", [])}
        for body in operation.get("requestBody", {}).get("content", {}).values():
            properties = self._resolved(body["schema"])["properties"]
            fields |= {("form", name): schema for name, schema in properties.items()}
        likely = [key for key in fields if key[0] != "path"] * 4 + list(fields)
        odd = chance.sample(likely, min(len(likely), chance.choice([0, 1, 1, 2])))
        sent = defaultdict(dict)
        for (where, name), schema in fields.items():
            values = self._fitting(schema, known.get(name))
            if (where, name) in odd:
                values = chance.choices([*NUMBERS, *TEXTS, *FILES[:1]], k=chance.randrange(3))
            if any(isinstance(value, bytes) for value in values) and where == "form":
                sent["files"][name] = list(map(self._file, values))
            else:
                sent[where][name] = [str(v)[: None if where == "form" else 5000] for v in values]
        names = (name for _, name, _, _ in string.Formatter().parse(path) if name)
        parts = {name: quote("".join(sent["path"].get(name, "x")), "") for name in names}
        request = {"method": method, "url": path.format(**parts), "params": sent["query"]}
        request["headers"] = chance.choice([{}, {"HX-Request": "true"}])
        if method == "post" and chance.random() < 0.1:
            request["headers"]["Content-Type"], request["content"] = chance.choice(BODIES)
        elif method == "post":
            files = [(name, file) for name, own in sent["files"].items() for file in own]
            request |= {"data": sent["form"], "files": files}
        return request

    def _resolved(self, schema):
        if "$ref" in schema:
            return self.described["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        return self._resolved(self.chance.choice(schema["anyOf"])) if "anyOf" in schema else schema

    def _fitting(self, schema, known):
        schema, chance = self._resolved(schema), self.chance
        if schema.get("type") == "array":
            return [v for _ in range(2) for v in self._fitting(schema["items"], known)]
        if "enum" in schema:
            return [chance.choice(schema["enum"])]
        if schema.get("contentMediaType") == "application/json":
            return [f'[{chance.randrange(20)}, ["development", {chance.randrange(4)}, "", false]]']
        if "contentMediaType" in schema:
            return [chance.choice(FILES)]
        if known is not None:
            return [chance.choice(known) if isinstance(known, list) else known]
        return {
            "integer": [chance.choice([0, 1, 1, 2, 3])],
            "number": [chance.random()],
            "boolean": [chance.choice(["true", "false"])],
            "string": [f"Name {chance.randrange(1000)}"],
        }.get(schema.get("type"), [])

    def _file(self, value):
        data = value if isinstance(value, bytes) else str(value).encode()
        name = self.chance.choice(["a.jpg", "b.csv", "c.zip", self.chance.choice(TEXTS)[:200]])
        return name, spoiled_bytes(self.chance, data) if self.chance.random() < 0.3 else data


def walk(lab, chance, furnish):
    """`furnish` gives browsers and things that exist. It is asked again once those are gone."""
    forms, statuses = Forms(lab, chance), Counter()
    browsers, known = furnish()
    for method, path in forms.routes():
        for _ in range(TRIES):
            request = forms.request(method, path, known)
            for browser in chance.sample(browsers, len(browsers)):
                response = browser.request(**request)
                assert response.status_code < 500, request
                if response.status_code not in (401, 403, 404):
                    break
            statuses[response.status_code] += 1
        probe = f"/projects/{known['project_id']}/notes"
        probes = (one.get(probe, follow_redirects=False).status_code for one in browsers)
        if method == "post" and (path.endswith("/erase") or set(probes) != {200}):
            browsers, known = furnish()
    assert statuses[200] > statuses.total() / 12  # or else it never got past the first checks
    assert flaws(lab.settings.data) == {}


def test_no_form_breaks_a_classroom(school, chance):
    def furnish():
        own = School(school.lab, school.teacher, f"Teacher {chance.random()}")
        learner, known = one_of_everything(own)
        phones.start(learner, known["project_id"])
        link = phones.current(learner, known["project_id"]).token
        known |= {"token": [link, teachers.invite(own.teacher)]}
        known |= {"project": Bench.ready(own.teacher).id, "code": own.classroom.code}
        known |= {"learner": learner.id, "password": PASSWORD, "old": PASSWORD, "sample": "none"}
        return [own.client(learner), own.client(own.teacher)], known

    walk(school.lab, chance, furnish)


def test_no_form_breaks_a_lab_without_accounts(client, actor, chance):
    def furnish():
        bench = Bench.ready(actor)
        work = Predict(run=bench.train(), collection="development")
        return [client], {
            "project_id": bench.id,
            "job_id": queue.submit(actor, work, bench.id).id,
            "change_id": selections.put_in_bin(actor, bench.id, [2]).id,
            "upload_id": drops.begin(actor, bench.id),
            **dict.fromkeys(["run", "result", "number"], 1),
        }

    walk(actor.lab, chance, furnish)
