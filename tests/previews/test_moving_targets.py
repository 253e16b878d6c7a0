"""Shots at a target that has a course, from the scene file to the report."""

import json

import pytest

from editor.errors import Refusal
from editor.previews.projectile import ProjectilePreview
from editor.previews.projectile_target import top_speed
from editor.previews.simulate import simulate
from editor.schema.kinds import Kind
from editor.simulation.scene_files import parse_scene, scene_from_json, scene_text
from tests.mods import mod_from_text

DRIVE, HOVER, TUNNEL, WALK, FLY = (f"{{4A58274{digit}-9839-11d1-B709-00A024DDAFD1}}" for digit in "12346")
RULES = f"""
[VehicleTypes]\n0=TANK\n1=SKIFF\n2=MOLE\n[InfantryTypes]\n0=MAN\n1=JET\n[AircraftTypes]\n0=PLANE
[Normal]\nGroundspeed=1\n[AudioVisual]\nGravity=6\n[JumpjetControls]\nSpeed=14\n[Clear]\nTrack=50%
[TANK]\nPrimary=Gun\nSecondary=Rocket\nSpeed=10\nSpeedType=Track\nArmor=heavy\nLocomotor={DRIVE}
[SKIFF]\nSpeed=10\nArmor=light\nLocomotor={HOVER}
[MOLE]\nSpeed=10\nLocomotor={TUNNEL}
[MAN]\nSpeed=10\nArmor=none\nLocomotor={WALK}
[JET]\nSpeed=10\nLocomotor={{92612C46-F71F-11d1-AC9F-006008055BB5}}
[PLANE]\nSpeed=20\nLocomotor={FLY}
[Gun]\nDamage=100\nRange=6\nProjectile=Shell\nWarhead=WH\n[Shell]\nArcing=yes
[Rocket]\nDamage=100\nRange=8\nSpeed=30\nProjectile=Missile\nWarhead=WH\n[Missile]\nROT=8\nArm=200
[WH]\nSpread=1\nVerses=25%,100%,50%,100%,100%
"""


def scene(**target):
    return scene_from_json({"target": {"position": [17536, 16512], **target}})


def preview(weapon, rules=RULES, engine=None, **target):
    mod = mod_from_text(rules, "", engine)
    return ProjectilePreview(mod.object(Kind.WEAPON, weapon), scene(**target), mod.profile.game_speeds.usual_rate)


@pytest.mark.parametrize(
    ("name", "prone", "leptons"),
    [
        ("TANK", False, 25 * 256 / 168 / 2),
        ("SKIFF", False, 25),
        ("MAN", False, 25),
        ("MAN", True, 17),
        ("JET", False, 14),
        ("PLANE", False, 51),
        ("MOLE", False, None),
    ],
)
def test_top_speed(name, prone, leptons):
    unit = mod_from_text(RULES).type((Kind.VEHICLE, Kind.INFANTRY, Kind.AIRCRAFT), name)
    assert top_speed(unit, prone) == pytest.approx(leptons)


def test_a_shell_is_led_only_at_a_vehicle():
    led, straight = (preview("Gun", unit=name, course=0).report()[0]["flight"] for name in ("SKIFF", "MAN"))
    assert led["end"][1] < 16512 - 200
    assert straight["end"][1] == pytest.approx(16512, abs=12)


def test_the_blast_hurts_the_target_where_it_has_got_to_and_by_its_units_armour():
    fields, _ = preview("Rocket", unit="skiff", course=90).report()
    flight = fields["flight"]
    assert flight["events"][-1]["position"] == [17536 + 25 * (flight["frames"] - 1), 16512, 0]
    assert flight["victims"] == [{"unit": 0, "damage": 50}]


def test_a_missile_that_is_too_slow_never_hits():
    slow = preview("Rocket", RULES.replace("Speed=30", "Speed=8"), unit="SKIFF", course=90)
    assert slow.measure(lambda: None)["Hits (%)"] == 0
    assert preview("Rocket", unit="SKIFF", course=90).measure(lambda: None)["Hits (%)"] == 100


@pytest.mark.parametrize("engine", [None, "yr"])
@pytest.mark.parametrize("weapon", ["Gun", "Rocket"])
def test_the_command_line_says_what_the_window_says(weapon, engine, tmp_path):
    shown, path = preview(weapon, engine=engine, unit="SKIFF", course=180), tmp_path / "scene.json"
    path.write_text(scene_text(shown.scene))
    fields, _ = simulate(shown.obj, path)
    assert fields["outcome"] == shown.odds(lambda: None).sentence
    assert fields["target"] == {"unit": "SKIFF", "course": 180, "speed": 25}
    assert f"{fields['hit_share']:.0%} of shots hit" in fields["outcome"]
    assert ("approximate" in fields["outcome"]) == (engine == "yr")


def test_a_target_stops_at_the_edge_of_the_map():
    course = preview("Rocket", course=90, speed=1000).picture().course
    assert course[0, -1] == course[0].max() == 128 * 256 - 1


def test_a_course_survives_saving_and_version_1_has_none():
    moving = scene(unit="TANK", course=22.5, speed=7)
    assert parse_scene(scene_text(moving).encode()) == moving
    old = json.loads(scene_text(moving)) | {"version": 1}
    assert scene_from_json(old).target == scene().target


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ({"course": "north"}, '"course" must be a number'),
        ({"course": 0, "speed": float("nan")}, '"speed" must be a number'),
        ({"course": 0, "kind": "structure"}, '"kind" must be one of'),
        ({"unit": 3}, '"unit" must be the ID'),
        ({"unit": "NOBODY"}, "NOBODY, is not a vehicle"),
        ({"unit": "MOLE", "course": 0}, "MOLE's Locomotor is not known"),
    ],
)
def test_an_unusable_target_is_refused(target, cause):
    with pytest.raises(Refusal, match=cause):
        preview("Gun", **target).picture()
