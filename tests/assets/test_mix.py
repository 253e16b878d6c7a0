import struct
import tracemalloc

import pytest

from editor.assets.mix import MAX_READ_BYTES, Extent, member_hash, open_mix
from editor.errors import Refusal
from tests.assets.writers import MIX_FORMS, mix_bytes

MEMBERS = {"RULES.INI": b"[General]\r\n", "A.SHP": b"", "ABCD.PAL": bytes(range(256)), "SEVEN.7": b"x"}


def opened(tmp_path, data):
    (tmp_path / "test.mix").write_bytes(data)
    return open_mix(Extent.of_file(tmp_path / "test.mix"))


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("rules.ini", 0xF025A96C),
        ("ART.INI", 0xF91B2C8B),
        ("ANIM.PAL", 0xA64C5120),
        ("CACHE.MIX", 0x3B5A96DE),
        ("local mix database.dat", 0x366E051F),
    ],
)
def test_names_hash_as_in_the_game(name, code):
    assert member_hash(name) % 2**32 == code


@pytest.mark.parametrize("form", MIX_FORMS)
def test_every_form_gives_its_members_back(tmp_path, form):
    mix = opened(tmp_path, mix_bytes(MEMBERS, form))
    assert {name: mix.find(name.lower()).read() for name in MEMBERS} == MEMBERS
    assert mix.find("OTHER.INI") is None


def test_a_nested_member_is_labelled_with_its_whole_way(tmp_path):
    outer = opened(tmp_path, mix_bytes({"PAD": b"123", "INNER.MIX": mix_bytes(MEMBERS, "encrypted")}))
    member = open_mix(outer.find("inner.mix")).find("rules.ini")
    assert (member.label, member.read()) == ("TEST.MIX/INNER.MIX/RULES.INI", MEMBERS["RULES.INI"])


def test_a_cut_off_archive_loses_only_the_members_past_the_cut(tmp_path):
    mix = opened(tmp_path, mix_bytes(MEMBERS)[:-10])
    assert mix.find("RULES.INI").read() == MEMBERS["RULES.INI"]
    with pytest.raises(Refusal, match=r"TEST\.MIX/ABCD\.PAL is cut off"):
        mix.find("ABCD.PAL").read()


def test_a_nested_member_cannot_reach_into_its_neighbour(tmp_path):
    outer = opened(tmp_path, mix_bytes({"INNER.MIX": mix_bytes({"A": b"abcd"})[:-2], "NEXT": b"neighbour"}))
    with pytest.raises(Refusal, match="cut off"):
        open_mix(outer.find("INNER.MIX")).find("A").read()


def test_a_large_archive_is_never_loaded_and_a_huge_member_is_refused(tmp_path):
    entries = struct.pack("<iIIiII", member_hash("SMALL"), 0, 2, member_hash("HUGE"), 2, MAX_READ_BYTES + 1)
    with (tmp_path / "big.mix").open("wb") as file:
        file.write(struct.pack("<HI", 2, 0) + entries + b"ok")
        file.truncate(MAX_READ_BYTES + 100)
    tracemalloc.start()
    try:
        mix = open_mix(Extent.of_file(tmp_path / "big.mix"))
        assert mix.find("SMALL").read() == b"ok"
        with pytest.raises(Refusal, match="limit of 64 MB"):
            mix.find("HUGE").read()
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("name", "count"), [("archives/sidec02md.mix", 7), ("archives/snow.mix", 220)])
def test_real_encrypted_and_old_archives_account_for_every_byte(corpus, name, count):
    mix = open_mix(Extent.of_file(corpus / name))
    assert len(mix.entries) == count
    assert 0 <= mix.extent.size - mix.body - max(offset + size for offset, size in mix.entries.values()) <= 36
