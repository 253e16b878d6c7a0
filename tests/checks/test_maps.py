from editor.checks.run import find_problems
from tests.mods import mod_from_text

HOUSES = "[Houses]\n0=GDI\n[GDI]\nMultiplay=yes\n"


def codes(file, **files):
    return [problem.code for problem in find_problems(mod_from_text(**files)) if problem.file == file]


def test_a_maps_packed_terrain_has_no_comments_to_mend():
    assert codes("test.map", rules=HOUSES, map="[IsoMapPack5]\n1=AAB//wAA\n") == []


def test_a_house_has_more_keys_in_a_map_than_in_rules():
    keys = "Credits=50\nTechLevel=3\nNodeCount=1\n000=GAPOWR,8,6\n"
    assert codes("test.map", rules=HOUSES, map="[GDI]\n" + keys + "Bogus=1\n") == ["unknown-key"]
    assert codes("rules.ini", rules=HOUSES + keys).count("unknown-key") == 3
