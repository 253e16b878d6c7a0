"""The Yuri's Revenge sample is clean, and every operation follows its references."""

from editor.checks.run import find_problems
from editor.folders import YR_SAMPLE_MOD
from editor.mod.records import ObjectId
from editor.operations.children import suggest_children
from editor.operations.cloning import clone
from editor.operations.renaming import rename
from editor.schema.kinds import Kind
from editor.storage.opening import open_mod
from editor.storage.saving import is_part_of_ricochet


def test_it_is_a_read_only_phobos_mod_without_problems():
    mod = open_mod(YR_SAMPLE_MOD)
    assert (mod.profile.name, is_part_of_ricochet(mod.folder)) == ("phobos", True)
    assert [problem.message for problem in find_problems(mod)] == []


def test_a_clone_can_have_its_own_elite_weapon_and_shield():
    mod = open_mod(YR_SAMPLE_MOD)
    for name, key, expected in (("TANK", "ElitePrimary", "TwinCannon2"), ("STRIDER", "ShieldType", "Bubble2")):
        unit = mod.object(Kind.VEHICLE, name)
        outcome = clone(mod, unit.id, "COPY", suggest_children(unit, "COPY"))
        assert outcome.mod.get(outcome.id)[key] == expected


def test_a_renamed_effect_is_followed():
    result = rename(open_mod(YR_SAMPLE_MOD), ObjectId(Kind.ATTACH_EFFECT, "Bogged"), "Stuck").mod
    assert result.object(Kind.WARHEAD, "Tar")["AttachEffect.AttachTypes"] == ("Stuck",)
