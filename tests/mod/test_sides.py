"""Which side a house is on."""

from editor.mod.sides import sides_by_house
from editor.schema.kinds import Kind
from tests.mods import mod_from_text


def test_the_list_of_sides_wins_over_a_house():
    mod = mod_from_text("[Houses]\n0=Nod\n1=Aid\n2=Lone\n[Sides]\nGDI=GDI\nNod=nod\n[Nod]\nSide=GDI\n[Aid]\nSide=GDI\n")
    assert sides_by_house(mod, mod.objects(Kind.HOUSE)) == {"Nod": "Nod", "Aid": "GDI", "Lone": "Lone"}
