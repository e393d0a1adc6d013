"""Remakes the README's picture. Usage: .venv-test/bin/python -m scripts.screenshot"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser.learner import Learner
from tests.serving import Server, chromium

with tempfile.TemporaryDirectory() as data, Server(data) as server, chromium() as browser:
    page = browser.new_page(viewport={"width": 1180, "height": 900})
    page.goto(server.url)
    learner = Learner(page)
    learner.button("Try drawn mugs and glasses").click()
    learner.train()
    learner.button("Predict Development").click()
    learner.sees("Confusion matrix")
    bottom = page.evaluate("document.getElementById('answers').offsetTop")
    shot = page.screenshot(full_page=True, clip={"x": 0, "y": 0, "width": 1180, "height": bottom})
Image.open(io.BytesIO(shot)).quantize(256).save(Path(__file__).parents[1] / "docs/results.png")
