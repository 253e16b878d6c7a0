import pytest

from editor.cli import main
from editor.mod.editing import set_value
from editor.mod.origin import Options
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.storage.saving import save

WHEEL = ObjectId(Kind.VOXEL_ANIM, "WHEEL")


def save_name(folder, name, encoding=None):
    saved = open_mod(folder, options=Options(encodings={"rules.ini": encoding}))
    save(set_value(saved, WHEEL, "Name", name), saved)


def name_in(folder):
    return open_mod(folder).get(WHEEL).text("Name")


@pytest.mark.parametrize(
    ("name", "encoding"), [("àèì", None), ("ÀÉÈ", None), ("Koło", "cp1250"), ("Ρόδα", "cp1253"), ("車輪", "cp932")]
)
def test_the_encoding_that_was_written_is_read_next_time(sample, capsys, name, encoding):
    save_name(sample, name, encoding)
    assert name_in(sample) == name
    main(["get", str(sample), "WHEEL", "Name"])
    assert f"Name={name} " in capsys.readouterr().out


def test_it_outlasts_an_outside_edit_and_not_a_conversion(sample):
    save_name(sample, "àèì")
    path = sample / "rules.ini"
    path.write_bytes(path.read_bytes().replace(b"\xe0\xe8\xec", b"\xe0\xe8\xec II"))
    assert name_in(sample) == "àèì II"
    path.write_bytes(path.read_bytes().decode("cp1252").encode("utf-8"))
    assert name_in(sample) == "àèì II"


@pytest.mark.parametrize("damage", [b"", b"\xff", b"[]", b'{"encoding": "hex", "samples": ["e9"]}'])
def test_a_damaged_record_counts_as_none(sample, user_data, damage):
    save_name(sample, "Café")
    next((user_data / "encodings").iterdir()).write_bytes(damage)
    assert name_in(sample) == "Café"


def test_a_record_of_format_1_is_read(sample, user_data):
    save_name(sample, "àèì")
    record = '{"version": 1, "encoding": "cp1250", "samples": ["e0e8ec"]}'
    next((user_data / "encodings").iterdir()).write_text(record)
    assert name_in(sample) == "ŕčě"
