"""Ask the model.onnx beside this file about photos.

pip install onnxruntime pillow numpy
python predict.py photo.jpg another.png
"""

import csv
import io
import json
import os
import sys
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from PIL import Image, ImageCms, ImageOps


def working_copy(path: str) -> Image.Image:
    """The photo as Teacup keeps it. Skip a step, and scores differ a little from the lab's."""
    photo: Image.Image = Image.open(path)
    if max(photo.size) <= 512 and is_plain_jpeg(photo):
        return photo
    photo.draft(None, fitted(photo, 384))
    photo.load()
    profile = photo.info.get("icc_profile")
    if photo.mode.startswith("I"):  # 16 bits
        photo = photo.convert("I").point(lambda value: value / 257 + 0.5).convert("L")
    mode = "L" if photo.mode in ("1", "L", "LA") else "RGB"
    photo = photo.convert(mode + "A" if photo.has_transparency_data else mode)
    photo = photo.resize(fitted(photo, 512), Image.Resampling.HAMMING, reducing_gap=2)
    photo = ImageOps.exif_transpose(photo)  # phones store a photo sideways, with a note to turn it
    colours = photo.convert(mode)
    if profile and profile[16:19] == b"RGB" and mode == "RGB":
        srgb = ImageCms.createProfile("sRGB")
        ImageCms.profileToProfile(colours, io.BytesIO(profile), srgb, inPlace=True)
    copy = Image.new(mode, photo.size, "white")
    copy.paste(colours, mask=photo.getchannel("A") if photo.has_transparency_data else None)
    if max(copy.size) <= 128:
        return copy
    copy.save(jpeg := io.BytesIO(), "JPEG", quality=90)
    return Image.open(jpeg)


def is_plain_jpeg(photo: Image.Image) -> bool:
    notes = [name for name, _ in getattr(photo, "applist", [])]
    return notes == ["APP0"] and "progressive" not in photo.info


def fitted(photo: Image.Image, side: int) -> tuple[int, int]:
    shrink = min(side / max(photo.size), 1)
    return max(round(photo.width * shrink), 1), max(round(photo.height * shrink), 1)


def main(paths: list[str]) -> None:
    model = onnxruntime.InferenceSession(Path(__file__).with_name("model.onnx"))
    about = model.get_modelmeta().custom_metadata_map
    classes = json.loads(about["classes"])
    height, width, _ = shape = model.get_inputs()[0].shape

    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["file", "prediction", "review", "unfamiliar", *classes])
    for path in paths:
        # The whole photo is squeezed to the model's size. Nothing is cropped.
        photo = working_copy(path).convert(about["mode"])
        photo = photo.resize((width, height), Image.Resampling[about["filter"]])
        pixels = np.asarray(photo).reshape(shape)
        scores, review, unfamiliar = model.run(None, {"photo": pixels})
        table.writerow([path, classes[scores.argmax()], review, unfamiliar, *scores])


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # class names may be in any script
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
