"""Operations keep the AI files and the maps meaning what they meant. `RICOCHET_SAMPLES` tries more mods."""

import random

import pytest

from editor.cli import main
from editor.compare.sources import without_map
from editor.errors import Refusal
from editor.folders import SAMPLE_MOD
from editor.games.file_roles import Role
from editor.ini.document import Document
from editor.ini.sections import read_section
from editor.mod.ai_texts import ai_uses
from editor.mod.records import ObjectId
from editor.operations.cloning import clone
from editor.operations.creating import new_object
from editor.operations.deleting import delete
from editor.operations.importing import Import
from editor.operations.other_maps import broken_maps, with_mended_maps
from editor.operations.renaming import rename
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.storage.other_files import with_other_files
from tests.mods import mod_from_text, text_of
from tests.operations.comparing import undoes
from tests.operations.random_mods import random_mod
from tests.operations.test_promises import NEW, SAMPLES, attempt

CAMP, RAIDER = ObjectId(Kind.BUILDING, "CAMP"), ObjectId(Kind.VEHICLE, "RAIDER")
NEAREST = 2 * 65536
# For each kind: a section, its line with a gap for the number, the place of that gap, and what is added to the number.
NUMBERS = {
    Kind.BUILDING: ("Script", "46,{}", 1, NEAREST),
    Kind.VEHICLE: ("Events", "2,13,0,1,20,0,{}", 6, 0),
    Kind.ANIM: ("Actions", "1,41,0,{},0,0,0,0,A", 3, 0),
}


def with_numbers(mod, file):
    """A file gets a line for the number of each type that it can see."""
    text, seen = text_of(mod, file), mod if file == "test.map" else without_map(mod)
    for kind, (section, line, _, added) in NUMBERS.items():
        text += f"[{section}]\n" + "".join(f"{n}={line.format(n + added)}\n" for n in range(len(seen.objects(kind))))
    return mod.with_documents({file: Document.parse(text.encode())})


def meanings(mod, file):
    """The ID that each of those lines means, or None for a line that is switched off."""
    seen, found = mod if file == "test.map" else without_map(mod), {}
    for kind, (section, line, item, added) in NUMBERS.items():
        for key, value in read_section(mod.documents[file], section).items():
            number = int(value.split(",")[item])
            is_on = value == line.format(number)
            found[kind, key] = seen.objects(kind)[number - added].name.lower() if is_on else None
    return found


@pytest.mark.parametrize("seed", range(5 * SAMPLES))
def test_every_number_keeps_its_type_or_is_switched_off(seed):
    mod, chance = with_numbers(with_numbers(random_mod(seed), "ai.ini"), "test.map"), random.Random(seed)
    obj, other = (chance.choice(mod.objects(kind)) for kind in [chance.choice(list(NUMBERS))] * 2)
    outcomes = [
        *((outcome, NEW) for outcome in attempt(rename, mod, obj.id, NEW)),
        *((outcome, other.name) for outcome in attempt(delete, mod, obj.id, other.name)),
        *((outcome, obj.name) for outcome in attempt(delete, mod, obj.id)),
        *((outcome, obj.name) for outcome in attempt(clone, mod, obj.id, NEW)),
        *((outcome, obj.name) for outcome in attempt(new_object, mod, obj.kind, NEW)),
    ]
    for outcome, successor in outcomes:
        assert undoes(mod, outcome.mod)
        for file in ("ai.ini", "test.map"):
            seen, after = outcome.mod if file == "test.map" else without_map(outcome.mod), meanings(outcome.mod, file)
            for (kind, key), name in meanings(mod, file).items():
                meant = successor.lower() if (kind, name) == (obj.kind, obj.name.lower()) else name
                assert after[kind, key] == (meant if seen.type((kind,), meant) else None), (outcome.label, file)
                assert after[kind, key] or any(f"In {file}" in text for text in outcome.warnings)


@pytest.mark.parametrize("imports", [False, True], ids=["clone", "import"])
def test_a_copy_in_the_rules_renumbers_the_scripts_that_attack_a_later_layers_building(imports):
    rules, script = "[BuildingTypes]\n0=CAMP\n[CAMP]\nCost=1\n", "[Script]\n0=46,0\n1=46,{} ; the silo\n2=5,1\n"
    mod = mod_from_text(rules, firestorm="[BuildingTypes]\n0=SILO\n", ai=script.format(NEAREST + 1))
    outcome = Import(mod, mod_from_text(rules), CAMP).outcome(NEW) if imports else clone(mod, CAMP, NEW)
    assert outcome.mod.names(Kind.BUILDING) == ["CAMP", NEW, "SILO"]
    assert text_of(outcome.mod, "ai.ini") == script.format(NEAREST + 2)
    assert "Renumbers 1 reference in ai.ini." in outcome.summary
    assert undoes(mod, outcome.mod)


def test_a_triggers_side_counts_from_one():
    trigger = "[AITriggerTypes]\nT=Raid,Team,<all>,1,-1,<none>,0,1,1,1,1,0,{}\n"
    rules = "[Houses]\n0=GDI\n1=Nod\n[Sides]\nGDI=GDI\nNod=Nod\n"
    mod = mod_from_text(rules, ai=trigger.format(1))
    assert [side.name for side in mod.objects(Kind.SIDE) if ai_uses(side)] == ["GDI"]


def test_an_event_is_renumbered_after_one_that_has_an_id_as_well():
    events = "[Events]\nA=2,60,2,1,SILO,19,0,{}\n"
    mod = mod_from_text("[BuildingTypes]\n0=CAMP\n1=SILO\n", engine="yr", map=events.format(1))
    assert text_of(delete(mod, CAMP).mod, "test.map") == events.format(0)


def test_a_rename_follows_teams_and_triggers_but_not_a_name_or_a_hidden_type():
    ai = "[Force]\nName=TANK\n0=2, tank ;two\n[Team]\nHouse=Red\n[AITriggerTypes]\nT=TANK,Team,Red,1,0,TANK,0\n"
    mod = mod_from_text("[VehicleTypes]\n0=TANK\n[BuildingTypes]\n0=TANK\n[Houses]\n0=Red\n", ai=ai)

    def renamed(kind, name):
        return text_of(rename(mod, ObjectId(kind, name), "X").mod, "ai.ini")

    assert renamed(Kind.VEHICLE, "TANK") == ai.replace("tank", "X").replace("0,TANK", "0,X")
    assert renamed(Kind.HOUSE, "Red") == ai.replace("Red", "X")
    assert renamed(Kind.BUILDING, "TANK") == ai


def test_without_an_ai_file_the_games_own_is_warned_of():
    outcome = rename(mod_from_text("[VehicleTypes]\n0=RAIDER\n"), RAIDER, "X")
    assert any("has no AI file" in text for text in outcome.warnings)


@pytest.mark.parametrize(("folder", "name"), [("sample", "ai.ini"), ("sample-yr", "aimd.ini")])
def test_an_ai_file_opens_its_whole_mod(folder, name):
    mod = open_mod(SAMPLE_MOD.with_name(folder) / name)
    assert (mod.files[name].role, mod.layers[0].main.name) == (Role.AI, name.replace("ai", "rules", 1))
    assert "0=46,131073 " in text_of(delete(mod, CAMP).mod, name)


def test_the_sample_ai_uses_just_what_it_names_or_numbers():
    mod = open_mod(SAMPLE_MOD)
    used = {obj.name for kind in Kind for obj in (*mod.objects(kind), *mod.strays(kind)) if ai_uses(obj)}
    assert used == {"RAIDER", "GRENADIER", "WORKS", "PAD", "Nod"}


def test_an_ai_file_of_another_name_is_not_taken_for_the_rules(sample):
    mod = open_mod((sample / "ai.ini").rename(sample / "hard.ini"))
    assert (mod.files["hard.ini"].role, mod.layers[0].main.name) == (Role.AI, "rules.ini")


def test_the_command_line_mends_other_maps_byte_for_byte_and_leaves_another_mods(sample, capsys):
    text = b"; \xcf\xf0\r\n[Events]\r\nA=1,19,0,3 ; the pad\r\n[Structures]\r\n0=GDI,CAMP,256\r\n"
    for folder in ("Maps", "Old"):
        (sample / folder).mkdir()
        (sample / folder / "a.MAP").write_bytes(text)
    (sample / "Old" / "rules.ini").write_text("[General]\n")
    (sample / "unrelated.map").write_text("[Events]\nA=1,19,0,0\n")
    assert main(["rename", str(sample), "CAMP", "TENT"]) == 0
    assert (sample / "Maps" / "a.MAP").read_bytes() == text.replace(b"CAMP", b"TENT")
    assert main(["delete", str(sample), "TENT"]) == 0
    assert (sample / "Maps" / "a.MAP").read_bytes() == text.replace(b"CAMP", b"TENT").replace(b"0,3", b"0,2")
    assert (sample / "Old" / "a.MAP").read_bytes() == text
    printed = capsys.readouterr().out
    assert "Warning: Maps/a.MAP: TENT stays in [Structures] 0." in printed
    assert "unrelated" not in printed


def test_a_new_type_moves_a_maps_own_and_a_map_that_changed_meanwhile_is_refused(sample):
    path = sample / "a.map"
    path.write_text("[BuildingTypes]\n0=OWN\n[Events]\nA=2,19,0,5,19,0,4\n")
    mod = open_mod(sample)
    outcome = new_object(mod, Kind.BUILDING, NEW)
    maps = broken_maps(mod, outcome)
    assert "A=2,19,0,6,19,0,4" in text_of(with_mended_maps(with_other_files(mod, [path]), outcome.mod, maps), "a.map")
    path.write_text("[Basic]\n")
    with pytest.raises(Refusal, match="just changed"):
        with_mended_maps(with_other_files(mod, [path]), outcome.mod, maps)


def test_a_maps_ini_file_is_mended_and_mended_again_before_a_save(sample):
    (sample / "a.map").write_text("[Basic]\nName=A\n")
    (sample / "a.ini").write_bytes(b"[RAIDER]\nCost=5\n")
    mod = open_mod(sample)
    for old, new in (("RAIDER", "BUGGY"), ("BUGGY", "CART")):
        outcome = rename(mod, RAIDER._replace(name=old), new)
        maps = broken_maps(mod, outcome)
        mod = with_mended_maps(with_other_files(mod, [each.path for each in maps]), outcome.mod, maps)
    assert text_of(mod, "a.ini") == "[CART]\nCost=5\n"


def test_an_unreadable_ai_file_is_named_and_not_called_missing(tmp_path):
    (tmp_path / "rules.ini").write_text("[VehicleTypes]\n0=RAIDER\n")
    (tmp_path / "ai.ini").write_text("[TaskForces]\n", "utf-16")
    said = " ".join(rename(open_mod(tmp_path), RAIDER, "X").warnings)
    assert "ai.ini could not be read." in said and "no AI file" not in said
