import pytest

from editor.ini.digest import digest_of
from editor.ini.document import Document
from editor.ini.editing import set_value
from editor.ini.sections import read_section
from editor.storage.merging.documents import EDITED, Clash, merged_document
from editor.storage.merging.mods import replayed
from tests.mods import mod_from_text


def merge(base, mine, theirs, keep_mine=True):
    """A | stands for a line end."""
    clashes = []
    documents = [Document.parse(text.replace("|", "\n").encode()) for text in (base, mine, theirs)]
    merged = merged_document("f", *documents, lambda clash: clashes.append(clash) or keep_mine)
    return merged.data.decode().replace("\n", "|"), list(dict.fromkeys(clashes))


CLEAN = {
    "neighbouring keys": ("[A]|X=1|Y=1|", "[A]|X=2|Y=1|", "[A]|X=1|Y=3|", "[A]|X=2|Y=3|"),
    "the same new value": ("[A]|X=1|", "[A]|X=2|", "[A]|X = 2|Y=1|", "[A]|X = 2|Y=1|"),
    "my value, their comment": ("[A]|X=1 ;a|", "[A]|X=2 ;a|", "[A]|X=1 ;b|", "[A]|X=2 ;b|"),
    "their value, my comment": ("[A]|X=1|", "[A]|X=1 ;why|", "[A]|X=5|", "[A]|X=5 ;why|"),
    "two comments": ("[A]|X=1|", "[A]|X=1 ;mine|", "[A]|X=1 ;theirs|", "[A]|X=1 ;theirs ;mine|"),
    "comment lines": ("[A]|X=1|", "[A]|;mine|X=1|", "[A]|;theirs|X=1|", "[A]|;theirs|;mine|X=1|"),
    "keys added by both": ("[A]|X=1|", "[A]|X=1|M=1|", "[A]|X=1|T=1|", "[A]|X=1|T=1|M=1|"),
    "sections added by both": ("[A]|X=1|", "[A]|X=1||[M]|K=1|", "[A]|X=1||[T]|K=1|", "[A]|X=1||[T]|K=1||[M]|K=1|"),
    "one section added by both": ("[A]|", "[A]|[N]|M=1|", "[A]|[N]|T=1|", "[A]|[N]|T=1|M=1|"),
    "my rename": ("[A]|X=1|Y=1|", "[B]|X=1|Y=1|", "[A]|X=2|Y=1|", "[B]|X=2|Y=1|"),
    "their rename": ("[A]|X=1|Y=1|", "[A]|X=2|Y=1|", "[B]|X=1|Y=1|", "[B]|X=2|Y=1|"),
    "my removal": ("[A]|X=1||;b|[B]|Y=1|", "[A]|X=1|", "[A]|X=2||;b|[B]|Y=1|", "[A]|X=2|"),
    "a removed key's new comment": ("[A]|X=1|Y=1|", "[A]|Y=1|", "[A]|X=1 ;note|Y=1|", "[A]|;note|Y=1|"),
    "they sorted the sections": ("[B]|X=1|[A]|X=1|", "[B]|X=2|[A]|X=1|", "[A]|X=1|[B]|X=1|", "[A]|X=1|[B]|X=2|"),
    "I moved a section": ("[B]|X=1|[A]|X=1|", "[A]|X=1|[B]|X=1|", "[B]|X=2|[A]|X=3|", "[A]|X=3|[B]|X=2|"),
    "entries under one number": (
        "[Animations]|0=A|",
        "[Animations]|0=A|1=M ;m|2=N|",
        "[Animations]|0=A|1=T|",
        "[Animations]|0=A|1=T|3=M ;m|2=N|",
    ),
    "one entry added by both": (
        "[Animations]|0=A|",
        "[Animations]|0=A|1=N|",
        "[Animations]|0=A|1=T|2=N|",
        "[Animations]|0=A|1=T|2=N|",
    ),
    "they renumbered a list": (
        "[Animations]|1=A|5=B|9=C|",
        "[Animations]|1=A|5=Renamed|",
        "[Animations]|0=A|1=B|2=C|",
        "[Animations]|0=A|1=Renamed|",
    ),
    "+= entries": ("[L]|+=A|", "[L]|+=A|+=M|", "[L]|+=A|+=T|", "[L]|+=A|+=T|+=M|"),
    "git changed the line ends": ("[A]|X=1|", "[A]|X=2|Z=1|", "[A]\r|X=1\r|Y=1\r|", "[A]\r|X=2\r|Y=1\r|Z=1\r|"),
    "no last line end": ("[A]|X=1", "[A]|X=1|M=1|", "[A]|X=1|T=1", "[A]|X=1|T=1|M=1|"),
    "they repeated the old value": ("[A]|X=1|", "[A]|X=2|", "[A]|X=1|[A]|X=1|", "[A]|X=2|[A]|X=2|"),
}


@pytest.mark.parametrize("case", CLEAN)
def test_merges_without_asking(case):
    *sides, expected = CLEAN[case]
    assert merge(*sides) == (expected, [])


CLASHING = {
    "two values": ("[A]|X=1|Y=1|", "[A]|X=2|Y=2|", "[A]|X=3|Y=1|", ("X", "2", "3"), "[A]|X=2|Y=2|", "[A]|X=3|Y=2|"),
    "added twice": ("[A]|", "[A]|X=2|", "[A]|X=3|", ("X", "2", "3"), "[A]|X=2|", "[A]|X=3|"),
    "they removed it": ("[A]|X=1|", "[A]|X=2|", "[A]|", ("X", "2", None), "[A]|X=2|", "[A]|"),
    "I removed it": ("[A]|X=1|", "[A]|", "[A]|X=3|", ("X", None, "3"), "[A]|", "[A]|X=3|"),
    "section removed": ("[A]|X=1|", "[A]|X=2|", ";|", (None, EDITED, None), ";|[A]|X=2|", ";|"),
    "two renames": ("[A]|X=1|", "[M]|X=1|", "[T]|X=1|", (None, "M", "T"), "[M]|X=1|", "[T]|X=1|"),
    "in a repeat": (
        "[A]|X=1|",
        "[A]|X=2|",
        "[A]|X=1|[A]|X=3|",
        ("X", "2", "3"),
        "[A]|X=2|[A]|X=2|",
        "[A]|X=2|[A]|X=3|",
    ),
}


@pytest.mark.parametrize("case", CLASHING)
def test_a_clash_goes_the_way_that_is_chosen(case):
    *sides, clash, if_mine, if_theirs = CLASHING[case]
    assert merge(*sides, keep_mine=True) == (if_mine, [Clash("f", "A", *clash)])
    assert merge(*sides, keep_mine=False)[0] == if_theirs


def test_my_text_follows_the_file_into_another_encoding():
    base = Document.parse("[A]\nName=Cité\n".encode("cp1252"), "cp1252")
    theirs = Document.parse("[A]\nName=Cité\nX=1\n".encode(), "utf-8")
    merged = merged_document("f", base, set_value(base, "A", "Name", "Été"), theirs, pytest.fail)
    assert merged.data == "[A]\nName=Été\nX=1\n".encode()


def test_a_digest_is_worked_out_anew_and_never_asked_about():
    saved = mod_from_text(langrule="[A]\r\nX=1\r\nY=1\r\n")
    base = saved.documents["langrule.ini"]
    mine, theirs = (saved.edited({"langrule.ini": set_value(base, "A", key, "2")}) for key in "XY")
    mod, clashes = replayed({"langrule.ini": (base, mine.documents["langrule.ini"])}, theirs)
    merged = mod.documents["langrule.ini"]
    assert (dict(read_section(merged, "A")), clashes) == ({"X": "2", "Y": "2"}, [])
    assert read_section(merged, "Digest")["1"] == digest_of(merged)
