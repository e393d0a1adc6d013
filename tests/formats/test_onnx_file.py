import os
import subprocess
import sys
from dataclasses import replace
from importlib import metadata

import numpy as np
import onnx
import pytest
from PIL import ExifTags, Image, ImageCms

from teacup.formats.networks import onnx_file
from teacup.intake.files import in_memory
from teacup.intake.working_copy import WorkingCopy
from teacup.learn.views import QUICK, Pixels
from tests.drawings import confetti, drawing
from tests.factories import folder_of, refused, saved, table
from tests.models import each_view, ring_or_cross, rows_of, trained


def turned(orientation, size, kind="JPEG"):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return saved(drawing("cross", orientation, size, at=(0.3, 0.4)), kind, exif=exif)


def swapped_colours():
    """A colour profile under which red is blue, and blue red."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"swap").replace(b"bXYZ", b"rXYZ").replace(b"swap", b"bXYZ")


def photos():
    see_through = drawing("ring", 20).convert("RGBA")
    see_through.putalpha(Image.linear_gradient("L").resize(see_through.size))
    deep = np.asarray(drawing("ring", 21).convert("L"), np.uint16) * 250
    return {
        "phone.jpg": turned(6, (2000, 1500)),
        "mirrored.jpg": turned(5, (400, 250)),
        "upside-down.png": turned(3, (700, 300), "PNG"),
        "no-end.jpg": turned(6, (600, 400))[:-2],
        "no-end-plain.jpg": saved(drawing("ring", 24))[:-2],
        "no-end-progressive.jpg": saved(drawing("ring", 25), progressive=True)[:-2],
        "bad-exif.jpg": turned(8, (600, 400)).replace(b"MM\0*", b"MM??", 1),
        "tall.jpg": saved(drawing("ring", 22, (200, 500))),
        "profile.jpg": saved(drawing("ring", 23), icc_profile=swapped_colours()),
        "see-through.png": saved(see_through, "PNG"),
        "sixteen-bits.png": saved(Image.fromarray(deep), "PNG"),
        "tiny.gif": saved(confetti(2, (60, 40)), "GIF"),
    }


@pytest.fixture(scope="module")
def clean_python(tmp_path_factory):
    """Runs a script with the standard library and the three named packages, and nothing else."""
    packages = tmp_path_factory.mktemp("packages")
    for package in map(metadata.distribution, ["onnxruntime", "pillow", "numpy"]):
        for top in {file.parts[0] for file in package.files} - {".."}:
            (packages / top).symlink_to(package.locate_file(top))

    def run(folder, *arguments):
        environment = os.environ | {"PYTHONPATH": str(packages)}
        command = [sys.executable, "-S", *arguments]
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True)

    for other in ("teacup", "onnx"):
        assert b"ModuleNotFoundError" in run(packages, "-c", f"import {other}").stderr
    return run


@each_view
def test_the_example_gives_the_labs_predictions(view, models_folder, clean_python, tmp_path):
    files = photos()
    copies = [WorkingCopy.read(in_memory(data, name)).image for name, data in files.items()]
    rows = rows_of(copies, view, models_folder)
    model = ring_or_cross(view, models_folder)
    scores = model.classifier.scores(rows)
    threshold = float(np.median(scores.max(axis=1)))
    model = replace(model, classes=["ring, round", "十"], threshold=threshold)

    folder_of(tmp_path, files | dict(onnx_file.members(model, models_folder)))
    onnx.checker.check_model(tmp_path / "model.onnx")
    done = clean_python(tmp_path, "predict.py", *files)
    assert (done.returncode, done.stderr) == (0, b"")

    answers = table(done.stdout)
    theirs = np.array([[float(answer[name]) for name in model.classes] for answer in answers])
    assert theirs == pytest.approx(scores, abs=1e-5)
    assert [(one["prediction"], one["review"], one["unfamiliar"]) for one in answers] == [
        (model.classes[own.argmax()], str(own.max() < threshold), str(strange))
        for own, strange in zip(scores, model.unfamiliar(rows), strict=True)
    ]


@pytest.mark.parametrize("count", [2, 12])
def test_a_model_of_identical_photos_exports(count, clean_python, tmp_path):
    model = trained(Pixels(2, 2), np.zeros((count, 12), np.uint8), np.arange(count) % 2)
    files = {"white.png": saved(Image.new("RGB", (4, 4), "white"), "PNG")}
    folder_of(tmp_path, files | dict(onnx_file.members(model, tmp_path)))
    (answer,) = table(clean_python(tmp_path, "predict.py", *files).stdout)
    assert (answer["review"], answer["unfamiliar"]) == ("False", str(count > 2))


def test_an_export_needs_the_network(models_folder, tmp_path):
    with refused("needs a download"):
        onnx_file.members(ring_or_cross(QUICK, models_folder), tmp_path)
