"""Why a file cannot be used."""

from teacup.wording.language import Message

SENTENCES: dict[str, Message] = {}
