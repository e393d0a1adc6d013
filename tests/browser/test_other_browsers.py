import pytest

from tests.browser.other_browsers import NotYet, firefox, patiently, webkit
from tests.factories import photo
from tests.serving import Server


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_short_lesson(start, tmp_path):
    def find(path):
        (element,) = ask("FindElement", using="xpath", value=path).values()
        return element

    def press(name):
        path = f"//*[self::a or self::button][normalize-space() = '{name}']"
        patiently(settled)
        patiently(lambda: ask("ElementClick", id=find(path)))

    def settled():
        """A font that arrives moves the buttons from under a click."""
        state = "return document.body.offsetHeight && document.readyState + document.fonts.status"
        if ask("ExecuteScript", script=state, args=[]) != "completeloaded":
            raise NotYet

    def sees(text):
        def look():
            shown = ask("ExecuteScript", script="return document.body.innerText", args=[])
            if text not in shown:
                raise NotYet(shown)

        patiently(look)

    (tmp_path / "new.jpg").write_bytes(photo())
    with Server(tmp_path / "data") as server, start(tmp_path) as ask:
        ask("Navigate", url=server.url)
        press("Try drawn mugs and glasses")
        picker = patiently(lambda: find("//input[@aria-label = 'Add photos to mug']"))
        ask("ElementSendKeys", id=picker, text=str(tmp_path / "new.jpg"))
        sees("Added 1 of 1")
        patiently(lambda: ask("ElementClick", id=find("//input[@name = 'photo']")))
        sees("1 selected")
        press("Train")
        press("Train model")
        sees("Run 1 is trained")
        press("Test & export")
        sees("Download for Python")
        press("Predict Development")
        sees("Development results")
