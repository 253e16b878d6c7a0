"""Values that depend on more than their own line."""

import pytest

from editor.mod.adjustments import fraction_dropped_by
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from tests.mods import mod_from_text

ARMOURS = "[ArmorTypes]\npaper=steel\ncard=paper\nmagic=11%\n[Warheads]\n0=W\n"
VERSES = "Verses=1,1,1,1,1,1,1,0.5,1,1,1"


def shares(warhead):
    return [warhead[f"Versus.{armour}"] for armour in warhead.mod.catalogue.enums["Armor"].words]


def test_an_armour_copies_its_parent_before_the_own_keys_are_read():
    rules = f"{ARMOURS}[W]\n{VERSES}\nVersus.steel=0.25\nVersus.paper=2\nVersus.CARD=3\n"
    warhead = mod_from_text(rules, engine="ares").object(Kind.WARHEAD, "W")
    assert shares(warhead)[7:] == pytest.approx([0.25, 1, 1, 1, 2, 0.5, 0.11])
    assert list(warhead["Verses"]) == shares(warhead)[:11]


def test_a_later_layer_keeps_what_it_leaves_out_and_reaches_no_child(tmp_path):
    (tmp_path / "rulesmd.ini").write_text(f"{ARMOURS}[W]\n{VERSES}\nVersus.none=4\nVersus.concrete=3\n")
    (tmp_path / "langrule.ini").write_text("[ArmorTypes]\nlate=concrete\n[W]\nVerses=2,2,2,2,2,2,2,2\n")
    warhead = open_mod(tmp_path, "ares").object(Kind.WARHEAD, "W")
    assert shares(warhead) == pytest.approx([2] * 8 + [3, 1, 1, 0.5, 0.5, 0.11, 3])


def test_a_warhead_without_a_section_has_a_share_for_every_armour():
    assert shares(mod_from_text(ARMOURS, engine="ares").object(Kind.WARHEAD, "W")) == pytest.approx([1] * 13 + [0.11])


def test_vinifera_keeps_255_bytes_of_verses():
    verses = ",".join(["0.5" + "0" * 40] * 4 + ["0.25"])
    warhead = mod_from_text(f"[Warheads]\n0=W\n[W]\nVerses={verses}\n", engine="vinifera").object(Kind.WARHEAD, "W")
    assert warhead["Verses"][4] == warhead["Modifier.concrete"] == 0.25


@pytest.mark.parametrize(("engine", "from_range"), [("retail", True), ("yr", False)])
def test_only_tiberian_sun_takes_a_shells_speed_from_its_range(engine, from_range):
    rules = "[VehicleTypes]\n0=T\n[T]\nPrimary=Gun\n[Gun]\nSpeed=100\nRange=5\nProjectile=P\n[P]\nArcing=yes\n"
    assert (mod_from_text(rules, engine=engine).object(Kind.WEAPON, "Gun")["Speed"] != 255) == from_range


def test_a_later_section_cuts_the_lights_that_it_leaves_out_toward_zero():
    rules = "[BuildingTypes]\n0=L\n[L]\nLightIntensity=-1.5\nLightRedTint=0.5\n[AudioVisual]\nExtraUnitLight=0.25\n"
    mod = mod_from_text(rules, firestorm="[L]\nLightRedTint=0.75\n[AudioVisual]\nGravity=6\n")
    lamp = mod.object(Kind.BUILDING, "L")
    assert (lamp["LightIntensity"], lamp["LightRedTint"], lamp["LightBlueTint"]) == (-1, 0.75, 1000)
    assert fraction_dropped_by(lamp, lamp.key("LightIntensity")) is mod.layers[-1]
    assert mod.settings("AudioVisual")["ExtraUnitLight"] == 0
    assert mod_from_text(rules).settings("AudioVisual")["ExtraUnitLight"] == 0.25
