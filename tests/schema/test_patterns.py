import pytest

from editor.schema.homes import Home
from editor.schema.key_set import KeySet
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import Kind

KEYS = KeySet(
    [
        Key("WeaponCount", Home.RULES, ValueType.INT),
        Key("Weapon{1..WeaponCount}", Home.RULES, ValueType.REF, "weapon", when="TurretCount>0"),
        Key("Weapon2", Home.RULES, ValueType.TEXT),
        Key("Dock{0..Docks-1}", Home.IMAGE, ValueType.POINT3),
        Key("Gun{1..2}Trail{0..}", Home.RULES, ValueType.INT),
        Key("Drop.{house}", Home.RULES, ValueType.INT),
    ]
)


@pytest.mark.parametrize("name", ["Weapon1", "Weapon77", "Dock0", "Gun2Trail31", "Drop.Nod"])
def test_a_pattern_gives_an_ordinary_key(name):
    assert KEYS.get(name).name == name


@pytest.mark.parametrize("name", ["Weapon0", "Weapon01", "Weapon", "WeaponX", "Gun3Trail0", "Drop.", "weapon1"])
def test_a_name_outside_the_pattern_is_unknown(name):
    assert name not in KEYS


def test_an_exact_name_wins_and_a_home_counts():
    assert KEYS.get("Weapon2").type is ValueType.TEXT
    assert KEYS.get("Dock1", Home.RULES) is None


def test_a_numbered_key_has_an_effect_only_up_to_its_count():
    assert KEYS.get("Weapon7").when == "TurretCount>0 and WeaponCount>=7"
    assert KEYS.get("Dock1").when == "Docks>=2"


def test_references_are_found_through_patterns():
    ((key, text),) = KEYS.references({"Weapon7": "Gun", "Weapon2": "Other", "WeaponCount": "7"}, Home.RULES)
    assert (key.name, key.targets, text) == ("Weapon7", (Kind.WEAPON,), "Gun")


def test_an_object_is_offered_the_keys_that_its_counts_call_for_and_those_that_it_writes():
    names = [key.name for key in KEYS.expanded({"WeaponCount": 3, "Docks": 1}.get, ["Weapon9", "Drop.GDI", "Odd"])]
    assert " ".join(names) == "WeaponCount Weapon1 Weapon3 Weapon9 Weapon2 Dock0 Gun1Trail0 Gun2Trail0 Drop.GDI"
    assert len(list(KEYS.expanded({"WeaponCount": 10**9, "Docks": 0}.get, []))) < 200
