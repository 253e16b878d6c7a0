import re

from hypothesis import given, settings
from hypothesis import strategies as st

from editor.ini.document import Document
from editor.ini.sections import read_section
from editor.storage.merging.documents import merged_document
from editor.storage.merging.pieces import pieces_of
from tests.storage.merging.edits import ANY_EDITS, LIST, applied, edits, files, values

KEY_EDITS = edits("set", "set", "reset", "append", "comment", "add")
SCRAPS = ["[A]", "[B]", f"[{LIST}]", "X=1", "X=2", "Y=", "0=a", "0=b", "+=a", ";c", " ", "\n", "\n", "\r\n", "\0", "["]
ANY_TEXT = st.lists(st.sampled_from(SCRAPS), max_size=24).map(lambda parts: Document.parse("".join(parts).encode()))


def merge(base, mine, theirs, keep_mine):
    clashes = set()
    return merged_document("f", base, mine, theirs, lambda clash: clashes.add(clash) or keep_mine), clashes


@settings(max_examples=300)
@given(files(), KEY_EDITS, KEY_EDITS, st.booleans())
def test_every_edit_of_both_sides_survives_and_only_the_same_key_clashes(base, my_edits, their_edits, keep_mine):
    mine, theirs = applied(base, my_edits, "my"), applied(base, their_edits, "their")
    merged, clashes = merge(base, mine, theirs, keep_mine)
    old, my, their = values(base), values(mine), values(theirs)
    places = {*old, *my, *their}
    both = {place for place in places if len({side.get(place) for side in (old, my, their)}) == 3}
    assert {(clash.section, clash.key) for clash in clashes} == both
    for place in places | set(values(merged)):
        is_mine = keep_mine if place in both else my.get(place) != old.get(place)
        assert values(merged).get(place) == (my if is_mine else their).get(place)
    entries = [list(read_section(side, LIST).values()) for side in (mine, theirs, merged)]
    assert entries[2] == entries[1] + entries[0][2:]
    assert set(re.findall(r";\w+ \w+", mine.text + theirs.text)) <= set(re.findall(r";\w+ \w+", merged.text))


@settings(max_examples=300)
@given(files(), edits("rename", "remove"), edits("set", "reset"), st.booleans())
def test_a_rename_takes_the_other_sides_values_along_and_a_removal_asks(base, sections, keys, swap):
    reshaped, changed = applied(base, sections, "my"), applied(base, keys, "their")
    sides = (changed, reshaped) if swap else (reshaped, changed)
    merged, clashes = merge(base, *sides, keep_mine=not swap)
    assert values(merged) == values(applied(changed, sections, "my"))
    assert all(clash.key is None and None in (clash.mine, clash.theirs) for clash in clashes)


@given(files(), ANY_EDITS, ANY_EDITS)
def test_replaying_edits_that_are_there_already_changes_no_value(base, my_edits, their_edits):
    mine = applied(base, my_edits, "my")
    theirs = applied(mine, [("add", *step[1:]) for step in their_edits], "their")
    merged, clashes = merge(base, mine, theirs, keep_mine=True)
    assert (values(merged), clashes) == (values(theirs), set())


@settings(max_examples=500)
@given(ANY_TEXT, ANY_TEXT, ANY_TEXT, st.booleans())
def test_any_three_texts_merge_and_no_section_is_made_up(base, mine, theirs, keep_mine):
    assert "".join(piece.text for piece in pieces_of(mine).values()) == mine.text
    merged, _ = merge(base, mine, theirs, keep_mine)
    assert set(merged.places) <= {*mine.places, *theirs.places}
    assert merge(base, base, theirs, keep_mine)[0].data == theirs.data
    assert merge(base, mine, base, keep_mine)[0].data == mine.data
