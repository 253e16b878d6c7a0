"""A rename hides no other change."""

from editor.compare.changes import differences
from editor.compare.renames import with_renames
from editor.compare.reports import as_lines
from tests.compare.test_compare import edited


def told(*pairs):
    house = "[VAN]", "[Nod]\nColor=Red\n[VAN]"
    old, new = edited(*house, art=""), edited(*house, *pairs, art="")
    return "\n".join(as_lines(with_renames(old, new, differences(old, new))))


def test_a_user_is_told_without_the_reference_that_followed_the_rename():
    said = told("Gun", "Cannon", "Cost=800", "Cost=900")
    assert "renamed from Gun" in said and "Cost: 800 -> 900" in said and "Primary" not in said


def test_a_user_that_was_given_something_else_is_told():
    said = told("1=Nod", "1=Cult", "[Nod]", "[Cult]", "Owner=GDI,Nod", "Owner=Cult")
    assert "renamed from Nod" in said and "Owner" in said


def test_a_key_that_the_renamed_type_has_lost_is_told():
    said = told("0=TANK", "0=TITAN", "[TANK]", "[TITAN]", "Crusher=yes\n", "")
    assert "renamed from TANK" in said and "Crusher" in said


def test_the_same_lines_in_another_place_of_the_list_are_no_rename():
    assert "renamed" not in told("0=TANK\n", "", "2=VAN", "2=VAN\n3=TITAN", "[TANK]", "[TITAN]")
