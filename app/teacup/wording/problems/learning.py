"""Why a model cannot be trained or compared."""

from teacup.wording.language import Message

SENTENCES: dict[str, Message] = {}
