"""The names that files use. They are part of each format, and the same in every language."""

from pathvalidate import sanitize_filename

from teacup.terms import Collection, Prompt

FOLDERS = {
    Collection.TRAINING: "Training",
    Collection.DEVELOPMENT: "Development",
    Collection.FINAL_TEST: "Final test",
    Collection.UNLABELLED: "Unlabelled targets",
}
NOTE_HEADINGS = {
    Prompt.RULES: "Label rules",
    Prompt.OBJECTS: "Objects",
    Prompt.CONDITIONS: "Conditions",
    Prompt.SPLIT: "The split",
    Prompt.COSTS: "Which mistake costs more",
    Prompt.OTHER: "Anything else",
}


def safe_name(name: str) -> str:
    """For a file or a folder, on any system."""
    safe = sanitize_filename(name.lstrip(". "), replacement_text="_", max_len=100)
    return safe.strip(" .") or "_"
