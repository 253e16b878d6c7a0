"""On real mods, an operation changes no value but its own, and an undo restores the bytes."""

import os
import random

import pytest

from editor.errors import Refusal
from editor.operations.children import CHILD_KINDS, suggest_children
from editor.operations.cloning import clone
from editor.operations.consequences import differing_keys
from editor.operations.deleting import delete
from editor.operations.implied import forced_values
from editor.operations.importing import Import
from editor.operations.renaming import rename
from editor.schema.kinds import TECHNOS, Kind
from editor.storage.opening import open_mod
from tests.operations.comparing import changes, undoes

EACH_KIND = int(os.environ.get("RICOCHET_SAMPLES", "1"))
KINDS = (*TECHNOS, Kind.WEAPON, Kind.PROJECTILE, Kind.WARHEAD, Kind.ANIM, Kind.VOXEL_ANIM, Kind.PARTICLE_SYSTEM)
MODS = [
    ("stock-ts", "retail"),
    ("ti-globotech", None),
    ("dta-russian", None),
    ("yr-ares", None),
    ("stock-yr", None),
    ("yr-bf", None),
]


@pytest.fixture(scope="module", params=MODS, ids=lambda pair: pair[0])
def mod(corpus, request):
    return open_mod(corpus / request.param[0], request.param[1])


def some_objects(mod):
    chance = random.Random(5)
    for kind in KINDS:
        objects = [obj for obj in mod.objects(kind) if obj.has_section]
        yield from chance.sample(objects, min(EACH_KIND, len(objects)))


def test_a_clone_and_its_children_read_as_the_originals(mod):
    for obj in some_objects(mod):
        names = {obj.id: "ZZ", **suggest_children(obj, "ZZ", set(CHILD_KINDS) - {Kind.ART})}
        result = clone(mod, obj.id, "ZZ", names).mod
        for old, new in names.items():
            copy = result.type((old.kind,), new) or result.blank(old._replace(name=new))
            assert differing_keys(mod.get(old), copy, names) == [], (obj, old)
        assert changes(mod, result) == {}, obj
        assert undoes(mod, result)


def test_a_rename_changes_only_the_id(mod):
    for obj in some_objects(mod):
        result = rename(mod, obj.id, "ZZ").mod
        assert changes(mod, result, obj.name, "ZZ") == {}, obj
        expected = [other.name if other.id != obj.id else "ZZ" for other in mod.objects(obj.kind)]
        assert [other.name for other in result.objects(obj.kind)] == expected, obj
        assert undoes(mod, result)


def test_a_deletion_changes_only_the_values_that_named_it(mod):
    for obj in some_objects(mod):
        outcome = delete(mod, obj.id)
        assert outcome.mod.type((obj.kind,), obj.name) is None, obj
        for (_, key), (old, _) in changes(mod, outcome.mod).items():
            assert obj.name in old or key in (*mod.profile.parallel_lists.values(), "Speed"), (obj, key)
        assert undoes(mod, outcome.mod)


def test_objects_come_over_into_the_stock_game(mod, corpus):
    stock = open_mod(corpus / "stock-ts")
    for obj in some_objects(mod):
        try:
            result = Import(stock, mod, obj.id).outcome("ZZ").mod
        except Refusal as refusal:
            assert "encoding" in str(refusal) or "belongs to" in str(refusal), obj
            continue
        copy = result.type((obj.kind,), "ZZ") or result.blank(obj.id._replace(name="ZZ"))
        written = [key for key in obj.keys if obj.setting(key).source and key.home is obj.home and not key.targets]
        expected = {key.name: obj.setting(key).source.text for key in written} | forced_values(obj)
        assert {name: copy.text(name) for name in expected} == expected, obj
        assert undoes(stock, result)
