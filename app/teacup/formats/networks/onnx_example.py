"""Ask the model.onnx beside this file about photos.

pip install onnxruntime pillow numpy
python predict.py photo.jpg another.png
"""

import csv
import io
import json
import os
import struct
import sys
from contextlib import suppress
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from PIL import Image, ImageCms

EXIF_START, JPEG_END, ORIENTATION = b"Exif\0\0", b"\xff\xd9", 0x0112
TURNS = {2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE"}
TURNS |= {6: "ROTATE_270", 7: "TRANSVERSE", 8: "ROTATE_90"}


def working_copy(path: str) -> Image.Image:
    """The photo as Teacup keeps it. Skip a step, and scores differ a little from the lab's."""
    data = Path(path).read_bytes()
    photo = opened(data)
    if max(photo.size) <= 512 and is_plain_jpeg(photo) and data.endswith(JPEG_END):
        return photo
    photo.draft(None, fitted(photo, 384))
    photo.load()
    turn = TURNS.get(orientation(photo))  # phones store a photo sideways, with a note to turn it
    profile = photo.info.get("icc_profile")
    if photo.mode.startswith("I"):  # 16 bits
        photo = photo.convert("I").point(lambda value: value / 257 + 0.5).convert("L")
    mode = "L" if photo.mode in ("1", "L", "LA") else "RGB"
    photo = photo.convert(mode + "A" if photo.has_transparency_data else mode)
    photo = photo.resize(fitted(photo, 512), Image.Resampling.HAMMING, reducing_gap=2)
    photo = photo.transpose(Image.Transpose[turn]) if turn else photo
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


def opened(data: bytes) -> Image.Image:
    """Pillow refuses some whole photos: with a malformed EXIF block, or with no end marker."""
    if data[4:12] == b"ftypavif":
        data = data.replace(b"Exif", b"skip", 1)  # its orientation is kept elsewhere
    if not data.startswith(b"\xff\xd8"):
        return Image.open(io.BytesIO(data))
    hidden = data.replace(EXIF_START, bytes(6), 1).removesuffix(b"\xff") + bytes(8)
    end = JPEG_END if "progressive" in Image.open(io.BytesIO(hidden)).info else b""
    photo = Image.open(io.BytesIO(hidden + end))
    photo.info["exif"] = data.partition(EXIF_START)[2][: 2**16]
    return photo


def orientation(photo: Image.Image) -> int:
    with suppress(Exception):
        return int(photo.getexif()[ORIENTATION])
    block = photo.info.get("exif", b"").removeprefix(EXIF_START)  # malformed, or without one
    order = "<" if block.startswith(b"II") else ">"
    with suppress(struct.error):
        (start,) = struct.unpack_from(order + "I", block, 4)
        for place in range(*struct.unpack_from(order + "H", block, start)):
            tag, value = struct.unpack_from(order + "H6xH", block, start + 2 + 12 * place)
            if tag == ORIENTATION:
                return int(value)
    return 1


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
