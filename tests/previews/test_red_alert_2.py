"""Flights, blasts and debris under the physics of Red Alert 2 and its extensions."""

from dataclasses import replace

import pytest

from editor.errors import Refusal
from editor.parameters.debris import thrown_by
from editor.parameters.mounts import mount_of
from editor.parameters.shot import shooting_of
from editor.previews.registry import preview_class
from editor.previews.shot_outcome import shots
from editor.previews.simulate import simulate
from editor.schema.kinds import Kind
from editor.simulation.projectile.state import Ending
from editor.simulation.scene import Scene, Unit
from editor.simulation.scene_files import find_scene
from tests.mods import mod_from_text


def gun(shell="Arcing=yes", warhead="", engine="yr", weapon="", tank="Primary=Gun", art=""):
    rules = (
        f"[VehicleTypes]\n0=TANK\n[TANK]\n{tank}\n[AudioVisual]\nGravity=6\n[Warheads]\n0=WH\n[VoxelAnims]\n0=TIRE\n"
        f"[Gun]\nDamage=100\nROF=50\nRange=6\nSpeed=40\nProjectile=Shell\nWarhead=WH\n{weapon}\n[Shell]\n{shell}\n"
        f"[WH]\nVerses={','.join(['100%'] * 11)}\n{warhead}\n[TIRE]\nDuration=50\n"
    )
    return mod_from_text(rules, art, engine).object(Kind.WEAPON, "Gun")


def fired(weapon, scene="flat"):
    return next(shots(shooting_of(weapon), find_scene("projectile", scene) if isinstance(scene, str) else scene))


@pytest.mark.parametrize(
    ("shell", "scene", "ending"),
    [
        ("Arcing=yes\nBouncy=yes", "flat", Ending.TARGET_CELL),
        ("Arcing=yes", "wall", Ending.TARGET_CELL),
        ("Inviso=yes", "flat", Ending.TARGET_CELL),
        ("Arcing=yes\nSubjectToWalls=yes", "wall", Ending.WALL_CELL),
        ("ROT=8\nLevel=yes", "flat", Ending.ASHORE),
        ("Vertical=yes", "flat", Ending.ALTITUDE),
    ],
)
def test_how_a_flight_ends(shell, scene, ending):
    flight = fired(gun(shell), scene).flight
    assert (flight.ending, flight.bounces) == (ending, ())


def test_a_shell_takes_its_speed_from_the_distance_and_is_labelled_approximate():
    near, far = fired(gun()), fired(gun(), "far")
    assert near.flight.speeds[0] == pytest.approx(85, abs=0.1)
    assert far.flight.speeds[0] > 100
    assert (far.notice, far.damages) == ("", {0: 100})
    assert "approximate" in far.sentence(20)


def test_a_missile_holds_its_course_while_locked():
    heights = fired(gun("ROT=30\nCourseLockDuration=10"), "far").flight.positions[:, 2]
    assert len(set(heights[:10])) == 1 < len(set(heights))


def test_splash_is_drawn_by_cell_and_hits_a_structure_once_for_each():
    weapon = gun(warhead="CellSpread=1\nPercentAtMax=.5")
    picture = preview_class(weapon)(weapon, Scene(), 20).picture()
    assert sorted(figure for shape in picture.shapes for figure in shape.figures) == [50, 50, 50, 50, 100]
    assert "once for each of its cells" in picture.sentence
    x, y, z = Scene().target.position
    scene = replace(Scene(), target=Unit("structure", (x - 256, y - 256, z), "wood", (3, 3)))
    assert fired(weapon, scene).damages == {0: 300}


def test_stop_keys_take_out_the_flight_or_the_figure():
    with pytest.raises(Refusal, match=r"Trajectory=Straight in \[Shell\], so the flight is not shown"):
        fired(gun("Trajectory=Straight", engine="phobos"))
    shot = fired(gun(warhead="DamageEnemiesMultiplier=2", engine="phobos"))
    assert not shot.damages and "DamageEnemiesMultiplier=2" in shot.sentence(20)


def test_a_projectile_may_have_its_own_gravity():
    assert fired(gun("Arcing=yes\nGravity=1.5", engine="phobos")).flight.speeds[0] == pytest.approx(42, abs=0.1)


def test_a_numbered_weapon_has_its_own_muzzle():
    art = "[TANK]\nPrimaryFireFLH=1,1,1\nWeapon2FLH=100,20,30\nTurretOffset=5,6,7\n"
    weapon = gun(engine="phobos", tank="TurretCount=1\nWeaponCount=2\nWeapon2=Gun", art=art)
    mount = mount_of(weapon.mod.object(Kind.VEHICLE, "TANK"), weapon)
    assert (mount.forward, mount.left, mount.up) == (105, 26, 37)


@pytest.mark.parametrize(("engine", "most", "thrown"), [("yr", 1, []), ("yr", 2, ["TIRE"]), ("phobos", 1, ["TIRE"])])
def test_a_warhead_throws_debris(engine, most, thrown):
    warhead = gun(warhead=f"MaxDebris={most}\nDebrisTypes=TIRE\nDebrisMaximums=2", engine=engine).follow("Warhead")
    assert [piece.name for piece in thrown_by(warhead)] == thrown


@pytest.mark.parametrize("behaviour", ["Railgun", "Spark"])
def test_a_trail_whose_particle_has_no_known_life_is_drawn_but_sets_no_pace(behaviour):
    trail = "[ParticleSystems]\n0=Sys\n[Particles]\n0=Dot\n[Sys]\nBehavesLike=Railgun\nHoldsWhat=Dot\n[Dot]\n"
    weapon = gun(weapon=f"IsRailgun=yes\nAttachedParticleSystem=Sys\n{trail}BehavesLike={behaviour}")
    preview = preview_class(weapon)(weapon, find_scene("railgun", None), 20)
    assert "The beam hits" in preview.picture().sentence and "fires every" not in preview.report()[1]


@pytest.mark.parametrize("key", ["MaxEC", "XVelocity", "ZVelocityRange"])
def test_sparks_that_rest_on_an_unknown_default_ask_for_the_key(key):
    keys = {"MaxEC": 20, "XVelocity": 5, "YVelocity": 5, "ZVelocityRange": 5, "BehavesLike": "Spark"}
    rules = (
        "[ParticleSystems]\n0=Sys\n[Particles]\n0=Bit\n[Sys]\nBehavesLike=Spark\nHoldsWhat=Bit\nSparkSpawnFrames=2\n"
    )
    rules += "[Bit]\n" + "".join(f"{name}={value}\n" for name, value in keys.items() if name != key)
    with pytest.raises(Refusal, match=f"Give Bit its {key} to see it"):
        simulate(mod_from_text(rules, "", "yr").object(Kind.PARTICLE_SYSTEM, "Sys"))
