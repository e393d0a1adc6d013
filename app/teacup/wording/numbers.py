"""Shares, times and lists, as the reader's language writes them."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from babel.dates import format_timedelta

from teacup.wording.language import current, gettext, number

MINUTE = timedelta(minutes=1)


def percent(share: float) -> str:
    """65%, or 97.6%. Only all of them is 100%, and only none is 0%."""
    if 0 < share < 1:
        share = min(max(share, 0.001), 0.999)
    return _per_cent(round(100 * share, 1))


def roughly(share: float) -> str:
    """43%, for a figure whose decimals mean nothing. Near the ends they do mean something."""
    return _per_cent(round(100 * share)) if 0.005 < share < 0.995 else percent(share)


def _per_cent(hundredths: float) -> str:
    # Translators: a percentage. Write the sign twice, and where your language puts it.
    return gettext("%(number)s%%", number=number(hundredths))


def ago(moment: datetime) -> str:
    """Says when without knowing the reader's time zone."""
    since = moment - datetime.now(UTC)
    if -since < MINUTE:
        return gettext("just now")
    return format_timedelta(since, threshold=1, add_direction=True, locale=current.get().locale)


def left(moment: datetime) -> str:
    """59 minutes."""
    rest = max(moment - datetime.now(UTC), MINUTE)
    return format_timedelta(rest, "minute", threshold=2, locale=current.get().locale)


def listed(items: Iterable[str]) -> str:
    """mug, glass, cup."""
    # Translators: what stands between the items of a list.
    return gettext(", ").join(items)
