from itertools import product
from pathlib import Path

import pytest

from editor.errors import Refusal
from editor.folders import SAMPLE_MOD
from editor.ini.document import Document
from editor.mod.editing import set_value
from editor.mod.records import ObjectId
from editor.schema.kinds import Kind
from editor.storage.backups import Backup
from editor.storage.merging.mods import replayed
from editor.storage.opening import open_mod
from editor.storage.recovery import read_recovery, write_recovery
from editor.storage.saving import save
from tests.mods import mod_from_text, text_of

FORMATS = Path(__file__).parent / "formats"
WHEEL = ObjectId(Kind.VOXEL_ANIM, "WHEEL")


def test_edits_come_back_exactly_and_are_known_once_they_are_saved(sample, user_data):
    saved = open_mod(sample)
    mod = set_value(saved, WHEEL, "Name", "Roue brûlée")
    write_recovery(user_data / "r.zip", mod, saved, WHEEL)
    recovery, fresh = read_recovery(user_data / "r.zip"), open_mod(sample)
    restored, clashes = replayed(recovery.edits_for(fresh), fresh)
    assert (restored.documents["rules.ini"].data, clashes) == (mod.documents["rules.ini"].data, [])
    assert (recovery.selection, recovery.is_on_disk) == (WHEEL, False)
    save(mod, saved)
    assert recovery.is_on_disk


def test_edits_come_back_in_the_encoding_that_the_user_chose(user_data):
    saved, mod = (
        mod_from_text().with_documents({"rules.ini": Document.parse(text.encode("cp1250"), "cp1250")})
        for text in ("[TANK]\n", "[TANK]\nName=Czołg\n")
    )
    write_recovery(user_data / "r.zip", mod, saved, None)
    assert read_recovery(user_data / "r.zip").files[0].edited.encoding == "cp1250"


def test_damaged_data_is_refused(user_data):
    (user_data / "r.zip").write_bytes((FORMATS / "recovery-1.zip").read_bytes()[:200])
    with pytest.raises(Refusal, match="damaged"):
        read_recovery(user_data / "r.zip")


def test_format_1_is_read_and_follows_the_sample_to_where_it_is_now():
    recovery = read_recovery(FORMATS / "recovery-1.zip")
    assert (recovery.opened, recovery.selection, recovery.date.year) == (SAMPLE_MOD, WHEEL, 2027)
    assert [each.file.path for each in recovery.files] == [SAMPLE_MOD / "rules.ini"]
    mod = mod_from_text("[WHEEL]\r\nElasticity=0.8\r\nDuration=5\r\n")
    assert text_of(replayed(recovery.edits_for(mod), mod).mod) == "[WHEEL]\r\nElasticity=0.3\r\nDuration=5\r\n"


def test_format_2_has_the_pending_files():
    assert read_recovery(FORMATS / "recovery-2.zip").pending == {"NEW.VXL": b"model"}


def _read_backup(path):
    return Backup(path, None, path.parent, ()).contents()


@pytest.mark.parametrize(("name", "read"), [("recovery-1.zip", read_recovery), ("backup-1.zip", _read_backup)])
def test_a_flipped_bit_in_a_zips_directory_is_harmless_or_refused(user_data, name, read):
    whole, refused = (FORMATS / name).read_bytes(), 0
    start = whole.index(b"PK\1\2")
    for place, bit in product([*range(start, start + 46), *range(len(whole) - 22, len(whole))], range(8)):
        (user_data / name).write_bytes(whole[:place] + bytes([whole[place] ^ 1 << bit]) + whole[place + 1 :])
        try:
            read(user_data / name)
        except Refusal:
            refused += 1
    assert refused > 100
