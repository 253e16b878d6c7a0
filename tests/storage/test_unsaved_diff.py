import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.ini.editing import set_value
from editor.storage.unsaved_diff import hunks_between, reverted
from tests.mods import mod_from_text, text_of
from tests.storage.merging.edits import ANY_EDITS, applied, edits, files, values


def pair(old, new):
    return mod_from_text(old.replace("|", "\n")), mod_from_text(new.replace("|", "\n"))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("[A]|X=1|Y=1|", "[A]|X=2|Y=2|", [(2, "X=1|", "X=2|"), (3, "Y=1|", "Y=2|")]),
        ("[A]|X=1", "[A]|X=1|Y=1|Z=1|", [(3, "", "Y=1|"), (4, "", "Z=1|")]),
        ("[A]|X=1 ;why|Y=1|", "[A]|;why|Y=1|", [(2, "X=1 ;why|", ";why|")]),
        ("[A]|X=1|", "[A]|;a|;b|X=1|", [(2, "", ";a|;b|")]),
        ("[A]|X=1||", "[A]|X=1||[B]|Y=1|", [(4, "", "|[B]|Y=1|")]),
        ("[A]|X=1||;b|[B]|Y=1||[C]|", "[A]|X=1||[C]|", [(3, "|;b|[B]|Y=1|", "")]),
        ("[A]|X=1|", "[B]|X=1|", [(1, "[A]|", "[B]|")]),
        ("[Animations]|0=A|", "[Animations]|0=B|", [(2, "0=A|", "0=B|")]),
        ("[A]|X=1", "[A]|X=1|", [(1, "", "")]),
    ],
)
def test_each_edit_is_one_hunk(old, new, expected):
    saved, mod = pair(old, new)
    hunks = hunks_between(saved, mod)
    assert [(hunk.line, hunk.old.replace("\n", "|"), hunk.new.replace("\n", "|")) for hunk in hunks] == expected
    assert text_of(reverted(saved, mod, hunks)) == text_of(saved)


def test_a_digest_is_no_edit_of_its_own():
    saved = mod_from_text(langrule="[A]\r\nX=1\r\n")
    mod = saved.edited({"langrule.ini": set_value(saved.documents["langrule.ini"], "A", "X", "2")})
    hunks = hunks_between(saved, mod)
    assert [hunk.key for hunk in hunks] == ["X"]
    assert text_of(reverted(saved, mod, hunks), "langrule.ini") == "[A]\r\nX=1\r\n"


@settings(max_examples=200)
@given(files(), ANY_EDITS, st.randoms(use_true_random=False))
def test_reverting_in_any_order_ends_on_the_saved_bytes(base, steps, chance):
    saved, mod = mod_from_text(base.data), mod_from_text(applied(base, steps, "my").data)
    assert text_of(reverted(saved, mod, hunks_between(saved, mod))) == text_of(saved)
    for _ in range(30):
        if hunks := hunks_between(saved, mod):
            mod = reverted(saved, mod, [chance.choice(hunks)])
    assert text_of(mod) == text_of(saved)


@given(files(), edits("set", "reset"))
def test_reverting_one_key_leaves_the_others(base, steps):
    edited = applied(base, steps, "my")
    saved, mod = mod_from_text(base.data), mod_from_text(edited.data)
    for hunk in hunks_between(saved, mod):
        after = values(reverted(saved, mod, [hunk]).documents["rules.ini"])
        assert {place for place, _ in after.items() ^ values(edited).items()} <= {(hunk.section, hunk.key)}
