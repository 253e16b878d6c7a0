import pytest

from editor.errors import Refusal
from editor.ini.digest import digest_of, with_digest
from editor.ini.document import Document
from editor.ini.editing import add_section, append_entry, remove_key, set_value
from editor.ini.section_editing import remove_section, rename_section
from editor.ini.sections import read_section
from tests.mods import SYNTAXES

SET = {
    "one byte changes": (b";a\n\n[A]\nX=1\n", "X", b";a\n\n[A]\nX=2\n"),
    "spacing and comment stay": (b"[A]\nX=1  ;why\n", "X", b"[A]\nX=2  ;why\n"),
    "indent stays": (b"[A]\n\tX \t=  1\t\r\n", "X", b"[A]\n\tX \t=  2\t\r\n"),
    "old lines are untouched": (b"[A]\nX=1 ;c\nY = 2\n", "Z", b"[A]\nX=1 ;c\nY = 2\nZ=2\n"),
    "an empty value is filled": (b"[A]\nX=\nY=1\n", "X", b"[A]\nX=2\nY=1\n"),
    "an empty value with a comment": (b"[A]\nX = ;c\n", "X", b"[A]\nX = 2;c\n"),
    "the last comment stays": (b"[A]\nX=1\n;Y=2\n", "X", b"[A]\nX=2\n;Y=2\n"),
    "a new key precedes the next heading": (b"[A]\nX=1\n\n;b\n[B]\n", "Y", b"[A]\nX=1\nY=2\n\n;b\n[B]\n"),
    "sections differ by case": (b"[a]\nX=1\n[A]\nX=1\n", "X", b"[a]\nX=1\n[A]\nX=2\n"),
    "every repeat is set": (b"[A]\nX=1\nX=5\n", "X", b"[A]\nX=2\nX=2\n"),
    "junk above stays": (b"junk\nX=1\n[A]\nX=1\n", "X", b"junk\nX=1\n[A]\nX=2\n"),
    "foreign bytes stay": (b"[A]\nName=\xd2\xe0\xed\xea\nX=1\n", "X", b"[A]\nName=\xd2\xe0\xed\xea\nX=2\n"),
    "the byte order mark stays": (b"\xef\xbb\xbf[A]\nX=1\n", "Y", b"\xef\xbb\xbf[A]\nX=1\nY=2\n"),
    "a new line ends as its neighbours": (b"[B]\n[A]\r\nX=1\r\n", "Y", b"[B]\n[A]\r\nX=1\r\nY=2\r\n"),
    "an edited last line gets an end": (b"[A]\nX=1", "X", b"[A]\nX=2\n"),
    "a key after an unended line": (b"[A]\r\nX=1", "Y", b"[A]\r\nX=1\r\nY=2\r\n"),
    "the wrong case is not the key": (b"[A]\nx=1\n", "X", b"[A]\nx=1\nX=2\n"),
    "the trim fault is not the key": (b"[A]\n    ROF = 40\n", "ROF", b"[A]\n    ROF = 40\nROF=2\n"),
    "what a NUL hides stays": (b"[A]\nX=1\x0034\n", "X", b"[A]\nX=2\x0034\n"),
    "a CR in the value goes": (b"[A]\nX=4\r50\n", "X", b"[A]\nX=2\n"),
}


@pytest.mark.parametrize(("before", "key", "after"), SET.values(), ids=SET)
def test_setting_a_value(before, key, after):
    assert set_value(Document.parse(before), "A", key, "2").data == after


@pytest.mark.parametrize("key", ["X", "Y", "Z"])
@pytest.mark.parametrize("syntax", SYNTAXES)
def test_an_edit_in_a_repeated_section_holds_on_every_engine(key, syntax):
    edited = set_value(Document.parse(b"[A]\nX=1\n[A]\nY=2\n"), "A", key, "7")
    assert read_section(edited, "A", syntax)[key] == "7"
    assert len(edited.places["A"]) == 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"[A]\nX=1", b"[A]\nX=1\n\n[B]\n"),
        (b"[A]\nX=1\n\n", b"[A]\nX=1\n\n[B]\n"),
        (b"[A]\r\nX=1\r\n", b"[A]\r\nX=1\r\n\r\n[B]\r\n"),
        (b"", b"[B]\r\n"),
    ],
)
def test_adding_a_section(before, after):
    assert add_section(Document.parse(before), "B").data == after


def test_a_new_entry_ends_its_list_under_an_unused_key():
    edited = append_entry(Document.parse(b"[BuildingTypes]\n1=A\n9=B\n2=C\n"), "BuildingTypes", "D")
    assert edited.data == b"[BuildingTypes]\n1=A\n9=B\n2=C\n10=D\n"


def test_deleting_a_section_leaves_the_comment_of_the_one_above():
    assert remove_section(Document.parse(b"[B]\nX=1\n;X=0\n\n[A]\nY=1\n"), "A").data.rstrip() == b"[B]\nX=1\n;X=0"


def test_renaming_changes_only_the_name():
    assert rename_section(Document.parse(b"[A] ;h\nY=1\n;c\nX=2\n"), "A", "B").data == b"[B] ;h\nY=1\n;c\nX=2\n"


def test_removing_a_key_takes_every_repeat_and_keeps_its_comment():
    assert remove_key(Document.parse(b"[A]\nX=1 ;why\nY=1\nX=2\n"), "A", "X").data == b"[A]\n;why\nY=1\n"


def test_text_is_written_in_the_files_encoding_or_refused():
    document = Document.parse(b"[A]\nName=Cit\xe9\n")
    assert set_value(document, "A", "Name", "Citéé").data == b"[A]\nName=Cit\xe9\xe9\n"
    with pytest.raises(Refusal, match="Windows-1252"):
        set_value(document, "A", "Name", "Citéж")


@pytest.mark.parametrize(
    ("section", "key", "value", "cause"),
    [
        ("A", "X", "a;b", "semicolon"),
        ("A", "X", "a\nb", "line break"),
        ("A", "X", "a\rb", "line break"),
        ("A", "X", "a\0b", "NUL"),
        ("A", "X=Y", "1", "="),
        ("A", "[X", "1]", "begin with"),
        ("A]", "X", "1", "]"),
        ("", "X", "1", "empty"),
    ],
)
def test_text_that_cannot_be_written_is_refused_with_the_reason(section, key, value, cause):
    with pytest.raises(Refusal, match=cause):
        set_value(Document.parse(b"[A]\nX=1\n"), section, key, value)


def test_the_digest_of_a_real_language_file_is_reproduced(corpus):
    document = Document.parse((corpus / "stock-ts/FR/LANGRULE.INI").read_bytes())
    assert digest_of(document) == read_section(document, "Digest")["1"]
    assert with_digest(document) is document
