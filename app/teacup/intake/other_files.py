"""Says what a file is, once it is known to be no photo."""

import re

from teacup.errors import BadFile

_VIDEO = re.compile(r"\.(mp4|m4v|mov|avi|mkv|webm|wmv|3gp|mpe?g|mts|flv|ogv)$")
_MODEL = re.compile(
    r"(\.(tflite|keras|onnx)|model[^/]*\.(h5|pb)|(^|/)model\.json|(^|[/.])weights\.bin)$"
)


def why_not_a_photo(name: str, start: bytes) -> BadFile:
    """Judged by its first 16 bytes, and by its name where those do not tell."""
    lower = name.lower()
    if start.startswith(b"%PDF"):
        return BadFile(name, "pdf-not-photo")
    if (
        start[4:8] in (b"ftyp", b"moov")
        or start[8:12] == b"AVI "
        or start.startswith(b"\x1aE\xdf\xa3")
        or _VIDEO.search(lower)
    ):
        return BadFile(name, "video-not-photo")
    if start.startswith(b"PAR1") or lower.endswith(".parquet"):
        return BadFile(name, "parquet-not-photo")
    if start.startswith(b"\x93NUMPY") or lower.endswith(".npz"):
        return BadFile(name, "arrays-not-photo")
    if _MODEL.search(lower):
        return BadFile(name, "model-not-photo")
    if start.startswith(b"PK"):
        return BadFile(name, "zip-not-photo")
    return BadFile(name, "not-a-photo")
