"""The lesson's steps, done through the names that lessons use."""

from playwright.sync_api import expect


class Learner:
    def __init__(self, page):
        self.page = page

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_label(name, exact=True)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def enter(self, fields, button):
        expect(self.button(button)).to_be_visible()
        for name, text in fields.items():
            self.field(name).fill(text)
        self.button(button).click()

    def tab(self, name):
        self.link(name).click()
        expect(self.link(name)).to_have_attribute("aria-current", "page")

    def new_project(self, name="Mugs", classes=("mug", "glass")):
        self.link("New project").click()
        self.field("Project name").fill(name)
        for number, label in enumerate(classes, 1):
            if number > 2:
                self.button("Add another class").click()
            self.field(f"Class {number}").fill(label)
            self.field(f"Rule for class {number}").fill(f"It looks like a {label}.")
        self.button("Create project").click()
        self.sees("set some objects aside")

    def choose_files(self, collection, label, files):
        self.field(collection).check()
        self.field(f"Add photos to {label or collection}").set_input_files(files)

    def add(self, collection, label, files):
        self.choose_files(collection, label, files)
        self.sees(f"Added {len(files)} of {len(files)} to {label or collection}")

    def add_folders(self, root, classes):
        for collection in ("Training", "Development", "Final test"):
            for label in classes:
                self.add(collection, label, sorted((root / collection / label).iterdir()))
        self.add("Unlabelled targets", None, sorted((root / "Unlabelled targets").iterdir()))

    def train(self):
        self.tab("Train")
        name = self.field("Run name").input_value()
        self.button("Train model").click()
        self.sees(f"{name} is trained")

    def download(self, name, folder):
        with self.page.expect_download() as download:
            self.link(name).click()
        path = folder / download.value.suggested_filename
        download.value.save_as(path)
        return path
