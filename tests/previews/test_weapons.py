"""Weapons of the sample mod, edited and fired in the built-in scenes."""

import json
from dataclasses import replace

import pytest

from editor.errors import Refusal
from editor.folders import SAMPLE_MOD
from editor.mod.editing import set_value
from editor.parameters.shot import shooting_of, suited_scene
from editor.previews.railgun_outcome import RailOutcome, rail_shooting_of
from editor.previews.shot_outcome import shots
from editor.schema.kinds import Kind
from editor.simulation.integers import ground_distance
from editor.simulation.scene import Scene, Unit
from editor.simulation.scene_files import built_in_scene
from editor.simulation.terrain import Terrain
from editor.simulation.victims import blast_damage
from editor.storage.opening import open_mod
from tests.mods import mod_from_text
from tests.previews.reports import weapon_report

KINDS = Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD, Kind.PARTICLE_SYSTEM, Kind.PARTICLE, Kind.SETTINGS
X, Y = 16512, 16512


@pytest.fixture(scope="module")
def weapon():
    """`weapon("Grenade", "Skipper.Elasticity=1")` is that weapon after the edit."""
    opened = open_mod(SAMPLE_MOD)

    def edited(name, *edits):
        mod = opened
        for edit in edits:
            place, text = edit.split("=")
            section, key = place.split(".")
            mod = set_value(mod, mod.type(KINDS, section).id, key, text)
        return mod.object(Kind.WEAPON, name)

    return edited


def shot(obj, scene="flat"):
    return next(shots(shooting_of(obj), built_in_scene("projectile", scene)))


def standing(kind, east, south=0, up=0, armor="none"):
    return Unit(kind, (X + east, Y + south, up), armor)


def test_a_bouncy_miss_bounces_twice_and_goes_further_when_livelier(weapon):
    dull, lively = shot(weapon("Grenade"), "miss"), shot(weapon("Grenade", "Skipper.Elasticity=0.9"), "miss")
    assert "bounces twice and explodes on its third contact" in dull.sentence(20)
    assert lively.reach > dull.reach


def test_on_a_tie_with_the_trail_rof_sets_the_pace(weapon):
    railgun = weapon("Railgun", "Railgun.ROF=40", "RailSpark.MaxEC=30")
    assert "(40 frames): ROF sets the pace" in weapon_report(railgun, Scene())[1]


@pytest.mark.parametrize(("edit", "frames"), [("RailSpark.MaxEC=50", 100), ("RailSpark.DeleteOnStateLimit=yes", None)])
def test_a_trail_of_other_particles_lasts_nearly_twice_their_life(weapon, edit, frames):
    railgun = weapon("Railgun", "Railgun.ROF=10", "RailSpark.BehavesLike=Smoke", edit)
    assert weapon_report(railgun, Scene())[0]["frames_per_shot"] == frames


def test_the_preview_knows_the_crashes_that_the_checks_know(weapon):
    flamer = weapon("Cannon", "Cannon.UseFireParticles=yes")
    assert "no AttachedParticleSystem" in shooting_of(flamer).crash
    round_trip = weapon("Hailstorm", "Hailstone.Projectile=Shell", "Shell.Splits=yes", "Shell.AirburstWeapon=Hailstorm")
    assert "until the game hangs" in shooting_of(round_trip).crash


def test_a_weapon_that_is_never_read_is_not_told_to_get_a_projectile():
    rules = "[Weapons]\n0=Gun\n[Gun]\nProjectile=Shell\n[Shell]\nAirburstWeapon=Late\n[Late]\nProjectile=Shell\n"
    assert "named too late" in weapon_report(mod_from_text(rules).object(Kind.WEAPON, "Late"), Scene())[1]


def test_the_chosen_carrier_sets_the_pace(weapon):
    cannon = weapon("Cannon")
    assert shooting_of(cannon, cannon.mod.object(Kind.BUILDING, "RAILTOWER")).pace.name == "RAILTOWER"


def test_gravity_from_a_map_changes_the_fall_but_not_the_speed():
    rules = "[AudioVisual]\nGravity=6\n[Weapons]\n0=Gun\n[Gun]\nRange=6.75\nProjectile=Shell\n[Shell]\nArcing=yes\n"
    gun = mod_from_text(rules, map="[AudioVisual]\nGravity=2\n").object(Kind.WEAPON, "Gun")
    projectile = shooting_of(gun).projectile
    assert (projectile.speed, projectile.gravity) == (111, 2)


def test_scatter_misses_in_a_ring(weapon):
    fired = shots(shooting_of(weapon("Howitzer")), built_in_scene("projectile", "far"))
    radii = [next(fired).volley.shot.scatter[0] for _ in range(60)]
    limit = weapon("Howitzer").mod.settings("CombatDamage")["BallisticScatter"]
    assert limit // 2 <= min(radii) < max(radii) <= limit


def test_cluster_blasts_lie_one_to_two_cells_from_the_first(weapon):
    first, *others = shot(weapon("Cannon", "Shell.Cluster=6")).volley.blasts
    assert len(others) == 5
    assert all(254 <= ground_distance(first.position, blast.position) <= 513 for blast in others)
    assert "no blast" in shot(weapon("Cannon", "Shell.Cluster=0")).sentence(20)


def test_bomblets_carry_ten_times_their_damage_and_can_all_keep_the_target(weapon):
    outcome = shot(weapon("Hailstorm", "Carrier.RetargetAccuracy=100%"), "far")
    bomblets = [blast for blast in outcome.volley.blasts if blast.of_bomblet]
    assert [blast.damage for blast in bomblets] == [40] * 5
    assert {blast.position for blast in bomblets} == {outcome.scene.target.position}


def test_a_blast_thins_with_distance_and_ends_at_a_cell_and_a_half(weapon):
    warhead = replace(shooting_of(weapon("Cannon")).warhead, verses=None, spread=10)
    damages = [
        blast_damage(120, warhead, (X, Y, 0), standing("vehicle", east), Terrain()) for east in (59, 60, 383, 384)
    ]
    assert damages == [120, 60, 10, None]


@pytest.mark.parametrize(
    ("name", "edits", "words"),
    [
        ("Cannon", ["Cannon.Warhead=none"], "no Warhead, so the game crashes"),
        ("Cannon", ["Cannon.Projectile=none"], "no Projectile, so the game crashes"),
        ("Hailstorm", ["Carrier.AirburstWeapon=none"], "no AirburstWeapon, so the game crashes"),
        ("Hailstorm", ["Hailstone.Projectile=Carrier"], "splits into itself"),
        ("Cannon", ["AudioVisual.Gravity=0"], "may never end"),
        ("Seeker", ["Seeker.Speed=50", "Missile.Acceleration=0", "Missile.VeryHigh=yes"], "may never end"),
        ("Seeker", ["Seeker.Range=2"], "beyond its Range"),
        ("Cannon", ["Cannon.MinimumRange=5"], "inside MinimumRange"),
        ("Cannon", ["Cannon.Range=1"], "Nothing is fired"),
        ("Railgun", ["RailTrail.HoldsWhat=<none>"], "game crashes"),
        ("Railgun", ["RailSpark.MaxEC=0"], "jams"),
        ("Railgun", ["RailTrail.BehavesLike=Gas"], "jams"),
        ("Railgun", ["RailSpark.BehavesLike=Smoke"], "twice MaxEC"),
    ],
)
def test_trouble_is_explained(weapon, name, edits, words):
    assert words in weapon_report(weapon(name, *edits), Scene())[1]


@pytest.mark.parametrize(
    ("name", "scene"),
    [("Cannon", "flat"), ("Grenade", "miss"), ("Howitzer", "far"), ("SkyLance", "aircraft"), ("Rifle", "near")],
)
def test_a_weapon_opens_in_a_scene_in_which_it_fires(weapon, name, scene):
    assert suited_scene(weapon(name)) == scene
    assert shot(weapon(name), scene).notice == ""


def test_a_bomb_keeps_the_speed_of_its_aircraft(weapon):
    bomb = weapon("Hailstone", "Bomblet.ROT=0")
    speed = bomb.mod.object(Kind.AIRCRAFT, "KESTREL")["Speed"]
    assert shot(bomb, suited_scene(bomb)).flight.launch_velocity == pytest.approx((speed, 0, 0))


def test_each_unit_gets_the_reason_for_its_fate(weapon):
    bystanders = {
        "in_corridor": standing("infantry", 1024, 20),
        "outside_corridor": standing("infantry", 512, 120),
        "cell_not_entered": standing("infantry", 1024, 130),
        "muzzle_cell": standing("infantry", 60),
        "flying": standing("aircraft", 768, up=60),
        "tree": standing("tree", 768),
        "structure": standing("structure", 256, 120),
    }
    scene = Scene(target=standing("vehicle", 1280), bystanders=tuple(bystanders.values()), places_muzzle=True)
    fates = RailOutcome(rail_shooting_of(weapon("Railgun")), scene).beam.fates
    assert [fate.verdict for fate in fates] == ["target", *bystanders]
    assert [fate.damage for fate in fates] == [150, 150, 0, 0, 0, 0, 0, 150]


def test_a_cut_beam_spares_everybody_but_its_projectile_still_lands(weapon):
    railgun = weapon("Railgun", "Railgun.Damage=30", "CombatDamage.CollapseChance=40")
    terrain = Terrain.from_patches([{"x": [66, 66], "y": [0, 127], "level": 4, "cliff": True}])
    fields, words = weapon_report(railgun, Scene(terrain, bystanders=(standing("infantry", 256),)))
    assert not any(unit["hit"] for unit in fields["beam"]["units"])
    assert "40% chance of collapsing" in words
    assert "a separate 30" in words


@pytest.mark.parametrize(("rof", "frames", "words"), [(20, 80, "the trail sets"), (81, 81, "ROF sets")])
def test_the_longer_wait_sets_a_railguns_pace(weapon, rof, frames, words):
    fields, text = weapon_report(weapon("Railgun", "RailSpark.MaxEC=70", f"Railgun.ROF={rof}"), Scene())
    assert fields["frames_per_shot"] == frames
    assert words in text


@pytest.mark.parametrize("edit", ["Cannon.UseFireParticles=yes", "Piercing.EMEffect=yes"])
def test_other_kinds_of_harm_get_no_figure(weapon, edit):
    assert weapon_report(weapon("Cannon", edit), Scene())[0]["damage"] is None


def test_stock_railguns(corpus):
    mod = open_mod(corpus / "stock-ts")
    for name, damage in ("MechRailgun", [400, 350, 320, 200, 50]), ("LtRail", [150, 194, 225, 165, 7]):
        fields, _ = weapon_report(mod.object(Kind.WEAPON, name), Scene())
        assert (json.loads(json.dumps(fields))["damage"], fields["frames_per_shot"]) == (damage, 80)


@pytest.mark.parametrize(
    ("launch", "field"),
    [
        ({}, '"position"'),
        ({"position": [X, Y, 0]}, "launch.target"),
        ({"position": [-1, Y, 0], "target": [X, Y, 0]}, "launch.position"),
        ({"position": [X, Y, 0], "target": [X, Y, 0], "velocity": [float("nan"), 0, 0]}, "launch.velocity"),
        ({"muzzle": [X, Y, 0], "target": {"object": "nobody"}}, "launch.target.object"),
        ({"muzzle": [X, Y, 0], "target": {"cell": [1, 1]}, "objects": [{"id": "a"}]}, r"objects\[0\].kind"),
        ({"muzzle": [X, Y, 0], "end": [X, Y, 0], "uniform": 2}, "launch.uniform"),
        ({"draw": "1"}, "launch.draw"),
    ],
)
def test_a_bad_launch_is_refused_by_name(weapon, launch, field):
    with pytest.raises(Refusal, match=field):
        weapon_report(weapon("Railgun"), Scene(launch=launch))
