"""Text in other encodings, and other tools' files."""

from teacup.wording.language import N_, Message

SENTENCES: dict[str, Message] = {
    "encoding-unknown": N_("“%(encoding)s” is not a text encoding that Teacup knows."),
    "encoding-wrong": N_("%(file)s cannot be read as %(encoding)s. Choose another encoding."),
}
