"""Red Alert 2, Yuri's Revenge, Ares and Phobos read their own keys, each in its own way."""

import pytest

from editor.errors import Refusal
from editor.games.profile import load_profile
from editor.mod.conditions import applies
from editor.mod.layers import PARENT_KEYS
from editor.schema.formatting import require_readable, spell_value
from editor.schema.homes import Home
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.mods import mod_from_text

DRIVE = "{4A582741-9839-11d1-B709-00A024DDAFD1}"


def tank(lines, engine, art=""):
    return mod_from_text(f"[VehicleTypes]\n0=T\n[T]\n{lines}\n", art, engine).object(Kind.VEHICLE, "T")


def keys_of(engine, kind, name=""):
    return load_profile(engine).catalogue.keys_of(kind, name)


def test_each_game_has_only_its_own_keys():
    moved = [
        ["BarrelDebris" in keys_of(engine, Kind.SETTINGS, section) for section in ("AudioVisual", "General")]
        for engine in ("ra2", "yr")
    ]
    assert moved == [[True, False], [False, True]]
    assert ["Bounty" in keys_of(engine, Kind.VEHICLE) for engine in ("yr", "ares", "phobos")] == [False, True, True]
    assert "Elite" not in keys_of("ra2", Kind.VEHICLE)


@pytest.mark.parametrize(
    ("name", "extension"),
    [
        ("Speed", ""),
        ("IsGattling", ""),
        ("Weapon3", ""),
        ("Bounty", "Ares"),
        ("GroupAs", "Ares"),
        ("ShieldType", "Phobos"),
    ],
)
def test_a_key_knows_the_first_extension_that_reads_it(name, extension):
    assert keys_of("phobos", Kind.VEHICLE).get(name).added_by == extension


def test_a_numbered_key_knows_its_family_and_its_default():
    unit = tank("TurretCount=1\nWeaponCount=2", "yr", art="[T]\nWeapon2FLH=1,2,3\n")
    family = [key for key in unit.all_keys() if key.family == "Weapon{1..WeaponCount}"]
    assert [(key.name, key.number) for key in family] == [("Weapon1", 1), ("Weapon2", 2)]
    assert unit["EliteWeapon2FLH"] == (1, 2, 3)
    assert [applies(unit, unit.key(name)) for name in ("Primary", "Weapon2", "Weapon3")] == [False, True, False]


def test_a_condition_can_name_a_key_with_a_dot():
    unit = tank("Prerequisite.Lists=1", "ares")
    assert [applies(unit, unit.key(f"Prerequisite.List{number}")) for number in (1, 2)] == [True, False]


@pytest.mark.parametrize("key", ["ElitePrimary", "Weapon7", "DeathWeapon"])
def test_a_unit_names_its_weapons_in_time(key):
    unit = tank(f"TurretCount=1\nWeaponCount=7\n{key}=Gun\n[Gun]\nDamage=9", "yr")
    gun = unit.mod.object(Kind.WEAPON, "Gun")
    assert (gun["Damage"], [(user.name, used.name) for user, used in unit.mod.users(gun)]) == (9, [("T", key)])


@pytest.mark.parametrize(("engine", "damage"), [("yr", 0), ("ares", 9)])
@pytest.mark.parametrize("naming", ["AirburstWeapon", "ShrapnelWeapon", "ROT=1\n[CombatDamage]\nDeathWeapon"])
def test_a_weapon_that_is_named_too_late_needs_the_list_of_ares(engine, damage, naming):
    rules = f"Primary=Gun\n[Gun]\nProjectile=P\n[P]\n{naming}=Late\n[Late]\nDamage=9\n[WeaponTypes]\n0=Late"
    assert tank(rules, engine).mod.object(Kind.WEAPON, "Late")["Damage"] == damage


def test_the_kinds_of_phobos_are_listed_and_followed():
    rules = "ShieldType=S\nAttachEffect.AttachTypes=E\n[ShieldTypes]\n0=S\n[AttachEffectTypes]\n0=E\n[S]\nStrength=7"
    unit = tank(rules, "phobos", art="[LaserTrailTypes]\n0=L\n[L]\nThickness=3\n[T]\nLaserTrail0.Type=L\n")
    assert (unit.follow("ShieldType")["Strength"], unit.follow("LaserTrail0.Type")["Thickness"]) == (7, 3)
    assert [user.name for user, _ in unit.mod.users(unit.mod.object(Kind.ATTACH_EFFECT, "E"))] == ["T"]


def test_a_group_of_prerequisites_is_a_word_and_uses_its_buildings():
    unit = tank("Prerequisite=NAVY\n[GenericPrerequisites]\nNAVY=YARD\n[BuildingTypes]\n0=YARD", "ares")
    assert unit["Prerequisite"] == ("NAVY",)
    assert [key.name for _, key in unit.mod.users(unit.mod.object(Kind.BUILDING, "YARD"))] == ["NAVY"]


@pytest.mark.parametrize(
    ("engine", "line", "stored"),
    [
        ("yr", "TechLevel=none", 0),
        ("ares", "TechLevel=none", 0),
        ("ares", "ReloadAmount=none", 1),
        ("phobos", "TechLevel=none", 255),
        ("ares", "Cost=$10", 16),
        ("phobos", "Cost=$10", 10),
        ("phobos", "Cost=10h", 16),
        ("ares", "Speed=5.5", 12),
        ("phobos", "Speed=5.5", 14),
        ("ares", "Locomotor=drive", DRIVE.replace("741", "747")),
        ("phobos", "Locomotor=drive", DRIVE),
        ("phobos", f"Locomotor={DRIVE}", DRIVE),
    ],
)
def test_values_are_read_as_each_engine_reads_them(engine, line, stored):
    assert tank(line, engine)[line.partition("=")[0]] == stored


def test_verses_are_doubles_and_ares_keeps_to_eleven():
    rules = "[ArmorTypes]\nPAPER=steel\n[Warheads]\n0=W\n[W]\nVerses=0.1,100%,12.9%\nVersus.PAPER=50.5%\n"
    warhead = mod_from_text(rules, engine="ares").object(Kind.WARHEAD, "W")
    assert warhead["Verses"] == (0.1, 1, 0.12, *[1] * 8)
    assert warhead["Versus.PAPER"] == 0.5


@pytest.mark.parametrize(("engine", "kept"), [("yr", 16), ("ares", 20)])
def test_a_list_of_names_is_cut_at_the_engines_limit(engine, kept):
    assert len(tank("Explosion=" + ",".join(f"BOOM{number:03}" for number in range(20)), engine)["Explosion"]) == kept


def test_a_list_of_plain_values_is_read_spelt_and_checked():
    rules = "[GlobalControls]\nAllowBypassBuildLimit=yes, no,true\n"
    settings = mod_from_text(rules, engine="ares").settings("GlobalControls")
    key = settings.key("AllowBypassBuildLimit")
    assert spell_value(key, settings[key]) == "yes,no,yes"
    with pytest.raises(Refusal, match="Each item of AllowBypassBuildLimit takes yes or no"):
        require_readable(key, "yes,maybe")


@pytest.mark.parametrize(
    ("path", "engine"),
    [
        ("stock-ra2", "ra2"),
        ("stock-yr", "yr"),
        ("yr-ares", "ares"),
        ("yr-bf/MIX/expandmd71/rulesmd.ini", "phobos"),
        ("yr-modbase/rulesst.ini", "phobos"),
    ],
)
def test_nearly_every_line_of_real_mods_is_known(corpus, path, engine):
    """A line is known if some object that shares its section reads it, or if it is a known leftover."""
    mod = open_mod(corpus / path, engine)
    lines, known = set(), set()
    for obj in (obj for kind in Kind for obj in mod.objects(kind)):
        for home in obj.keys.homes & {obj.home, Home.IMAGE}:
            for key in obj.written_keys(home):
                lines.add(line := (home is Home.RULES, obj.section_name(home), key.name))
                if key.is_known or key.name in mod.catalogue.unread_keys or key.name in PARENT_KEYS:
                    known.add(line)
    assert len(lines) > 20000
    assert len(known) >= 0.99 * len(lines)
