import pytest

from editor.schema.kinds import Kind
from tests.mods import mod_from_text

ARMOURS = """[ArmorTypes]
5=paper
6=card
7=glass
[paper]
Modifier=10%
ForceFire=no
[card]
BaseArmor=paper
[glass]
BaseArmor=heavy
[Warheads]
0=W
[W]
"""


def warhead(lines, **more):
    return mod_from_text(ARMOURS + lines + "\n", engine="vinifera", **more).object(Kind.WARHEAD, "W")


@pytest.mark.parametrize(
    ("lines", "shares"),
    [
        ("Spread=1", [1, 1, 1, 1, 1, 0.1, 0.1, 1]),
        ("Verses=1,1,1,.5,1", [1, 1, 1, 0.5, 1, 0.1, 0.1, 0.5]),
        ("Verses=1,1,1,.5,1,.3", [1, 1, 1, 0.5, 1, 0.3, 0.3, 0.5]),
        ("Verses=1,1,1\nModifier.heavy=20%\nModifier.card=2", [1, 1, 1, 0.2, 1, 0.1, 2, 0.2]),
    ],
)
def test_each_armour_has_a_share_and_verses_agrees(lines, shares):
    obj = warhead(lines)
    assert [obj[f"Modifier.{name}"] for name in obj.key("Verses").choices.words] == pytest.approx(shares)
    assert obj["Verses"] == pytest.approx(shares)


def test_an_armours_own_key_beats_verses_of_its_layer_but_not_of_a_later_one():
    lines = "Verses=1,1,1,1,.75\nModifier.wood=.25"
    assert warhead(lines)["Modifier.wood"] == 0.25
    later = warhead(lines, map="[W]\nVerses=1,.5\n")
    assert (later["Modifier.wood"], later["Modifier.concrete"]) == (0.5, 0.75)


def test_targeting_follows_the_same_order():
    obj = warhead("ForceFire=yes,yes,yes,no\nForceFire.none=no")
    assert [obj[f"ForceFire.{name}"] for name in ("none", "wood", "card", "glass")] == [False, True, False, False]


def test_armours_that_name_each_other_still_give_a_share():
    assert warhead("Spread=1\n[heavy]\nBaseArmor=glass")["Modifier.glass"] == 1


def test_defaults_that_follow_from_other_keys():
    assert (warhead("Modifier.heavy=0")["Organic"], warhead("Spread=1")["Organic"]) == (True, False)
    mod = mod_from_text("[VehicleTypes]\n0=V\n[V]\nWalkRate=2\nIdleRate=3\n", "[V]\nWalkRate=5\n", "vinifera")
    vehicle = mod.object(Kind.VEHICLE, "V")
    assert (vehicle["WalkRate"], vehicle["IdleRate"]) == (5, 3)


def test_a_rocket_is_an_object_that_uses_its_warhead():
    mod = mod_from_text("[RocketTypes]\n0=V2\n[V2]\nWarhead=BIG\n[BIG]\nSpread=1\n", engine="vinifera")
    assert [user.kind for user, _ in mod.users(mod.object(Kind.WARHEAD, "BIG"))] == [Kind.ROCKET]


def test_a_prerequisite_group_uses_its_buildings():
    mod = mod_from_text("[BuildingTypes]\n0=LAB\n[LAB]\nCost=1\n[PrerequisiteGroups]\nLABS=LAB\n", engine="vinifera")
    assert [key.name for _, key in mod.users(mod.object(Kind.BUILDING, "LAB"))] == ["LABS"]
