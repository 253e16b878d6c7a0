import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.errors import Refusal
from editor.ini.document import Document
from editor.ini.editing import remove_key, set_value
from editor.ini.limits import MAX_BYTES
from editor.ini.sections import lines_read, read_section
from editor.ini.validation import NeedsConversion, read_ini_bytes
from editor.mod.history import Edit
from tests.mods import SYNTAXES, mod_from_text

PIECES = [b"[A]", b"[B]", b"[", b"]", b"X", b"Y", b"X=1", b"Y = 2", b"=", b";", b" ", b"    ", b"\t", b"\0", b"\x1a"]
PIECES += [b"\n", b"\n", b"\n", b"\r\n", b"\r", b"\xe9", b"\xef\xbb\xbf", b"+"]
files = st.lists(st.sampled_from(PIECES), max_size=40).map(b"".join) | st.binary(max_size=120)
values = st.text("abc01.,=[]% ", min_size=1, max_size=8).map(str.strip).filter(bool)
edits = st.tuples(st.sampled_from("ABC"), st.sampled_from("XYZ"), values)


def shape(document):
    return [(block.name, block.text) for block in document.blocks]


@settings(max_examples=300)
@given(files)
def test_any_bytes_come_back(data):
    assert Document.parse(data).data == data


@settings(max_examples=400)
@given(files, edits)
def test_any_edit_reads_back_and_changes_no_other_value(data, edit):
    section, key, value = edit
    before = Document.parse(data)
    edited = set_value(before, section, key, value)
    after = Document.parse(edited.data, before.encoding)
    assert shape(after) == shape(edited)
    assert read_section(after, section)[key].strip() == value
    for name in before.places:
        changed = {key: read_section(after, section)[key]} if name == section else {}
        assert read_section(after, name) == {**read_section(before, name), **changed}


@given(files, st.lists(edits | st.tuples(st.sampled_from("AB"), st.sampled_from("XY")), max_size=6))
def test_any_edits_undone_restore_the_bytes(data, steps):
    mod, history = mod_from_text(data), []
    for step in steps:
        document = (set_value if len(step) == 3 else remove_key)(mod.documents["rules.ini"], *step)
        history.append(Edit.between(mod, edited := mod.edited({"rules.ini": document})))
        mod = edited
    for edit in reversed(history):
        mod = edit.inverted().applied_to(mod)
    assert mod.documents["rules.ini"].data == data


@settings(max_examples=300)
@given(files, st.sampled_from(SYNTAXES))
def test_the_quick_reading_agrees_with_the_reading_line_by_line(data, syntax):
    document = Document.parse(data)
    for name in document.places:
        by_line = [(key, line.value) for key, line in lines_read(document, name, syntax).items()]
        assert list(read_section(document, name, syntax).items()) == by_line


def test_every_real_file_comes_back_byte_for_byte(corpus):
    paths = [path for path in corpus.rglob("*") if path.suffix.lower() in (".ini", ".map")]
    assert len(paths) > 30
    for path in paths:
        data = read_ini_bytes(path)
        for form in (data, data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")):
            assert Document.parse(form).data == form


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("stock-ts/FR/LANGRULE.INI", "cp1252"), ("dta-russian/LangFS.ini", "cp1251"), ("yr-ares/rulesmd.ini", "utf-8")],
)
def test_the_encoding_of_real_files(corpus, name, encoding):
    assert Document.parse((corpus / name).read_bytes()).encoding == encoding


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"MZ's mod\n[A]\nX=1\0\n",
        b"[A]\nX=\0\x01\x02\xff\n",
        b"[A]\nX=1\n" + b"\0" * 9000,
        b"\0" * 9000 + b"[A]\nX=1\n",
        b"Only prose.\x1a",
    ],
    ids=range(6),
)
def test_stray_bytes_are_no_reason_to_refuse(tmp_path, data):
    (tmp_path / "rules.ini").write_bytes(data)
    assert read_ini_bytes(tmp_path / "rules.ini") == data


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"MZ\x90\0\x03\0" * 99 + b"\n[A]\nX=1\n", bytes(range(256)) * 40],
    ids=range(3),
)
def test_pictures_and_programs_are_refused(tmp_path, data):
    (tmp_path / "rules.ini").write_bytes(data)
    with pytest.raises(Refusal, match="not an INI file"):
        read_ini_bytes(tmp_path / "rules.ini")


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "rules.ini").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(Refusal, match="64 MB"):
        read_ini_bytes(tmp_path / "rules.ini")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("[Tank]\r\nName=Cité\r\n".encode("utf-16"), "UTF-16"),
        ("[Tank]\r\nName=Cité\r\n".encode("utf-16-le"), "UTF-16"),
        ("[Tank]\r\nName=Cité\r\n".encode("utf-16-be"), "UTF-16"),
        (b"[Tank]\rName=Cit\xe9\r", "CR alone"),
    ],
)
def test_text_that_the_game_cannot_read_is_named_and_converted(tmp_path, data, cause):
    (tmp_path / "rules.ini").write_bytes(data)
    with pytest.raises(NeedsConversion, match=cause) as found:
        read_ini_bytes(tmp_path / "rules.ini")
    assert found.value.converted == b"[Tank]\r\nName=Cit\xe9\r\n"
