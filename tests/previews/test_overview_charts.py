"""The Overview's bars show only figures that are known, and its facts say what the keys do."""

from editor.previews.overview import Link, listed, overview_of
from editor.schema.kinds import Kind
from tests.mods import mod_from_text

RULES = """
[VehicleTypes]
0=TANK
[TANK]
Primary=Gun
Secondary={}
[Gun]
Damage=50
ROF=15
Projectile=Shell
Warhead=Lucky
[Spare]
Damage=10
ROF=15
Projectile=Shell
Warhead=Plain
[Shell]
Image=none
[Lucky]
Verses=0%,0%,100%,100%,100%,100%,100%,100%,100%,100%,100%
DamageEnemiesMultiplier=2
[Plain]
Crit.Chance=0.05
Verses=100%,100%,0%,0%,0%,0%,0%,0%,0%,0%,0%
"""


def damage_chart(secondary):
    mod = mod_from_text(RULES.format(secondary), engine="phobos")
    return overview_of(mod.object(Kind.VEHICLE, "TANK"), 15).charts[0]


def test_an_armour_against_which_the_damage_is_not_known_gets_no_bar():
    chart = damage_chart("Spare")
    assert [bar.label for bar in chart.bars] == ["none", "flak"]
    assert "It is not known against plate" in chart.note and "DamageEnemiesMultiplier" in chart.note
    assert "Crit.Chance=0.05 in [Plain], so that effect is left out" in chart.note


def test_zeros_alone_are_not_shown_as_the_whole_of_a_units_damage():
    chart = damage_chart("")
    assert not chart.bars and "DamageEnemiesMultiplier" in chart.note


def test_a_building_tells_its_power_and_that_its_weapon_is_for_the_air():
    rules = "[BuildingTypes]\n0=SAM\n[SAM]\nPower=-30\nPrimary=Gun\n[Gun]\nProjectile=Dart\n[Dart]\nAA=yes\nAG=no\n"
    facts = {fact.label: fact.parts for fact in overview_of(mod_from_text(rules).objects(Kind.BUILDING)[0], 15).facts}
    assert (facts["Power"], facts["Range"][-1]) == (("uses 30",), ", air only")


def test_a_long_list_counts_only_the_names_that_it_leaves_out():
    assert listed([Link(name, None) for name in "ABCDEF"])[-1].split() == ["and", "2", "more"]
