"""Any photo file to upright, 8-bit sRGB pixels, decoding no more of it than is needed."""

import io
from functools import lru_cache, partial

import numpy as np
import pillow_heif
from PIL import Image, ImageCms

from teacup.errors import BadFile
from teacup.intake import flaws
from teacup.intake.other_files import why_not_a_photo

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
SUFFIXES = frozenset(
    ".jpg .jpeg .jfif .png .webp .gif .bmp .tif .tiff .avif .heic .heif .hif".split()  # noqa: SIM905
)
MAX_CAMERA_PIXELS = 250_000_000  # JPEG and HEIC, which can be decoded at a fraction of their size
MAX_OTHER_PIXELS = 65_000_000
DRAFT_SHARE = 0.75  # a decoder's own shortcut may land this far below the wanted size

pillow_heif.register_heif_opener(depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = None  # Pillow's limit only warns at first; `_check_size` refuses

_SRGB = ImageCms.createProfile("sRGB")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def check_starts_like_a_photo(name: str, start: bytes) -> None:
    """Judged by a file's first 16 bytes, whatever its name says."""
    Image.init()
    if not start:
        raise BadFile(name, "empty-file")
    for kind in FORMATS:
        _, accepts = Image.OPEN[kind]
        if accepts and accepts(start):
            return
    raise why_not_a_photo(name, start)


def decode(name: str, data: bytes, side: int) -> tuple[Image.Image, bool]:
    """The photo, at most `side` pixels each way, and whether the file is that and nothing more."""
    try:
        try:
            image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
            _check_size(name, image)
            if max(image.size) <= side and _is_bare_jpeg(image, data):
                image.load()
                return image, True
            _load(image, side)
        except (BadFile, MemoryError):
            raise
        except Exception:
            image = flaws.mended(data, partial(_check_size, name))
            _load(image, side)
        turn = _TURNS.get(flaws.orientation(image))
        profile = image.info.get("icc_profile")
        small = _eight_bit(image)
        # Shrinking comes first, because everything after it is then quick.
        small = small.resize(_fitted(small.size, side), Image.Resampling.HAMMING, reducing_gap=2)
        small = _srgb_on_white(small, profile)
        small.info.clear()
        return (small if turn is None else small.transpose(turn)), False
    except BadFile:
        raise
    except MemoryError as error:
        raise BadFile(name, "photo-needs-memory") from error
    except Exception as error:  # Pillow raises whatever its parsers do
        check_starts_like_a_photo(name, data[:16])
        raise BadFile(name, "photo-damaged") from error


def _load(image: Image.Image, side: int) -> None:
    image.draft(None, _fitted(image.size, int(side * DRAFT_SHARE)))
    image.load()  # the TIFF reader turns the photo here, and drops the orientation


def _check_size(name: str, image: Image.Image) -> None:
    limit = MAX_CAMERA_PIXELS if image.format in ("JPEG", "MPO", "HEIF") else MAX_OTHER_PIXELS
    if image.width * image.height > limit:
        width, height = image.size
        raise BadFile(name, "photo-too-large", width=width, height=height, count=limit // 10**6)


def _is_bare_jpeg(image: Image.Image, data: bytes) -> bool:
    """One scan of sRGB pixels, with no metadata or other bytes before, inside or after it."""
    if image.format != "JPEG" or image.mode not in ("L", "RGB"):
        return False
    segments = [(marker, len(body)) for marker, body in getattr(image, "applist", [])]
    scan = data.find(b"\xff\xda")
    # Within a scan, a byte of 255 is followed by 0 unless it starts a marker.
    return (
        segments == [("APP0", 14)]
        and len(data) <= 3 * (image.width + 16) * (image.height + 16)  # or else it is padded
        and data.endswith(flaws.JPEG_END)
        and data.count(b"\xff", scan) - data.count(b"\xff\x00", scan) == 2
    )


def _fitted(size: tuple[int, int], side: int) -> tuple[int, int]:
    shrink = min(side / max(size), 1)
    return max(round(size[0] * shrink), 1), max(round(size[1] * shrink), 1)


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":
        # Pillow's own conversion clips these at 255, which makes a 16-bit photo white.
        values = np.nan_to_num(np.asarray(image, np.float32))
        white = 65535
        if image.mode == "F":
            white = 1 if values.max() <= 1 else 255
        grey = np.rint(values * (255 / white)).clip(0, 255).astype(np.uint8)
        if "transparency" in image.info:
            grey[values == image.info["transparency"]] = 255
        return Image.fromarray(grey)
    mode = {"1": "L", "L": "L", "LA": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    if image.has_transparency_data:
        mode += "A"
    return image if image.mode == mode else image.convert(mode)


def _srgb_on_white(image: Image.Image, profile: bytes | None) -> Image.Image:
    alpha = None
    if image.mode in ("LA", "RGBA"):
        image, alpha = image.convert(image.mode[:-1]), image.getchannel("A")
    mode = "L" if image.mode == "L" else "RGB"
    if profile and (transform := _to_srgb(profile, image.mode)):
        image = transform.apply(image)
    image = image.convert(mode)
    return Image.composite(image, Image.new(mode, image.size, "white"), alpha) if alpha else image


@lru_cache(maxsize=8)  # a camera puts the same profile in every photo
def _to_srgb(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    try:
        flags = ImageCms.Flags.NOCACHE  # threads share the transform
        return ImageCms.buildTransform(io.BytesIO(profile), _SRGB, mode, "RGB", flags=flags)
    except ImageCms.PyCMSError:
        return None  # browsers, too, show a photo as if its broken profile were not there
