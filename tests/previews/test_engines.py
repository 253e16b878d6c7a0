"""What a shot takes from its engine and its firer: the physics, the muzzle, and keys that are not simulated."""

import json

import pytest

from editor.errors import Refusal
from editor.parameters.shot import shooting_of
from editor.previews.registry import preview_class
from editor.previews.simulate import simulate
from editor.schema.kinds import Kind
from editor.simulation.scene_files import built_in_scene, scene_from_json, scene_text
from tests.mods import mod_from_text

X = Y = 16512
RULES = """[AudioVisual]\nGravity=6\n[VehicleTypes]\n0=TANK\n[InfantryTypes]\n0=MAN\n[BuildingTypes]\n0=TOWER
[TANK]\nPrimary=Gun\n[MAN]\nSecondary=Gun\n[TOWER]\nPrimary=Gun\nAmmo=-1
[Gun]\nDamage=50\nROF=40\nRange=5\nProjectile=Shell\nWarhead=HE\n{Gun}
[Shell]\nArcing=yes\n{Shell}\n[HE]\nVerses=100%,100%,100%,2%,100%\n{HE}\n"""


def armed(engine=None, art="", name="Gun", **lines):
    mod = mod_from_text(RULES.format(**dict.fromkeys(("Gun", "Shell", "HE"), "") | lines), art, engine)
    return mod.type((Kind.WEAPON, Kind.VEHICLE, Kind.INFANTRY, Kind.BUILDING), name)


def muzzle(name, art, scene=None, **lines):
    unit = armed(art=art, name=name, **lines)
    gun = unit.mod.object(Kind.WEAPON, "Gun")
    return preview_class(gun)(gun, scene or built_in_scene("projectile"), 20, unit.id).muzzle


@pytest.mark.parametrize(
    ("engine", "speed", "rate", "words"),
    [
        ("opents", 96, 20, "Physics: OpenTS."),
        ("retail", 95, 20, "Physics: Retail 2.03."),
        ("cncnet", 95, 60, "Physics: CnCNet."),
        ("vinifera", 95, 60, "Physics: Vinifera."),
        (None, 95, 20, "Physics: Retail 2.03, assumed until you pick the mod's engine."),
    ],
)
def test_each_engine_has_its_physics_and_says_so(engine, speed, rate, words):
    fields, text = simulate(armed(engine))
    assert shooting_of(armed(engine)).projectile.speed == speed
    assert (fields["frames_per_second"], text.splitlines()[-1]) == (rate, words)
    assert dict(zip(fields["armours"], fields["damage"], strict=True))["wood"] == 50


@pytest.mark.parametrize(
    ("name", "art", "expected"),
    [
        ("TANK", "", (X, Y, 100)),
        ("TANK", "[TANK]\nPrimaryFireFLH=60,20,150\nTurretOffset=-10\nPBarrelLength=200\n", (X + 50, Y - 20, 150)),
        ("MAN", "[MAN]\nSecondaryFireFLH=60,0,80\nSBarrelLength=5\nSBarrelThickness=3\n", (X + 65, Y, 83)),
        ("TOWER", "[TOWER]\nPrimaryFireFLH=10,0,200\n", (X - 118, Y - 128, 200)),
        ("TOWER", "[TOWER]\nPrimaryFireFLH=10,0,200\nPrimaryFirePixelOffset=0,12\n", (X, Y, 0)),
    ],
)
def test_a_shot_leaves_from_its_firer_s_muzzle(name, art, expected):
    assert muzzle(name, art) == expected


def test_a_beam_starts_at_the_end_of_the_barrel():
    art = "[TANK]\nPrimaryFireFLH=60,0,150\nPBarrelLength=200\n"
    assert muzzle("TANK", art, Gun="IsRailgun=yes") == (X + 260, Y, 150)


@pytest.mark.parametrize(
    ("fields", "expected"), [({}, (X, Y, 150)), ({"version": 1}, (X, Y, 100)), ({"muzzle": [X, Y, 70]}, (X, Y, 70))]
)
def test_a_scene_may_place_the_muzzle_and_one_of_version_1_always_does(fields, expected):
    saved = scene_from_json(json.loads(scene_text(scene_from_json(fields))))
    assert muzzle("TANK", "[TANK]\nPrimaryFireFLH=0,0,150\n", saved) == expected


def test_a_unit_is_simulated_as_it_fires_its_weapon():
    fields, text = simulate(armed(name="TOWER"))
    assert fields["frames_per_shot"] == fields["frames_per_shot_by_firer"]["TOWER"]
    assert "From TOWER" in text


@pytest.mark.parametrize(
    ("section", "line", "has_damage", "victims"),
    [("HE", "CellSpread=2", True, []), ("HE", "VehicleModifier=50%", False, []), ("Shell", "Torpedo=yes", True, None)],
)
def test_a_key_that_is_not_simulated_is_named_and_its_figure_left_out(section, line, has_damage, victims):
    fields, text = simulate(armed("vinifera", **{section: line}))
    assert f"does not simulate {line} in [{section}]" in text
    assert (bool(fields["damage"]), fields["flight"] and fields["flight"]["victims"]) == (has_damage, victims)
    assert "does not simulate" not in simulate(armed("retail", **{section: line}))[1]


@pytest.mark.parametrize("line", ["CellSpread=-1", "PercentAtMax=50%", "InfantryModifier=100%"])
def test_such_a_key_is_passed_over_while_it_has_no_effect(line):
    assert simulate(armed("vinifera", HE=line))[0]["flight"]["victims"]


@pytest.mark.parametrize(("engine", "least"), [("vinifera", 7), ("retail", 1)])
def test_a_warhead_may_have_its_own_least_damage(engine, least):
    assert min(simulate(armed(engine, HE="MinDamage=7"))[0]["damage"]) == least


def test_a_weapon_that_the_engine_never_loads_is_refused_with_the_reason():
    weapon = mod_from_text("[Weapons]\n1=Gun\n[Gun]\nProjectile=Shell\nWarhead=HE\n", "", "retail").object(
        Kind.WEAPON, "Gun"
    )
    with pytest.raises(Refusal, match="never loads"):
        simulate(weapon)
