"""What every template can use."""

from base64 import b64encode
from decimal import ROUND_DOWN, Decimal

import numpy as np
from PIL import Image

from teacup import limits
from teacup.formats.model_file import known_view
from teacup.formats.sources import skips
from teacup.intake.working_copy import WorkingCopy, is_png
from teacup.lab.runs import runs
from teacup.learn.scores import Fraction
from teacup.learn.views import MAX_SIDE
from teacup.terms import Collection, photo_id
from teacup.web.addresses import address, qr_code, with_query
from teacup.web.projects.steps import step_address, step_caption
from teacup.wording import language, numbers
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


def score(share: float) -> str:
    """A model's score, rounded down, so that one under a threshold never seems to reach it."""
    digits = Decimal(str(np.float32(share)))
    return numbers.percent(float(digits.quantize(Decimal("0.001"), ROUND_DOWN)))


templates = environment()
templates.filters |= {"embedded": embedded, "photo_id": photo_id, "score": score}
templates.globals |= {
    "address": address,
    "by_cause": skips.by_cause,
    "Collection": Collection,
    "Fraction": Fraction,
    "known_view": known_view,
    "language_tag": language_tag,
    "limits": limits,
    "qr_code": qr_code,
    "MAX_SIDE": MAX_SIDE,
    "removed_classes_of": runs.removed_classes,
    "step_address": step_address,
    "step_caption": step_caption,
    "why_unusable": runs.why_unusable,
    "with_query": with_query,
}
