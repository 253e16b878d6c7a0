"""The tables in `resources/games` are well formed and agree with the code that reads them."""

import re
import tomllib

import pytest

from editor.games.detection import engine_profiles
from editor.games.profile import FOLDER, load_profile
from editor.mod.conditions import TERM, parts_of
from editor.schema.homes import Home
from editor.schema.keys import CREATING, NUMBERS, ValueType
from editor.schema.kinds import TECHNOS, Kind
from editor.schema.values import IGNORED, Reading, read_value, written_default
from editor.storage.opening import open_mod

CATALOGUE = load_profile("opents").catalogue
keys_of = CATALOGUE.keys_of
COLUMNS = ["key", "file", "type", "of", "limit", "default", "unit", "range", "group", "flags", "when", "help"]
TABLES = sorted(path for path in FOLDER.glob("*/keys/**/*.tsv") if path.stem != "unread")
KEY_SETS = {
    f"{profile.name}-{place}": (profile.catalogue, keys)
    for profile in engine_profiles()
    for place, keys in (
        *((kind, profile.catalogue.keys_of(kind)) for kind in profile.lists),
        *((name, profile.catalogue.keys_of(Kind.SETTINGS, name)) for name in profile.catalogue.settings_sections),
    )
}
WIDENS = {ValueType.LOOKUP: ValueType.REF, ValueType.LOOKUPS: ValueType.REFS, ValueType.FLOAT: ValueType.INT}
NAMING = CREATING | {ValueType.LOOKUP, ValueType.LOOKUPS}

every_key_set = pytest.mark.parametrize(("catalogue", "keys"), KEY_SETS.values(), ids=KEY_SETS)


@pytest.mark.parametrize("table", TABLES, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_a_table_has_every_column_and_no_key_twice(table):
    header, *rows = (line.split("\t") for line in table.read_text("utf-8").splitlines())
    assert header == COLUMNS
    assert [row[0] for row in rows if len(row) != len(COLUMNS) or any(cell != cell.strip() for cell in row)] == []
    assert len({(row[0], row[1]) for row in rows}) == len(rows)


def test_every_table_belongs_to_a_kind():
    profiles = [tomllib.loads(path.read_text("utf-8")) for path in FOLDER.glob("*/profile.toml")]
    scopes = {
        scope for profile in profiles for kind in profile.get("kinds", {}).values() for scope in kind.get("scopes", ())
    }
    assert {path.stem for path in TABLES if path.parent.name == "keys"} == scopes


@every_key_set
def test_of_names_a_kind_or_an_enum(catalogue, keys):
    for key in keys:
        if key.type in (ValueType.ENUM, ValueType.ENUMS):
            assert key.of in catalogue.enums, key.name
        elif key.type in NAMING:
            assert key.targets or key.of == "colour", key.name
        elif key.type is ValueType.INT and key.of:
            assert key.choices.are_numbers and not key.range, key.name
        else:
            assert not key.of or (key.type is ValueType.VERSES and key.of in catalogue.enums), key.name


@every_key_set
def test_written_defaults_parse(catalogue, keys):
    for key in keys:
        if key.default == "?" or key.default.startswith("="):
            continue
        if not key.default:
            assert key.type not in NUMBERS | {ValueType.BOOL, ValueType.COLOUR}, key.name
            continue
        assert read_value(key, key.default, Reading()) not in (IGNORED, None), key.name
        if key.type in NUMBERS:
            assert re.fullmatch(r"-?\d+(\.\d+)?", key.default), key.name
        if key.type is ValueType.ENUM:
            assert key.default in key.choices.words, key.name


@every_key_set
def test_derived_defaults_name_a_key_of_the_same_type(catalogue, keys):
    for key in keys:
        if key.default.startswith("=") and key.default != "=id":
            section, name = catalogue.default_source(key)
            source = (
                catalogue.keys_of(Kind.SOUND_DEFAULTS if key.home is Home.SOUND else Kind.SETTINGS, section).get(name)
                if section
                else keys.get(name, key.home) or keys.get(name)
            )
            assert source not in (None, key), key.name
            assert source.type in (key.type, WIDENS.get(key.type)), key.name


@every_key_set
def test_conditions_name_real_keys_and_words(catalogue, keys):
    for key in keys:
        for text in filter(None, re.split(" or | and ", key.when)):
            term = TERM.fullmatch(text)
            assert term, key.name
            _, through, name, comparison, wanted = parts_of(term, keys)
            subject = (catalogue.keys_of(keys.get(through).targets[0]) if through else keys).get(name)
            assert subject not in (None, key), key.name
            if comparison and subject.type is ValueType.ENUM:
                assert set(wanted.split("|")) <= set(subject.choices.words), key.name
            elif comparison:
                assert subject.type in NUMBERS, key.name
                assert wanted.isdigit(), key.name


@every_key_set
def test_a_form_has_what_it_needs(catalogue, keys):
    assert (len(list(keys)) > 2) <= sum("main" in key.flags for key in keys) <= 12
    for key in keys:
        assert key.group, key.name
        assert key.flags <= {
            "main",
            "resets",
            "column",
            "double",
            "needs_digits",
            "truncates",
            "zero_keeps",
            "decimal_dollar",
            "named",
        }, key.name
        assert not key.help or (key.help.endswith(".") and len(key.help) <= 200), key.name
        if key.range:
            assert key.type in NUMBERS, key.name
            assert key.range[0] < key.range[1], key.name


@pytest.mark.parametrize(
    ("kind", "name", "stored"),
    [
        (Kind.WEAPON, "ProjectileRange", 100000),
        (Kind.ANIM, "Rate", 1),
        (Kind.PROJECTILE, "Elasticity", 0.75),
        (Kind.VOXEL_ANIM, "Elasticity", 0.8),
        (Kind.WARHEAD, "Verses", (1, 1, 1, 1, 1)),
        (Kind.VEHICLE, "Armor", "none"),
        (Kind.TERRAIN, "Armor", "wood"),
        (Kind.VEHICLE, "Crushable", False),
        (Kind.INFANTRY, "Crushable", True),
        (Kind.BUILDING, "Trainable", False),
        (Kind.LAND, "Track", 0),
    ],
)
def test_defaults_are_the_engines(kind, name, stored):
    assert written_default(keys_of(kind).get(name)) == stored


def test_fire_angle_has_one_default_in_the_units_of_both_files():
    keys = keys_of(Kind.VEHICLE)
    assert [written_default(keys.require("FireAngle", home)) for home in (Home.RULES, Home.IMAGE)] == [8, 8]


def test_an_animation_is_read_from_art_and_has_no_top_launch_speed():
    keys = keys_of(Kind.ANIM)
    assert Home.RULES not in {key.home for key in keys}
    assert "MaxZVel" not in keys
    assert "voxel debris" in CATALOGUE.unread_keys["MaxZVel"]


def test_keys_that_the_stock_game_writes_have_help(corpus):
    mod = open_mod(corpus / "stock-ts")
    kinds = (*TECHNOS, Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD, Kind.VOXEL_ANIM, Kind.ANIM, Kind.SETTINGS)
    objects = [obj for kind in kinds for obj in mod.objects(kind)]
    written = {key for obj in objects for key in obj.keys if obj.setting(key).written}
    assert len(written) > 700
    assert sorted(key.name for key in written if not key.help) == []
