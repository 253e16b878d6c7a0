import json

import pytest

from editor.errors import Refusal
from editor.folders import SAMPLE_MOD
from editor.previews.registry import drivers_of, preview_class, subjects_of
from editor.previews.simulate import simulate
from editor.schema.kinds import Kind
from editor.simulation.scene_files import scene_names
from editor.storage.opening import open_mod
from tests.mods import mod_from_text, traces


@pytest.fixture(scope="module")
def mod():
    return open_mod(SAMPLE_MOD)


def offered(obj):
    return [(subject.kind, subject.id.name) for subject in subjects_of(obj)]


def test_only_what_flies_fires_or_plays_has_a_preview_of_its_own(mod):
    assert preview_class(mod.object(Kind.VOXEL_ANIM, "WHEEL")) and preview_class(mod.object(Kind.ANIM, "CHUNK"))
    assert preview_class(mod.object(Kind.ANIM, "DUST")).name == "animation"
    assert not preview_class(mod.settings("General"))


def test_parts_are_previewed_through_the_weapons_that_use_them(mod):
    assert offered(mod.object(Kind.PROJECTILE, "Skipper"))[0] == ("projectile", "Grenade")
    assert set(offered(mod.object(Kind.PARTICLE, "RailSpark"))) == {("railgun", "Railgun"), ("railgun", "TowerRail")}


def test_a_unit_offers_its_weapons_its_artwork_and_its_death(mod):
    kinds = [kind for kind, _ in offered(mod.object(Kind.VEHICLE, "TANK"))]
    assert list(dict.fromkeys(kinds)) == ["projectile", "artwork", "death"]


def test_every_section_of_a_railgun_drives_it(mod):
    kinds = [driver.kind for driver in drivers_of(mod.object(Kind.WEAPON, "Railgun"))]
    assert kinds[:6] == [Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD, Kind.PARTICLE_SYSTEM, Kind.PARTICLE, Kind.SETTINGS]


def test_a_weapon_that_splits_into_itself_has_each_driver_once():
    mod = mod_from_text("[Weapons]\n0=Gun\n[Gun]\nProjectile=Shot\n[Shot]\nSplits=yes\nAirburstWeapon=Gun\n")
    assert [driver.name for driver in drivers_of(mod.object(Kind.WEAPON, "Gun"))][:3] == ["Gun", "Shot", "CombatDamage"]


def test_each_debris_scene_shows_its_feature(mod):
    wheel = mod.object(Kind.VOXEL_ANIM, "WHEEL")
    assert len({simulate(wheel, name)[0]["mean_distance"] for name in scene_names("debris")}) == 6


def test_simulate_says_which_weapon_stands_for_a_projectile(mod):
    fields, words = simulate(mod.object(Kind.PROJECTILE, "Skipper"))
    assert fields == simulate(mod.object(Kind.WEAPON, "Grenade"), "MISS")[0] | {"through": "Grenade"}
    assert words.startswith("Skipper is shown through Grenade.")


def test_a_weapon_with_no_projectile_is_explained():
    fields, words = simulate(mod_from_text("[Weapons]\n0=Gun\n[Gun]\nROF=10\n").object(Kind.WEAPON, "Gun"))
    assert "no Projectile" in words and "frames_per_shot" in fields


def test_simulate_refuses_what_does_not_fly(mod):
    with pytest.raises(Refusal, match=r"General .* nothing to simulate"):
        simulate(mod.settings("General"))


@pytest.mark.parametrize(("name", "field"), [("debris", "events"), ("projectiles", "frames"), ("railgun", "victims")])
def test_a_line_of_a_trace_replays_as_a_scene_file(name, field, tmp_path):
    case = traces(name)[0]
    (tmp_path / "case.json").write_text(json.dumps(case), encoding="utf-16")
    obj = mod_from_text(case["rules"], case["art"]).type((Kind.ANIM, Kind.WEAPON), case["section"])
    assert json.loads(json.dumps(simulate(obj, tmp_path / "case.json")[0]))[field] == case["expect"][field]
