from teacup.lab.projects import notes
from teacup.terms import Prompt


def save(bench, text, version, writer):
    note, clashed = notes.save(bench.actor, bench.id, Prompt.RULES, text, version, writer)
    return note.text, clashed


def test_a_second_page_never_overwrites_the_first(bench):
    save(bench, "Mugs have handles.", 0, "laptop")
    assert save(bench, "No lids.", 0, "phone") == ("Mugs have handles.\n\nNo lids.", True)
    assert "No lids." in save(bench, "Mugs have handles!", 1, "laptop")[0]


def test_a_page_does_not_clash_with_itself_when_an_answer_was_lost(bench):
    save(bench, "Mugs", 0, "laptop")
    assert save(bench, "Mugs have", 0, "laptop") == ("Mugs have", False)


def test_a_page_that_has_seen_the_note_may_replace_it(bench):
    save(bench, "Mugs", 0, "laptop")
    assert save(bench, "", 1, "phone") == ("", False)
