"""Maps below a mod's folder, and a mod that has moved to a copy."""

import pytest

from editor.schema.kinds import Kind
from editor.storage.folder_copy import opened_copy
from editor.storage.opening import open_mod
from tests.assets.writers import write_game

RULES = b"[VehicleTypes]\n0=TANK\n[TANK]\nCost=5\n"


@pytest.mark.parametrize("archived", [False, True])
def test_a_map_in_a_subfolder_opens_with_its_mod(tmp_path, archived):
    if archived:
        write_game(tmp_path, local={"RULES.INI": RULES})
    else:
        (tmp_path / "Rules.ini").write_bytes(RULES)
    (maps := tmp_path / "Maps" / "Custom").mkdir(parents=True)
    (maps / "isle.MAP").write_text("[TANK]\nStrength=7\n")
    mod = open_mod(maps / "isle.MAP")
    tank = mod.object(Kind.VEHICLE, "TANK")
    assert (mod.folder, tank["Cost"], tank["Strength"]) == (tmp_path, 5, 7)


def test_a_copy_finds_its_own_art_and_that_of_the_former_folder(tmp_path):
    files = [tmp_path / name for name in ("old/OLD.VXL", "old/Mix/DEEP.VXL", "new/NEW.VXL")]
    for file in files:
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(b"model")
    (tmp_path / "old" / "rules.ini").write_bytes(RULES)
    archives = opened_copy(open_mod(tmp_path / "old"), tmp_path / "new").archives
    assert [archives.locate(file.name).path for file in files] == files
