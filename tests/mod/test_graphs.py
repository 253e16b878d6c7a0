from hypothesis import given, settings
from hypothesis import strategies as st

from editor.mod.graphs import Cycles

NAMES = "ABCDEF"


@given(st.fixed_dictionaries({name: st.lists(st.sampled_from(NAMES), max_size=2) for name in NAMES}))
@settings(derandomize=True, max_examples=200)
def test_a_name_is_on_a_cycle_when_it_reaches_itself(links):
    cycles = Cycles(links.__getitem__)
    for name in NAMES:
        reached = set(links[name])
        for _ in NAMES:
            reached |= {link for found in reached for link in links[found]}
        assert (name in cycles) == (name in reached)


def test_a_long_ring_is_walked_once():
    asked = []
    cycles = Cycles(lambda name: asked.append(name) or [str((int(name) + 1) % 5000)])
    assert all(str(number) in cycles for number in range(5000))
    assert len(asked) == 5000
