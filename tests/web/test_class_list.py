import re


def checked(school, **sent):
    return school.client(school.teacher).post(f"/classrooms/{school.classroom.id}/names", **sent)


def kept_in(page):
    return re.search(r'name="kept" value="([^"]+)"', page.text)[1]


def test_a_list_says_which_encoding_was_assumed(school):
    page = checked(school, files={"file": ("8b.csv", "Paweł\nMałgorzata".encode("cp1250"))})
    assert "read it as Central European (cp1250)" in page.text
    assert "Paweł\nMałgorzata" in page.text


def test_another_encoding_needs_no_second_upload(school):
    first = checked(school, files={"file": ("8b.csv", "Γιώργος\nΦώτης".encode("cp1253"))})
    again = checked(school, data={"kept": kept_in(first), "encoding": "cp1253"})
    assert "Φώτης" not in first.text
    assert "Γιώργος\nΦώτης" in again.text
    assert kept_in(again) == kept_in(first)


def test_an_encoding_that_cannot_read_the_list_is_refused(school):
    first = checked(school, files={"file": ("8b.csv", "Zoë\n".encode("cp1252"))})
    again = checked(school, data={"kept": kept_in(first), "encoding": "cp949"})
    assert again.is_client_error
    assert "cannot be read as cp949" in again.text
    assert checked(school, data={"kept": "not base64!"}).is_client_error


def test_a_unicode_list_asks_nothing(school):
    page = checked(school, files={"file": ("8b.csv", "Paweł".encode())})
    assert "Paweł" in page.text
    assert 'name="encoding"' not in page.text
