"""Which side a house is on."""

from editor.mod.sides import side_title, sides_by_house
from editor.schema.kinds import Kind
from tests.mods import mod_from_text


def test_the_list_of_sides_wins_over_a_house():
    mod = mod_from_text("[Houses]\n0=Nod\n1=Aid\n2=Lone\n[Sides]\nGDI=GDI\nNod=nod\n[Nod]\nSide=GDI\n[Aid]\nSide=GDI\n")
    assert sides_by_house(mod, mod.objects(Kind.HOUSE)) == {"Nod": "Nod", "Aid": "GDI", "Lone": "Lone"}


def test_a_side_whose_id_is_a_leftover_is_called_what_its_houses_say():
    rules = (
        "[Countries]\n0=A\n1=B\n2=C\n3=D\n4=E\n[Sides]\nGDI=A,B\nNod=C,D\nThirdSide=E\n[E]\nName=Yuri\nSuffix=Soviet\n"
    )
    rules += "[C]\nSuffix=Soviet\n[D]\nSuffix=Soviet\n"
    mod = mod_from_text(rules, engine="yr")
    assert [side_title(mod, side) for side in ("GDI", "Nod", "ThirdSide", "Latin")] == ["", "Soviet", "Yuri", "Latin"]
    assert side_title(mod_from_text(rules), "Nod") == "Nod"
