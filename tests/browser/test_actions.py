"""What is done to photos is what the page showed."""

from playwright.sync_api import expect

from tests.browser.test_lesson import payloads
from tests.factories import photo


def with_photos(learner, **counts):
    learner.new_project(classes=list(counts))
    for label, count in counts.items():
        learner.add("Training", label, payloads(*(photo() for _ in range(count))))


def test_select_all_less_one_reaches_photos_that_the_page_does_not_show(learner):
    with_photos(learner, mug=68, glass=1)
    learner.field("Select all 68").check()
    learner.page.locator("[name=photo]").first.uncheck()
    learner.sees("67 selected")
    learner.button("Delete").click()
    learner.sees("Deleted 67 photos.")


def test_the_bin_says_where_photos_were_and_brings_their_class_back(learner):
    with_photos(learner, mug=1, glass=1, cup=3)
    learner.link("Classes & project").click()
    learner.button("Remove").last.click()
    learner.sees("and its 3 photos")
    learner.page.goto(learner.page.url.partition("/photos")[0] + "/bin")
    expect(learner.page.locator(".tile").first).to_contain_text("cup")
    expect(learner.page.locator(".tile").first).to_contain_text("Training")
    learner.field("Select all 3").check()
    learner.button("Restore").click()
    learner.sees("3 photos in Training")


def test_split_uses_the_shares_as_typed_and_names_only_where_photos_went(learner):
    with_photos(learner, mug=10, glass=10)
    learner.page.goto(learner.page.url.partition("/photos")[0] + "/split")
    learner.page.get_by_text("Change the shares").click()
    learner.field("Development, in %").fill("40")
    learner.field("Final test, in %").fill("0")
    learner.sees("This would move 8 photos")
    learner.button("Move these photos").click()
    learner.sees("Moved 8 photos to Development.")
