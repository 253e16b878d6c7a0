import pytest

from editor.errors import Refusal
from editor.ini import document, limits
from editor.ini.document import Document
from editor.ini.validation import read_ini_bytes
from editor.mod.editing import set_value
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from tests.mods import mod_from_text

TANK = ObjectId(Kind.VEHICLE, "TANK")
RULES = b"[VehicleTypes]\n0=TANK\n[TANK]\nCost=1\n"

# The fullest file that is allowed, what takes it past the limit, and the words of the refusal.
FULL = {
    "bytes": (lambda: RULES.ljust(limits.MAX_BYTES - 1, b"\0") + b"\n", ";\n", "64 MB"),
    "lines": (lambda: RULES + b"\n" * (limits.MAX_LINES - 4), ";", "500,000 lines"),
    "sections": (lambda: RULES + b"[A]\n" * (limits.MAX_SECTIONS - 2), " [B]\n", "50,000 sections"),
    "commas": (lambda: RULES + b";,,,,,\n" * (limits.MAX_COMMAS // 5), ";,\n", "200,000 commas"),
    "keys": (lambda: RULES + b"A==\n" * (limits.MAX_KEYS - 2), "B=\n", "300,000 keys"),
    "line": (lambda: RULES + b";" * limits.MAX_LINE_BYTES, ";", "200,000 bytes in line 5"),
}


@pytest.mark.parametrize(("fullest", "more", "cause"), FULL.values(), ids=FULL)
def test_a_file_may_reach_a_limit_but_neither_be_read_nor_edited_past_it(tmp_path, fullest, more, cause):
    data, path = fullest(), tmp_path / "rules.ini"
    mod = mod_from_text(data)
    full = mod.documents["rules.ini"]
    end = len(full.blocks)
    with pytest.raises(Refusal, match=f"^With this edit rules.ini would hold more than {cause}"):
        mod.edited({"rules.ini": full.rewritten(end - 1, end, full.blocks[-1].text + more)})

    path.write_bytes(data + more.encode())
    with pytest.raises(Refusal, match=f"^rules.ini holds more than {cause}"):
        read_ini_bytes(path)
    with pytest.raises(Refusal, match=f"^The file holds more than {cause}"):
        Document.parse(data + more.encode())


def test_many_small_edits_add_up_to_the_limit_and_a_full_file_can_still_be_edited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    mod = mod_from_text(RULES)

    def add_sections():
        nonlocal mod
        for number in range(100):
            mod = set_value(mod, ObjectId(Kind.OTHER, f"S{number}"), "A", "1")

    with pytest.raises(Refusal, match="would hold more"):
        add_sections()
    assert 985 < len(mod.documents["rules.ini"].data) <= 1000
    assert set_value(mod, TANK, "Cost", "2").get(TANK)["Cost"] == 2


def test_a_keystroke_does_not_measure_the_whole_file(monkeypatch):
    mod, measured = mod_from_text(RULES + b"[A]\nB=1\n" * 1000), []
    monkeypatch.setattr(document, "require_limits", lambda *arguments: measured.append(arguments))
    for cost in range(2, 100):
        mod = set_value(mod, TANK, "Cost", str(cost))
    assert measured == []


@pytest.mark.parametrize(
    "rest",
    [
        lambda: b"\0" * (5 * limits.MAX_LINE_BYTES),
        lambda: b"[IsoMapPack5]\n" + b"".join(b"%d=%s\n" % (number, b"AB/+" * 17) for number in range(60_000)),
        lambda: b";[A]\n" * (limits.MAX_SECTIONS + 1),
        lambda: (b"=" * 79 + b"\n") * 5000,
    ],
    ids=["padded by a crash", "packed map", "headers in comments", "ruled lines"],
)
def test_an_ordinary_file_is_within_the_limits(tmp_path, rest):
    (tmp_path / "rules.ini").write_bytes(RULES + rest())
    mod = set_value(mod_from_text(read_ini_bytes(tmp_path / "rules.ini")), TANK, "Cost", "2")
    assert mod.get(TANK)["Cost"] == 2
