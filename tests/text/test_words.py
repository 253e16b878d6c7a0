import pytest

from editor.text.places import Place
from editor.text.words import word_at
from tests.mods import mod_from_text

MOD = mod_from_text(
    "[VehicleTypes]\n0=TANK\n[Animations]\n0=Gun\n1=BANG\n[TANK]\nPrimary=Gun\nImage=HULL\n[Gun]\nDamage=1\n",
    "[HULL]\nVoxel=yes\n[Gun]\nRate=1\n[BANG]\nRate=1\n",
)


@pytest.mark.parametrize(
    ("section", "line", "place"),
    [
        ("TANK", "Primary = G|un ; why", Place("rules.ini", "Gun")),
        ("TANK", "Explosion=BANG, G|un", Place("art.ini", "Gun")),
        ("TANK", "Image=HULL|", Place("art.ini", "HULL")),
        ("VehicleTypes", "0=|TANK", Place("rules.ini", "TANK")),
        ("TANK", "Name=G|un", None),
        ("TANK", ";Primary=G|un", None),
    ],
)
def test_a_word_leads_to_what_its_key_names(section, line, place):
    word = word_at(MOD, "rules.ini", section, line.replace("|", ""), line.index("|"))
    assert (word and word.place) == place
