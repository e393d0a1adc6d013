"""A real server, used over HTTP as its pages use it."""

import html
import os
import re
import time
from collections import defaultdict
from pathlib import Path

import httpx2


class Refused(Exception):
    pass


class Remote(httpx2.Client):
    def __init__(self, server):
        super().__init__(base_url=server.url, timeout=600, trust_env=False)

    def do(self, path, files=None, **form):
        """Post a form. Returns where the answer leads, or its text."""
        response = self.post(path, data=form, files=files)
        if response.is_error:
            raise Refused(response.status_code, said_in(response.text))
        return response.headers.get("location") or response.text

    def result(self, address):
        """Where a job leads in the end. Any other address leads to itself."""
        while address.startswith("/jobs/"):
            response = self.get(address, headers={"HX-Source": "div#job"})
            if response.is_redirect:
                address = response.headers["location"]
            elif "<progress" in response.text.partition('id="job"')[2]:
                time.sleep(0.02)
            else:
                raise Refused(response.status_code, said_in(response.text))
        return address

    def new_project(self, classes=("mug", "glass")):
        rules = [""] * len(classes)
        return project_in(self.do("/projects", name="Mugs", class_name=classes, class_rule=rules))

    def open_project(self, files):
        """Any preview is confirmed as it is."""
        address = self.result(self.do("/projects/open", parts("file", files)))
        if address.startswith("/projects/open/"):
            preview = self.get(address)
            if 'form="confirm"' not in preview.text:
                raise Refused(preview.status_code, said_in(preview.text))
            address = self.result(self.do(address, **confirmation_in(preview.text)))
        return project_in(address)

    def upload(self, project, files, label=1, collection="training"):
        return self.do(
            f"{project}/photos", parts("files", files), label=label, collection=collection
        )


def parts(field, files):
    return [(field, named) for named in files.items()]


def project_in(address):
    return re.match(r"/projects/\w+", address)[0]


def said_in(page):
    main = page.partition("<main")[2].partition("</main")[0].partition(">")[2] or page
    return " ".join(re.sub(r"<[^>]*>", " ", main).split())


def confirmation_in(preview):
    """What a preview's form sends, if nobody touches it."""
    form = preview.partition('id="confirm"')[2].partition("</form>")[0]
    inputs = re.findall(r'<input [^>]*?name="(\w+)" value="([^"]*)"', form)
    selects = re.findall(r'(?s)<select [^>]*?name="(\w+)".*?value="([^"]*)" selected', form)
    fields = defaultdict(list)
    for name, value in inputs + selects:
        fields[name].append(html.unescape(value))
    return dict(fields)


def family(pid):
    """A process and its children, on Linux."""
    listed = (task.read_text() for task in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *map(int, " ".join(listed).split())]


def processor_seconds(pid):
    *_, fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")
    return sum(map(int, fields.split()[11:13])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    """The most memory that each of a family has held, added up."""
    statuses = (Path(f"/proc/{one}/status").read_text() for one in family(pid))
    return sum(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) / 1000
