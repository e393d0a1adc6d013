"""What every template can use."""

from base64 import b64encode

from PIL import Image

from teacup import limits
from teacup.intake.working_copy import WorkingCopy, is_png
from teacup.learn.scores import Fraction
from teacup.learn.views import MAX_SIDE, view_from
from teacup.terms import Collection, photo_id
from teacup.web.addresses import address, qr_code
from teacup.web.projects.steps import step_address, step_caption
from teacup.wording import language
from teacup.wording.templates import environment


def embedded(picture: Image.Image | bytes) -> str:
    """An address that holds the picture itself."""
    data = picture if isinstance(picture, bytes) else WorkingCopy.of(picture).data
    return f"data:{media_type(data)};base64,{b64encode(data).decode()}"


def language_tag() -> str:
    """The reader's language as HTML names it: en-GB."""
    return language.current.get().locale.replace("_", "-")


def media_type(picture: bytes) -> str:
    return "image/png" if is_png(picture) else "image/jpeg"


templates = environment()
templates.filters |= {"embedded": embedded, "photo_id": photo_id}
templates.globals |= {
    "address": address,
    "Collection": Collection,
    "Fraction": Fraction,
    "language_tag": language_tag,
    "limits": limits,
    "qr_code": qr_code,
    "MAX_SIDE": MAX_SIDE,
    "step_address": step_address,
    "step_caption": step_caption,
    "view_from": view_from,
}
