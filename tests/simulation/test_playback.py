import pytest

from editor.simulation.animation import reel_of
from editor.simulation.animation_life import Animation
from editor.simulation.playback import Playback


@pytest.mark.parametrize(
    ("playback", "shown"),
    [
        (Playback(pictures=3), [0, 1, 2]),
        (Playback(start=4, end=2), [4, 5]),
        (Playback(end=-1, pictures=2, loop_count=2), [0, 1, 0, 1]),
        (Playback(end=5, loop_start=1, loop_end=3, loop_count=3, delay=2), [0, 1, 2, 1, 2, 1, 2, 3, 4]),
        (Playback(end=3, reverse=True), [3, 2, 1]),
        (Playback(end=3, loop_count=256), [0, 1, 2]),
        (Playback(end=-7), [0]),
    ],
)
def test_a_finite_animation_ends_once_its_pictures_are_shown(playback, shown):
    assert reel_of(Animation("PUFF", playback)).frames[:: playback.delay] == shown
    assert playback.last_frame == 1 + playback.delay * len(shown)


@pytest.mark.parametrize(
    ("playback", "shown"),
    [
        (Playback(loop_start=1, loop_end=3, loop_count=-1), [0, 1, 2, 1, 2, 1]),
        (Playback(end=2, ping_pong=True), [0, 1, 2, 1, 0, 1]),
        (Playback(start=2, end=9, delay=0), [2] * 6),
    ],
)
def test_an_endless_animation_has_no_last_frame(playback, shown):
    assert reel_of(Animation("PUFF", playback)).frames[:6] == shown
    assert playback.last_frame is None


def test_the_end_is_unknown_without_the_number_of_pictures():
    assert Playback().last_frame is None
    assert not Playback().length_known


def test_huge_counts_are_not_walked():
    assert Playback(end=2_000_000_000, loop_count=254).last_frame == 1 + 254 * 2_000_000_000
