import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.errors import Refusal
from editor.text import patterns
from editor.text.lines import all_rows
from editor.text.patterns import Query
from editor.text.replacing import replaced, replacements
from tests.mods import mod_from_text


def found_in(mod, query, text):
    return replacements(mod, {name: all_rows(document) for name, document in mod.documents.items()}, query, text)


def after(data, query, text, encoding="utf-8"):
    mod = mod_from_text(data)
    mod = mod.with_options(mod.options._replace(encodings={"rules.ini": encoding}))
    return replaced(mod, found_in(mod, query, text)).documents["rules.ini"].data


def pattern(text):
    return Query(text, is_regex=True)


@pytest.mark.parametrize(
    ("query", "text", "expected"),
    [
        (Query("gun"), "$1", b"[A]\r\nW=$1,$12\nCost=40 ;a.b\r\n"),
        (Query("gun", match_case=True), "X", b"[A]\r\nW=Gun,X2\nCost=40 ;a.b\r\n"),
        (Query("gun", whole_word=True), "X", b"[A]\r\nW=X,gun2\nCost=40 ;a.b\r\n"),
        (Query("."), "", b"[A]\r\nW=Gun,gun2\nCost=40 ;ab\r\n"),
        (pattern(r"^Cost=(\d+)"), r"Cost=${1}0 ;\1", b"[A]\r\nW=Gun,gun2\nCost=400 ;40 ;a.b\r\n"),
        (pattern(r"b$"), r"$0\nROT=1", b"[A]\r\nW=Gun,gun2\nCost=40 ;a.b\r\nROT=1\r\n"),
        (pattern(r"(?<=W=).*"), "X", b"[A]\r\nW=X\nCost=40 ;a.b\r\n"),
    ],
)
def test_what_each_kind_of_query_changes(query, text, expected):
    assert after(b"[A]\r\nW=Gun,gun2\nCost=40 ;a.b\r\n", query, text) == expected


def test_letters_are_matched_and_written_in_the_files_encoding():
    assert after("[A]\nName=Танк\n".encode("cp1251"), Query("танк"), "Багги", "cp1251") == (
        "[A]\nName=Багги\n".encode("cp1251")
    )
    with pytest.raises(Refusal, match="line 2: The file's encoding"):
        after(b"[A]\nName=Tank\n", Query("tank"), "Танк", "cp1252")


@settings(max_examples=40)
@given(st.lists(st.sampled_from([b"a", b"[A]", b"\n", b"\r\n", b"\r", b"\0", b"\xff", b"\xc3\xa9", b";", b"="])))
def test_no_byte_changes_outside_the_matches(pieces):
    data = b"\xef\xbb\xbf" + b"".join(pieces) + b"\n"
    assert after(data, Query("a", match_case=True), "ж") == data.replace(b"a", "ж".encode())
    assert after(data, pattern("(.)(.?)"), "$1$2") == data


@pytest.mark.parametrize(
    ("source", "text", "reason"),
    [
        ("(a", "", "not a valid"),
        ("(a)", "$2", "no group 2"),
        ("a", r"\q", "means nothing"),
        ("((a{999}){999}){999}", "", "repeats something"),
        (r"(a|aa)+\d", "", "takes too long"),
    ],
)
def test_a_faulty_or_runaway_pattern_is_refused(source, text, reason, monkeypatch):
    monkeypatch.setattr(patterns, "LINE_SECONDS", 0.02)
    with pytest.raises(Refusal, match=reason):
        after(b"[A]\nB=" + b"a" * 80 + b"\n", pattern(source), text)
