import pytest

from teacup.edits import Clash, Edit, merged
from teacup.lab.projects import notes
from teacup.terms import Prompt

LONG = " ".join(f"Mug {number} is blue." for number in range(660))


def save(bench, text, *seen):
    return notes.save(bench.actor, bench.id, Prompt.RULES, Edit(text, seen))


def clash(bench, text, *seen):
    with pytest.raises(Clash) as raised:
        save(bench, text, *seen)
    return raised.value


def test_a_second_page_never_overwrites_the_first(bench):
    save(bench, "Mugs have handles.", "")
    assert clash(bench, "No lids.", "").both == "Mugs have handles.\nNo lids."
    assert clash(bench, "", "Mugs").stored == "Mugs have handles."


def test_a_page_does_not_clash_with_itself_when_an_answer_was_lost(bench):
    save(bench, "Mugs\r\n", "")
    assert save(bench, "Mugs\r\n", "") == "Mugs\n"
    assert save(bench, "Mugs have", "", "Mugs\r\n") == "Mugs have"


def test_a_page_that_has_seen_the_note_may_replace_it(bench):
    save(bench, "Mugs", "")
    assert save(bench, "", "Mugs") == ""


def test_a_long_note_is_not_repeated_by_one_clash_or_two(bench):
    assert len(LONG) > 11_000
    save(bench, f"{LONG} One.", "")
    both = clash(bench, f"Two. {LONG}", LONG).both
    assert save(bench, both, f"{LONG} One.") == f"Two. {LONG} One."
    assert clash(bench, f"{LONG} One. Three.", f"{LONG} One.").both == f"Two. {LONG} One. Three."


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "both"),
    [
        ("a b", "a b c", "a b d", "a b c d"),
        ("a b", "a b c", "a b c d", "a b c d"),
        ("a b c", "a x c", "a y c", "a x y c"),
        ("a b c d e", "a c d e", "a b c d f", "a c d f"),
        ("a b c", "a c", "a x c", "a x c"),
        ("a b c", "", "a b c d", "a b c d"),
    ],
)
def test_a_merge_keeps_what_each_added(base, theirs, mine, both):
    assert merged(base, theirs, mine) == both
