"""An operation never writes to a file that the mod is `BasedOn`."""

import pytest

from editor.errors import Refusal
from editor.mod.records import ObjectId
from editor.operations.cloning import clone
from editor.operations.creating import new_object
from editor.operations.deleting import delete
from editor.operations.renaming import rename
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod

TANK = ObjectId(Kind.VEHICLE, "TANK")


@pytest.fixture
def mod(tmp_path):
    folder = tmp_path / "INI/Base"
    (folder / "Stock").mkdir(parents=True)
    (folder / "Stock/rules.ini").write_text("[VehicleTypes]\n0=TANK\n[TANK]\nCost=1\nSight=2\nStrength=3\n")
    (folder / "rules.ini").write_text("[INISystem]\nBasedOn=Stock/rules.ini\n[TANK]\nCost=9\nSight=\n")
    return open_mod(tmp_path)


def base_bytes(mod):
    return [mod.documents[file.based_on].data for file in mod.files.values() if file.based_on]


def test_a_clone_goes_to_the_mods_own_file_with_the_base_files_values(mod):
    result = clone(mod, TANK, "COPY").mod
    assert base_bytes(result) == base_bytes(mod) != []
    assert [(obj["Cost"], obj["Sight"], obj["Strength"]) for obj in result.objects(Kind.VEHICLE)] == [(9, 0, 3)] * 2


def test_a_new_object_goes_to_the_mods_own_file_and_can_be_renamed_and_deleted(mod):
    base = next(file.based_on for file in mod.files.values() if file.based_on)
    made = new_object(mod, Kind.VEHICLE, "NEW", base)
    renamed = rename(made.mod, made.id, "NEWER")
    assert renamed.mod.names(Kind.VEHICLE) == ["TANK", "NEWER"]
    result = delete(renamed.mod, renamed.id).mod
    assert (result.names(Kind.VEHICLE), base_bytes(result)) == (["TANK"], base_bytes(mod))


def test_the_numbers_in_a_base_ai_file_are_only_warned_of(tmp_path):
    (folder := tmp_path / "INI/Base").mkdir(parents=True)
    (folder / "rules.ini").write_text("[BuildingTypes]\n0=CAMP\n1=SILO\n")
    (folder / "ai.ini").write_text("[INISystem]\nBasedOn=stock-ai.ini\n")
    (folder / "stock-ai.ini").write_text("[Script]\n0=46,1\n")
    mod = open_mod(tmp_path)
    outcome = delete(mod, ObjectId(Kind.BUILDING, "CAMP"))
    assert base_bytes(outcome.mod) == base_bytes(mod) != []
    assert any("stock-ai.ini is a base file" in text for text in outcome.warnings)


def test_an_object_of_the_base_file_is_neither_renamed_nor_deleted(mod):
    with pytest.raises(Refusal, match="leaves base files alone"):
        rename(mod, TANK, "NEW")
    with pytest.raises(Refusal, match="leaves base files alone"):
        delete(mod, TANK)
