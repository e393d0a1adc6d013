import io
import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from teacup.errors import BadFile
from teacup.intake.files import in_memory, on_disk
from teacup.intake.working_copy import WorkingCopy
from tests.factories import difference, refused, saved, scene


def read(data, name="photo.jpg"):
    return WorkingCopy.read(in_memory(data, name))


def exif(**tags):
    block = Image.Exif()
    block.update({ExifTags.Base[name]: value for name, value in tags.items()})
    return block


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF"])
def test_every_format_reads_alike_whatever_its_name(kind):
    copy = read(saved(scene(), kind), "photo.txt")
    assert copy.image.size == (512, 341)
    assert difference(copy.image, scene()) < 3


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_upright(kind, orientation):
    lying = scene((240, 160))
    lying.getexif()[ExifTags.Base.Orientation] = {6: 8, 8: 6}.get(orientation, orientation)
    lying = ImageOps.exif_transpose(lying)
    copy = read(saved(lying, kind, exif=exif(Orientation=orientation).tobytes()))
    assert copy.image.size == (240, 160)
    assert difference(copy.image, scene()) < 3


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("P", "PNG")])
def test_other_colour_modes_keep_their_colours(mode, kind):
    assert difference(read(saved(scene().convert(mode), kind)).image, scene()) < 3


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bits_are_scaled_and_not_clipped(kind):
    grey = scene((64, 64)).convert("L")
    deep = Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)
    assert read(saved(deep, kind)).image.tobytes() == grey.tobytes()


@pytest.mark.parametrize("side", [16, 900])
@pytest.mark.parametrize(
    ("mode", "options"), [("RGBA", {}), ("LA", {}), ("P", {"transparency": 0})]
)
def test_transparent_parts_are_white(mode, options, side):
    copy = read(saved(Image.new(mode, (side, side)), "PNG", **options))
    assert np.asarray(copy.image).min() == 255


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    stored = Image.merge("RGB", scene().split()[::-1])
    assert difference(read(saved(stored, icc_profile=swapped)).image, scene()) < 3
    assert difference(read(saved(scene(), icc_profile=b"broken")).image, scene()) < 3


@pytest.mark.parametrize("size", [(40, 30), (300, 200), (900, 600)])
def test_no_metadata_is_kept(size):
    image, secret = scene(size), b"14 Elm Street"
    comment = b"\xff\xfe" + struct.pack(">H", len(secret) + 2) + secret
    for data in (
        saved(image, exif=exif(Artist=secret.decode())),
        saved(image, comment=secret),
        saved(image, xmp=secret),
        saved(image, "PNG", exif=exif(Artist=secret.decode())),
        saved(image) + secret + b"\xff\xd9",
        saved(image)[:-2] + secret * 20_000 + b"\xff\xd9",
        saved(image)[:-2] + comment + b"\xff\xd9",
    ):
        assert secret in data
        copy = read(data)
        assert secret not in copy.data + (copy.thumbnail or b"")


@pytest.mark.parametrize("size", [(8, 8), (128, 90), (129, 90), (2000, 1500), (3000, 2)])
def test_a_working_copy_is_never_encoded_again(size):
    copy = read(saved(scene(size), "PNG"))
    again = read(copy.data)
    assert (again.data, again.digest) == (copy.data, copy.digest)


def test_a_tiny_photo_is_the_same_picture_in_any_lossless_format():
    grey = scene((28, 28)).convert("L")
    assert read(saved(grey, "PNG")).digest == read(saved(grey.convert("RGB"), "BMP")).digest


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7 and so on", "is a PDF"),
        (b"\0\0\0\x14ftypqt  \0\0\0\0qt  ", "is a video"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom", "is a video"),
        (b"shopping list", "is not a photo"),
        *(
            (saved(scene((300, 200)), kind)[:-400], "is cut off")
            for kind in ("JPEG", "PNG", "GIF", "BMP", "WEBP", "HEIF")
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_photo_is_named_with_its_cause(data, cause):
    with refused(f"^holiday.jpg {cause}", BadFile):
        read(data, "holiday.jpg")


def test_a_photo_that_expands_enormously_is_refused_from_its_header():
    data = bytearray(saved(Image.new("1", (8, 8)), "PNG"))
    data[16:24] = struct.pack(">II", 30_000, 30_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with refused("too large: 30,000 × 30,000", BadFile):
        read(bytes(data))


class TestRealFiles:
    @pytest.fixture
    def real(self, shared):
        return lambda name: WorkingCopy.read(on_disk(shared / "formats" / name, name))

    def test_all_eight_waterfalls_are_alike(self, real):
        first, *others = (real(f"Landscape_{number}.jpg").image for number in range(1, 9))
        assert first.width > first.height
        assert all(other.size == first.size and difference(first, other) < 2 for other in others)

    @pytest.mark.parametrize("name", ["arrow.heic", "iphone_13_pro_max.HEIC", "200MP.heic"])
    def test_phone_photos_stand_upright(self, real, name):
        assert real(name).image.size == (384, 512)

    def test_the_sixteen_bit_ramp_is_a_ramp(self, real):
        rising = ImageOps.flip(real("L_16__128x128.png").image)  # this file has white at the top
        assert difference(rising, real("L_8__128x128.png").image) < 2

    @pytest.mark.parametrize("name", ["LA_16__128x128.png", "RGBA_16__128x128.png"])
    def test_transparent_parts_show_white(self, real, shared, name):
        alpha = np.asarray(Image.open(shared / "formats" / name).getchannel("A"))
        assert np.asarray(real(name).image)[alpha <= 2].min() >= 253

    def test_the_gps_position_is_gone(self, real):
        assert not Image.open(io.BytesIO(real("DSCN0010.jpg").data)).getexif()
