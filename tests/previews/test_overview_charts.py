"""The Overview's bars show only figures that are known."""

from editor.previews.overview import overview_of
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
