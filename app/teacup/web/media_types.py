"""The types of the files in static/. Windows' registry may call a script plain text."""

import mimetypes

TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def overrule_the_system() -> None:
    for suffix, media_type in TYPES.items():
        mimetypes.add_type(media_type, suffix)
