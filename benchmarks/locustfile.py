"""One learner doing the whole lesson once, as a browser would. `benchmarks.load` runs this."""

import os
import random
import re
from itertools import count

import gevent
import gevent.pool
from locust import FastHttpUser, task
from locust.exception import StopUser
from urllib3 import encode_multipart_formdata

from benchmarks import SHARED, own_copy

TASK = SHARED / "photos/glass-or-metal"
VIEW, CODE, PAUSE = os.environ["VIEW"], os.environ["CODE"], float(os.environ["PAUSE"])
SHELVES = [
    (collection.lower().replace(" ", "-"), number, sorted((TASK / collection / label).iterdir()))
    for collection in ("Training", "Development", "Final test")
    for number, label in enumerate(("glass", "metal"), 1)
] + [("unlabelled", 0, sorted((TASK / "Unlabelled targets").iterdir()))]
PHOTOS = {path: path.read_bytes() for _, _, paths in SHELVES for path in paths}
BATCH = 25
CONNECTIONS = 6

serial, finished = count(), count(1)


class Learner(FastHttpUser):
    insecure = True  # the certificate is self-made
    concurrency = CONNECTIONS
    network_timeout = connection_timeout = 300

    def pause(self):
        gevent.sleep(self.chance.uniform(0.5, 1.5) * PAUSE)

    def send(self, kind, url, form=None, **options):
        """Follows redirects itself, so that each page is counted as a page."""
        if form is not None:
            body, content_type = encode_multipart_formdata(form)
            options |= {"data": body, "headers": {"Content-Type": content_type}}
        method = "GET" if form is None else "POST"
        response = self.client.request(method, url, kind, allow_redirects=False, **options)
        if where := (response.headers or {}).get("location"):
            return self.open(where)
        return response.text or ""

    def open(self, url):
        self.address = url
        if url.startswith("/jobs/"):
            text = self.send("waiting", url, headers={"HX-Source": "div#job"})
            return gevent.sleep(0.1) or self.open(url) if 'id="job"' in text else text
        text = self.send("page", url)
        thumbnails = set(re.findall(r'src="(/projects/[^"]*)"', text))
        fetch = gevent.pool.Pool(CONNECTIONS)
        fetch.map(lambda one: self.send("thumbnail", one), thumbnails - self.shown)
        self.shown = thumbnails
        self.checking.kill(block=False)
        self.checking = gevent.spawn(self.ask_for_findings, text)
        return text

    def ask_for_findings(self, text):
        wait = 0.7
        while late := re.search(r'hx-get="([^"]*/findings[^"]*)"[^>]*load delay', text):
            gevent.sleep(wait)
            text, wait = gevent.spawn(self.send, "checks", late[1]).get(), 2

    def job(self, name, url, **form):
        self.pause()
        with self.environment.events.request.measure("JOB", name):
            return self.send("action", url, form)

    @task
    def lesson(self):
        number = next(serial)
        self.chance, self.shown = random.Random(number), set()
        self.checking = gevent.spawn(lambda: None)
        try:
            self.steps(number)
        finally:
            if next(finished) == self.environment.parsed_options.num_users:
                gevent.spawn(self.environment.runner.quit)
        raise StopUser

    def steps(self, number):
        self.pause()
        self.send(
            "joining", "/join", {"code": CODE, "name": f"L{number}", "password": "a password"}
        )
        self.pause()
        classes = [("class_name", "glass"), ("class_name", "metal"), *[("class_rule", "")] * 2]
        self.send("action", "/projects", [("name", "Glass or metal"), *classes])
        home = self.address.removesuffix("/photos")
        if VIEW != "pixels":
            self.send("action", f"{home}/view", {"view": VIEW})
        for collection, label, paths in SHELVES:
            self.pause()
            for start in range(0, len(paths), BATCH):
                files = [
                    ("files", (path.name, own_copy(PHOTOS[path], number)))
                    for path in paths[start : start + BATCH]
                ]
                form = [("collection", collection), ("label", str(label)), *files]
                self.send("upload", f"{home}/photos", form)
            self.open(f"{home}/photos?collection={collection}")
        self.pause()
        self.open(f"{home}/notes")
        for words in range(10):
            gevent.sleep(PAUSE / 10)
            note = {"text": "word " * (words + 1), "seen": "word " * words}
            self.send("action", f"{home}/notes/objects", note)
        for run in (1, 2):
            self.pause()
            self.open(f"{home}/train")
            self.job("train", f"{home}/train", view=VIEW, rounds=str(20 * run))
            self.job("predict", f"{home}/runs/{run}/predict", collection="development")
        self.pause()
        self.send("action", f"{home}/runs/2/choose", {"run": "2"})
        self.job("predict", f"{home}/runs/2/predict", collection="final-test", look="1")
        text = self.job("predict", f"{home}/runs/2/predict", collection="unlabelled")
        with self.environment.events.request.measure("END", "lessons finished"):
            assert "10 predictions" in text
