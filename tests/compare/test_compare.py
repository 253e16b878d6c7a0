import json

import pytest

from editor.cli import main
from editor.compare.changes import differences
from editor.compare.renames import with_renames
from editor.compare.reports import as_json, as_lines, as_markdown
from editor.compare.revert import can_take_back, take_back
from editor.compare.sources import stock_mod
from editor.errors import Refusal
from editor.storage.opening import open_mod
from tests.assets.writers import write_game
from tests.mods import mod_from_text, text_of

RULES = """[VehicleTypes]
0=TANK
1=JEEP
2=VAN
[Houses]
0=GDI
1=Nod
[TANK]
Name=Tank
Cost=800
Crusher=yes
Owner=GDI,Nod
Primary=Gun
Mystery=1.0
[JEEP]
Cost=400
Image=TANK
[VAN]
Cost=100
[Gun]
Damage=50
Range=5
Speed=40
Projectile=Shell
Warhead=AP
[Spare]
Damage=10
ROF=5
[Shell]
Elasticity=0.8
[AP]
Verses=100%,50%,50%,50%,50%
"""
ART = "[TANK]\nPrimaryFireFLH=1,2,3\n"


def edited(*pairs, art=ART, **more):
    text = RULES
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return mod_from_text(text, art, **more)


def rows(new, old=None):
    return [tuple(row.values()) for row in as_json(differences(old or edited(), new))]


def takeable(old, new):
    return [change for each in differences(old, new) for change in each.values if can_take_back(each, change)]


@pytest.mark.parametrize(
    "pairs",
    [
        ("Cost=800", "Cost = $320 ; hexadecimal"),
        ("Elasticity=0.8", "Elasticity=80%"),
        ("Crusher=yes", "Crusher=true"),
        ("Owner=GDI,Nod", "Owner=nod,gdi"),
        ("100%,50%", "1,.5"),
        ("Cost=100", "Cost=100\nCrusher=no"),
        ("Cost=100", "Cost=5\nCost=100"),
        ("0=TANK\n1=JEEP", "10=TANK\n5=JEEP"),
        ("Speed=40", "Speed=60"),
        ("VAN", "Van"),
        ("\n", "\r\n"),
    ],
)
def test_what_the_game_reads_alike_is_no_change(pairs):
    assert rows(edited(*pairs)) == []


def test_a_value_that_moves_between_layers_is_no_change():
    assert rows(edited("Cost=800", "Cost=1", firestorm="[TANK]\nCost=800\n")) == []


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        (("Cost=800", "Cost=900"), [("TANK", "Cost", 800, 900)]),
        (("Cost=800\n", ""), [("TANK", "Cost", 800, None)]),
        (("Cost=100", "Cost=100\nCrusher=yes"), [("VAN", "Crusher", None, True)]),
        (("Mystery=1.0", "Mystery=1"), [("TANK", "Mystery", "1.0", "1")]),
        (("Range=5", "Range=6"), [("Gun", "Range", 1280, 1536)]),
        (("Primary=Gun", "Primary=Spare"), [("TANK", "Primary", "Gun", "Spare")]),
        (("Primary=Gun", "Primary=Typo"), [("TANK", "Primary", "Gun", "Typo")]),
        (("[Spare]", "[Notes]\nBy=me\n[Spare]"), [("Notes", "By", None, "me")]),
        (("2=VAN\n", "2=VAN\n3=BUS\n", "[Gun]", "[BUS]\nCost=0\n[Gun]"), [("BUS", "Cost", None, 0)]),
        (("2=VAN\n", "2=VAN\n3=BUS\n"), [("BUS", None, None, "vehicle")]),
        (("2=VAN\n", "", "[VAN]\nCost=100\n", ""), [("VAN", "Cost", 100, None)]),
        (("2=VAN\n", ""), [("VehicleTypes", "VAN", 2, None)]),
        (("0=TANK\n1=JEEP\n2=VAN", "2=VAN\n0=TANK\n1=JEEP"), [("VehicleTypes", "VAN", 2, 0)]),
        (("1=JEEP", "9=BUS\n1=JEEP"), [("BUS", None, None, "vehicle"), ("VehicleTypes", "BUS", None, 1)]),
    ],
)
def test_each_change_is_told_once(pairs, expected):
    assert rows(edited(*pairs)) == expected


def test_shared_art_counts_once():
    assert rows(edited(art="[TANK]\nPrimaryFireFLH=1,2,4\n")) == [("TANK", "PrimaryFireFLH", [1, 2, 3], [1, 2, 4])]


def test_a_later_layer_that_resets_a_key_changes_it():
    assert rows(edited(firestorm="[AP]\nSpread=1\n")) == [("AP", "Verses", [1, 0.5, 0.5, 0.5, 0.5], None)]


def test_lines_and_markdown():
    found = differences(
        edited(), edited("Name=Tank", "Name=<b>*Big*</b>", "Cost=800\n", "", "2=VAN\n", "2=VAN\n3=A_B\n")
    )
    assert list(as_lines(found))[-1] == "  Cost: 800 -> 0 (default)"
    assert as_markdown(found).splitlines() == [
        "## Vehicles",
        "",
        r"- Added **A\_B**",
        r"- **\<b\>\*Big\*\</b\> (TANK)**",
        r"  - Name: Tank → \<b\>\*Big\*\</b\>",
        "  - Cost: 800 → 0 (default)",
    ]


def test_taking_back_restores_the_text_and_clears_every_layer():
    new = edited("Cost=800", "Cost=900", "Cost=100", "Cost=100\nSight=3", art="[TANK]\n", firestorm="[VAN]\nSight=4\n")
    restored = take_back(new, takeable(edited(), new))
    assert text_of(restored) == RULES
    assert text_of(restored, "firestrm.ini") == "[VAN]\n"


def test_taking_back_an_inherited_value_writes_the_default():
    old = mod_from_text("[VehicleTypes]\n0=A\n[B]\nSight=4\n[A]\nCost=1\n", engine="ares")
    new = mod_from_text("[VehicleTypes]\n0=A\n[B]\nSight=4\n[A]:[B]\nCost=1\n", engine="ares")
    assert rows(new, old) == [("A", "Sight", None, 4)]
    assert rows(take_back(new, takeable(old, new)), old) == []


def test_the_stock_files_come_from_the_archives(tmp_path):
    game = write_game(tmp_path, local={"RULES.INI": RULES.encode(), "ART.INI": ART.encode()})
    (game / "rules.ini").write_text(RULES.replace("Cost=800", "Cost=850"))
    mod = open_mod(game)
    assert rows(mod, stock_mod(mod)) == [("TANK", "Cost", 800, 850)]
    with pytest.raises(Refusal, match=r"hold no rules\.ini"):
        stock_mod(edited())


def test_the_command_line(tmp_path, capsys):
    for name, text in (("old", RULES), ("new", RULES.replace("Cost=800", "Cost=900"))):
        (tmp_path / name).mkdir()
        (tmp_path / name / "rules.ini").write_text(text)
    assert main(["diff", str(tmp_path / "old"), str(tmp_path / "new"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == [{"section": "TANK", "key": "Cost", "old": 800, "new": 900}]


@pytest.mark.parametrize("names", [("stock-ts", "cncnet-ts"), ("cncnet-ts", "stock-ts")])
def test_every_value_of_a_real_mod_can_be_taken_back(corpus, names):
    old, new = (open_mod(corpus / name, "cncnet") for name in names)
    changes = takeable(old, new)
    assert len(changes) > 500
    left = takeable(old, take_back(new, changes))
    assert [change for change in left if change in changes] == []


def test_release_notes_name_a_new_unit_once():
    new = edited("2=VAN\n", "2=VAN\n3=BUS\n", "[Gun]", "[BUS]\nCost=1\n[Gun]", art=ART + "[BUS]\nVoxel=yes\n")
    assert as_markdown(differences(edited(), new)) == "## Vehicles\n\n- Added **BUS**\n"


def test_a_renamed_type_is_told_once_with_what_else_changed():
    old = edited(art="")
    new = edited("0=TANK", "0=TITAN", "[TANK]", "[TITAN]", "Cost=800", "Cost=900", "Gun", "Cannon", art="")
    found = with_renames(old, new, differences(old, new))
    assert list(as_lines(found)) == [
        "[TITAN] vehicle, renamed from TANK",
        "  Cost: 800 -> 900",
        "[Cannon] weapon, renamed from Gun",
    ]
    assert "- **Tank (TITAN)**, renamed from TANK\n" in as_markdown(found)
    assert "Cost=800" in text_of(take_back(new, found[0].values))


def test_another_type_in_the_same_place_is_no_rename_and_renumbers_nothing():
    old, new = edited(), edited("1=JEEP", "1=BUS", "[JEEP]\nCost=400", "[BUS]\nCost=50")
    found = with_renames(old, new, differences(old, new))
    assert [(each.section, each.status) for each in found] == [("BUS", "added"), ("JEEP", "removed")]


def test_the_release_note_names_an_object_as_players_see_it():
    rules = "[BuildingTypes]\n0=LAB\n[LAB]\nName=Radar\nUIName=NOSTR:Flame Lab\nCost="
    old, new = (mod_from_text(f"{rules}{cost}\n", engine="ares") for cost in (1, 2))
    assert "Flame Lab (LAB)" in as_markdown(differences(old, new))


@pytest.mark.parametrize(
    "change",
    [
        ("Cost=800", "Cost=900", "Mystery=1.0", "Mystery=2"),
        ("[VAN]\nCost=100", "[VAN]\nName=Tank\nCost=800\nCrusher=yes\nOwner=GDI,Nod\nPrimary=Gun\nMystery=1.0"),
    ],
    ids=["two values differ", "a third type is as alike"],
)
def test_a_look_alike_is_no_rename(change):
    old, new = edited(art=""), edited("0=TANK", "0=TITAN", "[TANK]", "[TITAN]", *change, art="")
    assert not any(each.old_section for each in with_renames(old, new, differences(old, new)))


def test_sounds_are_in_the_release_note_and_can_be_taken_back():
    old = edited(sound="[SoundList]\n0=BOOM\n1=PING\n2=HUM\n[BOOM]\nPriority=7\n")
    new = edited(sound="[SoundList]\n0=BOOM\n1=POP\n2=HUM\n[BOOM]\nPriority=9\n")
    found = differences(old, new)
    assert as_markdown(found) == "## Sounds\n\n- Added **POP**\n- Removed **PING**\n- **BOOM**\n  - Priority: 7 → 9\n"
    assert "Priority=7" in text_of(take_back(new, found[0].values), "sound.ini")
    assert differences(edited(), new) == []
