import random
import struct

import pytest
from PIL import Image

from teacup.errors import BadFile
from teacup.intake.files import in_memory
from teacup.intake.working_copy import WorkingCopy
from tests.drawings import confetti
from tests.factories import difference, refused, saved, scene

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # Pillow's, about the EXIF block

WAYS = [{}, {"optimize": True}, {"progressive": True}, {"restart_marker_blocks": 1}]
TURNED = (0x0112, 3, 1, 6 << 16)


def read(data):
    return WorkingCopy.read(in_memory(data, "photo.jpg"))


def exif(*entries, magic=b"MM\0*", count=None):
    start = struct.pack(">IH", 8, count or len(entries))
    return b"Exif\0\0" + magic + start + b"".join(struct.pack(">HHII", *one) for one in entries)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "block",
    [
        exif(TURNED, magic=b"MM??"),
        exif(TURNED, count=900),
        exif((0x010F, 2, 500, 60_000), TURNED),
        exif(TURNED, (0x011A, 1, 1, 1 << 24), (0x0128, 3, 1, 2 << 16)),
    ],
    ids=["header", "count", "earlier entry", "resolution"],
)
def test_a_photo_with_malformed_exif_comes_upright(kind, block):
    lying = scene((240, 160)).transpose(Image.Transpose.ROTATE_90)
    assert difference(read(saved(lying, kind, exif=block)).image, scene()) < 3


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("block", [b"Exif\0\0MM", b"Exif\0\0" + random.Random(0).randbytes(99)])
def test_a_photo_with_unreadable_exif_stays_as_it_lies(kind, block):
    assert difference(read(saved(scene((240, 160)), kind, exif=block)).image, scene()) < 3


def test_an_avif_with_malformed_exif_comes_upright():
    lying = scene((240, 160)).transpose(Image.Transpose.ROTATE_90)
    data = saved(lying, "AVIF", exif=exif((0x010F, 2, 2, 65 << 24), TURNED) + bytes(4))
    assert b"MM\0*" in data
    assert difference(read(data.replace(b"MM\0*", b"????")).image, scene()) < 3


@pytest.mark.parametrize("options", WAYS)
@pytest.mark.parametrize("missing", [1, 2])
def test_a_jpeg_needs_no_end_marker(options, missing):
    for seed in range(5):
        data = saved(confetti(seed, (900, 700)), exif=exif(TURNED) + bytes(4), **options)
        assert read(data[:-missing]).digest == read(data).digest


def test_a_stored_copy_always_has_its_end_marker():
    assert read(saved(confetti(1))[:-2]).data.endswith(b"\xff\xd9")


@pytest.mark.parametrize("options", WAYS)
def test_a_jpeg_is_refused_wherever_it_is_cut_off(options):
    data = saved(confetti(1, (48, 32)), **options)
    for length in range(4, len(data) - 4):
        with refused("cut off", BadFile):
            read(data[:length])
