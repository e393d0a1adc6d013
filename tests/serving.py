"""A real server and a real browser, for the browser tests and the benchmarks."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

TEACUP = (sys.executable, "-m", "teacup")


class Running:
    """A command that has started, and runs until it is stopped."""

    def __init__(self, *arguments, command=TEACUP, **popen):
        self.process = subprocess.Popen(
            [*command, *arguments], stdout=subprocess.PIPE, text=True, **popen
        )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl+C" in line:
                break

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()


class Server(Running):
    def __init__(self, data, *options, command=TEACUP, **popen):
        arguments = ["serve", "--no-browser", "--data", data, "--port", "0", *options]
        super().__init__(*arguments, command=command, **popen)
        self.url = re.search(r"https?://[^\s/]+", self.printed)[0]

    @property
    def first_link(self):
        return re.search(r"\S+/join/teacher/\S+", self.printed)[0]


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield browser
        browser.close()
