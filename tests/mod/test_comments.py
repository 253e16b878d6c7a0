import random

import pytest

from editor.errors import Refusal
from editor.mod.comments import comment_in, comment_out, commented_keys, commented_lines, set_comment
from editor.operations.key_copying import set_keys
from editor.schema.kinds import Kind
from tests.mods import mod_from_text, text_of
from tests.operations.comparing import changes, undoes
from tests.operations.random_mods import random_mod

HEAD = "[VehicleTypes]\r\n0=TANK\r\n[TANK]\r\n"


def tank(lines, **more):
    return mod_from_text(HEAD + lines, **more).object(Kind.VEHICLE, "TANK")


@pytest.mark.parametrize(
    ("before", "comment", "after"),
    [
        ("Cost=1\r\n", "why", "Cost=1 ; why\r\n"),
        (" Cost = 1\t;old\r\n", "a; b", " Cost = 1\t;a; b\r\n"),
        ("Cost=1  ; old\r\n", "", "Cost=1\r\n"),
    ],
)
def test_a_comment_keeps_the_spacing_of_its_line(before, comment, after):
    obj = tank(before)
    assert text_of(set_comment(obj, obj.key("Cost"), comment)) == HEAD + after


@pytest.mark.parametrize("comment", ["a\nStrength=1", "Танк"])
def test_a_comment_that_cannot_be_written_is_refused(comment):
    obj = tank("Cost=1\r\n")
    with pytest.raises(Refusal):
        set_comment(obj, obj.key("Cost"), comment)


def test_every_repeat_is_commented_out():
    obj = tank("Cost=1 ;a\r\n  Cost=2\r\n")
    assert text_of(comment_out(obj, obj.key("Cost"))) == HEAD + ";Cost=1 ;a\r\n  ;Cost=2\r\n"


def test_a_line_that_is_brought_back_takes_turns_with_the_one_that_counts():
    obj = tank("; Cost=5 ;cheap\r\nCost=9\r\n")
    [line] = commented_lines(obj, obj.key("Cost"))
    assert text_of(comment_in(obj, obj.key("Cost"), line)) == HEAD + "Cost=5 ;cheap\r\n;Cost=9\r\n"


def test_prose_and_the_keys_of_a_commented_section_are_not_offered():
    obj = tank(";Speed=4\r\n; Cost = what it costs\r\n\r\n;[JEEP]\r\n;Strength=5\r\n")
    assert [key.name for key in commented_keys(obj)] == ["Speed"]


@pytest.mark.parametrize("seed", range(15))
def test_out_and_back_in_changes_no_value(seed):
    mod, chance = random_mod(seed), random.Random(seed)
    own = [
        (obj, key)
        for obj in (*mod.objects(Kind.VEHICLE), *mod.objects(Kind.WARHEAD))
        for key in set_keys(obj)
        if obj.written(key).section == obj.section_name(key.home)
    ]
    obj, key = chance.choice(own)
    assert not changes(mod, set_comment(obj, key, "Cost=[1]"))
    out = comment_out(obj, key)
    line = next(line for line in commented_lines(out.get(obj.id), key) if line.text == obj.text(key))
    assert undoes(mod, out) and not changes(mod, comment_in(out.get(obj.id), key, line))
