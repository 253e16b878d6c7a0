from editor.mod.search import Directory, Scope, field_of, search
from tests.mods import mod_from_text

RULES = """; Über tanks
[VehicleTypes]
0=BIGTANK
1=TANK
2=HVR
3=TANKER
[TANK]
Cost = 800 ; cheap armor
Armor=heavy
[HVR]
Name=Hover Tank
Image=PIC
"""
MOD = mod_from_text(RULES, "[PIC]\nCameo=HEAVY\n", firestorm="[TANK]\nCost=900\n")


def lines(query, scope=Scope.ANYWHERE):
    return [(hit.file, hit.line) for hit in search(MOD, query, scope)]


def test_the_best_match_comes_first():
    directory = Directory(MOD)
    assert [entry.id.name for entry in directory.matches("tank", 4)] == ["TANK", "TANKER", "HVR", "BIGTANK"]
    assert [directory.matches(query, 1)[0].id.name for query in ("tank hov", "bgtk", "[hvr]")] == [
        "HVR",
        "BIGTANK",
        "HVR",
    ]
    assert directory.matches("^(\\]", 5) == []


def test_keys_values_and_comments_are_told_apart():
    assert lines("armor") == [("rules.ini", 8), ("rules.ini", 9)]
    assert lines("armor", Scope.KEYS) == [("rules.ini", 9)]
    assert lines("armor", Scope.COMMENTS) == [("rules.ini", 8)]
    assert lines("heavy", Scope.VALUES) == [("rules.ini", 9), ("art.ini", 2)]
    assert lines("über") == [("rules.ini", 1)]
    assert lines("cost=8") == [("rules.ini", 8)]
    assert lines(" ") == []


def test_a_hit_leads_to_a_field_only_if_that_shows_its_line():
    overridden, winning = search(MOD, "Cost")
    assert field_of(MOD, overridden) is None
    assert field_of(MOD, winning)[0].name == "TANK"
    obj, key = field_of(MOD, next(search(MOD, "Cameo")))
    assert (obj.name, key.name) == ("HVR", "Cameo")
