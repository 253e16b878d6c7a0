import pytest

from tests.ui.random_walk import Walk


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk_raises_nothing_and_leaves_no_view_stale(window, seed):
    Walk(window, seed).take(40)
    assert window.workspace.undo_stack.count() > 3
