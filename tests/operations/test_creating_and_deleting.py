import pytest

from editor.checks.problem import Severity
from editor.checks.run import find_problems
from editor.errors import Refusal
from editor.folders import SAMPLE_MOD, YR_SAMPLE_MOD
from editor.games.detection import engine_profiles
from editor.mod.editing import set_value
from editor.mod.history import Edit
from editor.mod.records import ObjectId
from editor.operations.creating import new_object
from editor.operations.deleting import delete
from editor.operations.draft import list_of
from editor.operations.ids import FIXED_KINDS
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.mods import mod_from_text, text_of
from tests.operations.comparing import changes

TANK = ObjectId(Kind.VEHICLE, "TANK")
USED_AS = {Kind.WEAPON: "Primary", Kind.VOXEL_ANIM: "DebrisTypes", Kind.ANIM: "Explosion"}


def faults(mod, *severities):
    return {(problem.code, problem.section) for problem in find_problems(mod) if problem.severity in severities}


@pytest.mark.parametrize("profile", engine_profiles(), ids=lambda profile: profile.name)
def test_every_new_object_is_of_its_kind_and_brings_no_fault(profile):
    result = mod = open_mod(YR_SAMPLE_MOD if "Countries" in profile.listed_kinds else SAMPLE_MOD, profile.name)
    users = iter(mod.objects(Kind.VEHICLE))
    for number, template in enumerate(profile.templates):
        kind, name = template.kind, f"Fresh{number}"
        if template.entry or (kind is Kind.THEATER and not list_of(mod, kind)) or not mod.layers_of(kind.home):
            continue
        outcome = new_object(result, template, name)
        result = outcome.mod
        assert outcome.id == (kind, name)
        assert not list_of(mod, kind) or [obj.name for obj in result.objects(kind) if obj.record.listed][-1] == name
    assert changes(mod, result) == {}
    for number, template in enumerate(profile.templates):
        if template.kind in USED_AS:
            user = next(users).id if template.kind is Kind.WEAPON else ObjectId(Kind.VEHICLE, "RAIDER")
            result = set_value(result, user, USED_AS[template.kind], f"Fresh{number}")
    assert faults(result, Severity.CRASH, Severity.ERROR) <= faults(mod, Severity.CRASH, Severity.ERROR)
    assert {fault for fault in faults(result, *Severity) if fault[0] in ("unknown-key", "extension-key")} <= faults(
        mod, *Severity
    )


def test_a_new_weapon_has_eleven_verses_in_red_alert_2():
    result = new_object(mod_from_text(engine="ra2"), Kind.WEAPON, "Gun").mod
    assert f"Verses={','.join(['100%'] * 11)}" in text_of(result).splitlines()


def test_an_armour_of_ares_is_a_line_of_its_list():
    outcome = new_object(open_mod(YR_SAMPLE_MOD), Kind.ARMOUR, "FOIL")
    assert outcome.mod.object(Kind.WARHEAD, "Piercing")["Versus.FOIL"] == pytest.approx(0.25)
    assert outcome.id.name == "ArmorTypes"
    with pytest.raises(Refusal, match="already has steel"):
        new_object(outcome.mod, Kind.ARMOUR, "Steel")


def test_every_kind_can_be_made_or_is_fixed():
    for profile in engine_profiles():
        exempt = {*FIXED_KINDS, *([] if profile.lists_read(Kind.THEATER) else [Kind.THEATER])}
        assert {template.kind for template in profile.templates} >= set(profile.lists) - exempt
    with pytest.raises(Refusal, match="has no shields"):
        new_object(mod_from_text(), Kind.SHIELD, "Bubble")
    with pytest.raises(Refusal, match="fixed names"):
        new_object(mod_from_text(), Kind.LAND, "Mud")


def test_a_new_type_goes_last_under_an_unused_key():
    result = new_object(mod_from_text("[BuildingTypes]\n1=A\n9=B\n2=C\n"), Kind.BUILDING, "D").mod
    assert text_of(result).startswith("[BuildingTypes]\n1=A\n9=B\n2=C\n10=D\n\n[D]\n")


@pytest.mark.parametrize(("engine", "listed"), [("retail", False), (None, False), ("opents", True)])
def test_a_weapons_list_is_started_only_for_an_engine_that_reads_one(engine, listed):
    outcome = new_object(mod_from_text("[General]\nName=x\n", engine=engine), Kind.WEAPON, "Gun")
    assert ("[Weapons]" in text_of(outcome.mod), outcome.id) == (listed, (Kind.WEAPON, "Gun"))


def test_a_name_that_is_already_used_can_be_given_its_section():
    mod = mod_from_text("[VehicleTypes]\n0=TANK\n[TANK]\nPrimary=Nope\n")
    assert new_object(mod, Kind.WEAPON, "Nope").mod.get(TANK).follow("Primary")["Warhead"] == "NopeWH"


def test_a_new_object_goes_to_the_chosen_layer():
    mod = mod_from_text("[VehicleTypes]\n0=TANK\n", firestorm="[VehicleTypes]\n0=LATE\n")
    result = new_object(mod, Kind.VEHICLE, "NEW", "firestrm.ini").mod
    assert ([obj.name for obj in result.objects(Kind.VEHICLE)], text_of(result)) == (
        ["TANK", "LATE", "NEW"],
        text_of(mod),
    )


def test_deleting_leaves_the_comments_of_other_sections():
    mod = mod_from_text("[B]\nX=1\n;X=0\n\n; about A\n[A]\nY=1\n")
    assert text_of(delete(mod, ObjectId(Kind.OTHER, "A")).mod) == "[B]\nX=1\n;X=0\n\n"


def test_debris_leaves_its_lists_with_its_maximum_and_later_types_are_said_to_move():
    mod = open_mod(SAMPLE_MOD)
    outcome = delete(mod, ObjectId(Kind.VOXEL_ANIM, "PLATE"))
    tank = outcome.mod.get(TANK)
    assert (tank["DebrisTypes"], tank["DebrisMaximums"]) == (("WHEEL",), (3,))
    assert outcome.mod.object(Kind.VOXEL_ANIM, "PLATE") is None
    assert "renumbered: 3 voxel debris from DRUM on" in outcome.warnings[0]


def test_a_replacement_takes_its_place_and_avoids_the_crash():
    mod, blast = open_mod(SAMPLE_MOD), ObjectId(Kind.WARHEAD, "Blast")
    assert any("Howitzer and Hailstorm will have no Warhead" in crash for crash in delete(mod, blast).crashes)
    outcome = delete(mod, blast, "piercing")
    assert (outcome.crashes, outcome.mod.object(Kind.WEAPON, "Howitzer")["Warhead"]) == ((), "Piercing")


def test_an_earlier_layers_value_does_not_show_through():
    mod = mod_from_text(
        "[VehicleTypes]\n0=TANK\n[TANK]\nPrimary=Old\n", firestorm="[TANK]\nPrimary=Gun\n[Gun]\nROF=1\n"
    )
    assert delete(mod, ObjectId(Kind.WEAPON, "Gun")).mod.get(TANK)["Primary"] is None


def test_a_section_that_others_need_stays():
    mod = mod_from_text("[VehicleTypes]\n0=TANK\n1=JEEP\n[TANK]\nCost=5\n[JEEP]\n$Inherits=TANK\n", engine="vinifera")
    assert [(obj.name, obj["Cost"]) for obj in delete(mod, TANK).mod.objects(Kind.VEHICLE)] == [("JEEP", 5)]


def test_deleting_the_holder_of_a_bomblet_is_a_crash():
    rules = "[VehicleTypes]\n0=TANK\n1=B\n[TANK]\nPrimary=Small\n[B]\nPrimary=Gun\n[Gun]\nProjectile=P\n"
    mod = mod_from_text(rules + "[P]\nSplits=yes\nAirburstWeapon=Small\n[Small]\nROF=1\n", engine="retail")
    assert "read Small in time" in delete(mod, TANK).crashes[0]


def test_art_goes_only_on_request():
    mod = open_mod(SAMPLE_MOD)
    assert delete(mod, TANK).mod.art.section("TANK")
    assert not delete(mod, TANK, art=True).mod.art.section("TANK")


def test_no_deletion_from_the_sample_brings_a_crash_unannounced():
    mod = open_mod(SAMPLE_MOD)
    for obj in [obj for kind in Kind if kind not in FIXED_KINDS for obj in (*mod.objects(kind), *mod.strays(kind))]:
        outcome = delete(mod, obj.id)
        assert outcome.mod.type((obj.kind,), obj.name) is None, obj
        assert outcome.crashes or not faults(outcome.mod, Severity.CRASH), obj


def test_the_way_around_renumbering_is_named():
    mod = mod_from_text("[VehicleTypes]\n0=TANK\n", firestorm="[VehicleTypes]\n0=LATE\n")
    assert new_object(mod, Kind.VEHICLE, "NEW").warnings[0].endswith('choose firestrm.ini under "Write to".')
    assert new_object(mod, Kind.VEHICLE, "NEW", "firestrm.ini").warnings == ()


DEBRIS = "[VoxelAnims]\n0=A\n1=B\n2=C\n[VehicleTypes]\n0=TANK\n1=JEEP\n[TANK]\nDebrisTypes=A,B\nDebrisMaximums=1,9\n"


@pytest.mark.parametrize(
    ("heir", "later", "counts"),
    [
        ("", "[TANK]\nDebrisMaximums=2,8\n", [{"B": 8}, {}]),
        ("", "[TANK]\nDebrisTypes=B,C\n", [{"B": 1, "C": 9}, {}]),
        ("", "[TANK]\nDebrisTypes=C,A\n", [{"C": 1}, {}]),
        ("[JEEP]\n$Inherits=TANK\nDebrisMaximums=3,4\n", "", [{"B": 9}, {"B": 4}]),
        ("[JEEP]\n$Inherits=TANK\nDebrisTypes=C,B\n", "", [{"B": 9}, {"C": 1, "B": 9}]),
    ],
)
def test_other_debris_keeps_its_counts_in_every_layer_and_heir(heir, later, counts):
    result = delete(mod_from_text(DEBRIS + heir, engine="vinifera", firestorm=later), ObjectId(Kind.VOXEL_ANIM, "A"))
    units = result.mod.objects(Kind.VEHICLE)
    assert [dict(zip(unit["DebrisTypes"], unit["DebrisMaximums"], strict=True)) for unit in units] == counts
    assert "[TANK]\nDebrisTypes=B\nDebrisMaximums=9\n" in text_of(result.mod)


def test_a_list_that_is_read_by_place_is_warned_of():
    mod = mod_from_text("[Animations]\n0=A\n[AudioVisual]\nOnFire=A,B,C\n")
    outcome = delete(mod, ObjectId(Kind.ANIM, "A"))
    assert "OnFire by place" in outcome.warnings[0]
    assert "fewer than three flames" in outcome.crashes[0]


@pytest.mark.parametrize("kind", [Kind.VEHICLE, Kind.INFANTRY, Kind.BUILDING])
def test_a_new_unit_starts_no_art_file(tmp_path, kind):
    (tmp_path / "rules.ini").write_text("[VehicleTypes]\n0=TANK\n")
    mod = open_mod(tmp_path)
    outcome = new_object(mod, kind, "NEW")
    assert [splice.file for splice in Edit.between(mod, outcome.mod).splices] == ["rules.ini"]
    assert "has no art.ini" in outcome.warnings[0]


def test_new_asks_for_art_only_if_no_file_has_the_name():
    mod = delete(open_mod(SAMPLE_MOD), ObjectId(Kind.VEHICLE, "RAIDER"), art=True).mod
    assert "Set Image" in new_object(mod, Kind.VEHICLE, "BUGGY").summary[-1]
    assert "Set Image" not in new_object(mod, Kind.VEHICLE, "RAIDER").summary[-1]
