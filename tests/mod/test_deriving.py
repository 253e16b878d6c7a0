"""A mod that an edit derives reuses much of the one before. It must read exactly as one made afresh."""

import gc
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.games.detection import ENGINES
from editor.mod.editing import set_value
from editor.mod.model import Mod
from editor.mod.records import ObjectId
from editor.schema.homes import Home
from editor.schema.kinds import Kind
from editor.tech.model import tech_of
from tests.mods import mod_from_text

LINES = [
    *("[VehicleTypes]", "[Weapons]", "[Animations]", "[A]", "[B]", "[G]", "[g]", "[B]:[A]", ""),
    *("0=A", "1=B", "0=G", "Primary=G", "Primary=g", "Secondary=B", "Projectile=B", "Image=B", "Explosion=A,B"),
    *("Next=G", "Cost=1", "Cost=2", "Damage=3", "$Inherits=A", "$Inherits=G", "Prerequisite=B", "[BuildingTypes]"),
]
texts = st.lists(st.sampled_from(LINES), max_size=14).map(lambda lines: "".join(line + "\n" for line in lines))
steps = st.tuples(
    st.sampled_from(["rules.ini", "art.ini", "firestrm.ini"]), st.integers(0, 30), st.sampled_from([*LINES, None])
)


def reading(mod):
    objects = [obj for kind in Kind for obj in mod.objects(kind)]
    return (
        [(obj.id, obj.record.made, obj.record.first_layer, obj.record.listed, obj.record.image) for obj in objects],
        [[dict(section) for _, section in obj.sections(obj.home)] for obj in objects],
        dict(mod.type_index.mentions),
        {(art, name): mod.type_index.readers(name, in_art=art) for art, name in mod.references.sections()},
        [mod.references.heirs(name, Home.RULES) for name in "ABG"],
        tech_of(mod).trees.needs.data,
    )


@settings(max_examples=200)
@given(texts, texts, texts, st.sampled_from(ENGINES), st.lists(steps, max_size=5))
def test_a_derived_mod_reads_as_a_fresh_one(rules, art, firestorm, engine, edits):
    mod = mod_from_text("[VehicleTypes]\n0=A\n[A]\nPrimary=G\n" + rules, art, engine, firestorm=firestorm)
    for file, place, line in edits:
        reading(mod)
        document = mod.documents[file]
        lines = document.text.splitlines(keepends=True)
        place %= len(lines) + 1
        lines[place : place + (line is None)] = [] if line is None else [line + "\n"]
        mod = mod.edited({file: document.rewritten(0, len(document.blocks), "".join(lines))})
        assert reading(mod) == reading(Mod(mod.origin, mod.documents, mod.options))


@pytest.mark.parametrize(
    ("engine", "heirs"),
    [
        ("vinifera", "[B]\n$Inherits=A\n[C]\n$Inherits=B\n"),
        ("ra2", "[B]:[A]\nSight=1\n[C]:[B]\nSight=2\n"),
    ],
)
def test_heirs_follow_each_edit_of_their_parent(engine, heirs):
    mod = mod_from_text("[VehicleTypes]\n0=A\n1=B\n2=C\n[A]\nCost=1\n" + heirs, engine=engine)
    for cost in (1, 2, 3):
        mod = set_value(mod, ObjectId(Kind.VEHICLE, "A"), "Cost", str(cost))
        assert [vehicle["Cost"] for vehicle in mod.objects(Kind.VEHICLE)] == [cost] * 3


def test_a_section_is_a_stray_only_while_nothing_names_it():
    mod = mod_from_text("[VehicleTypes]\n0=A\n[A]\nPrimary=G\n[G]\nROF=1\nDamage=1\n[H]\nROF=2\nDamage=2\n")
    for weapon, strays in (("H", ["G"]), ("h", ["G", "H"]), ("G", ["H"])):
        mod = set_value(mod, ObjectId(Kind.VEHICLE, "A"), "Primary", weapon)
        assert list(mod.stray_records[Kind.WEAPON]) == strays


def test_nothing_of_a_mod_outlives_it():
    mod = mod_from_text("[VehicleTypes]\n0=A\n[A]\nTechLevel=1\n")
    parts = [weakref.ref(part) for part in (tech_of(mod).trees, mod.type_index, mod.layers[0])]
    del mod
    gc.collect()
    assert [part() for part in parts] == [None] * 3
