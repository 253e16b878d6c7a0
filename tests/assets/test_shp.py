import struct

import numpy as np
import pytest

from editor.assets.pal import in_house_colour, read_pal
from editor.assets.shp import read_shp
from editor.errors import Refusal
from tests.assets.writers import pal_bytes, shp_bytes

PALETTE = read_pal(pal_bytes([[index, 255, 0] for index in range(256)]), "TEST.PAL")


def coded_frame(width, *rows):
    body = b"".join(struct.pack("<H", len(row) + 2) + bytes(row) for row in rows)
    header = struct.pack("<4H4hH10xI", 0, width, len(rows), 1, 0, 0, width, len(rows), 3, 32)
    return read_shp(header + body, "TEST.SHP").indices(0).tolist()


def test_a_palette_is_shifted_as_the_engine_does_and_its_first_colour_is_clear():
    assert PALETTE[0].tolist() == [0, 0, 0, 0]
    assert PALETTE[255].tolist() == [252, 252, 0, 255]
    with pytest.raises(Refusal, match=r"X\.PAL is cut off"):
        read_pal(bytes(767), "X.PAL")


def test_a_house_colour_changes_sixteen_entries_from_light_to_dark():
    red = in_house_colour(PALETTE, (0, 255, 255))
    assert np.flatnonzero((red != PALETTE).any(axis=1)).tolist() == list(range(16, 32))
    assert (np.diff(red[16:32, 0].astype(int)) < 0).all()
    assert (red[16:32, 0] > red[16:32, 1]).all()


@pytest.mark.parametrize("coded", [True, False])
def test_a_frame_is_placed_from_the_middle_of_its_canvas(coded):
    canvas = np.zeros((10, 20), np.uint8)
    canvas[2, 3], canvas[3, 5] = 40, 80
    shp = read_shp(shp_bytes([canvas, canvas * 0], coded), "TEST.SHP")
    picture = shp.picture(0, PALETTE)
    assert (picture.left, picture.top) == (-7, -3)
    assert picture.pixels[..., 0].tolist() == [[40, 0, 0], [0, 0, 80]]
    assert shp.bounds() == (-7, -3, 3, 2)
    assert [shp.picture(frame, PALETTE).width for frame in (1, 2, -1)] == [0, 0, 0]


def test_rows_that_overrun_are_clipped_and_short_ones_are_clear():
    assert coded_frame(3, [1, 0, 200, 9], [1, 2, 3, 4, 5], [7], []) == [[1, 0, 0], [1, 2, 3], [7, 0, 0], [0, 0, 0]]


def test_a_run_of_no_pixels_and_a_run_without_a_count_do_not_shift_anything():
    assert coded_frame(3, [0, 0, 5, 0, 1, 6], [4, 0], [8, 9]) == [[5, 0, 6], [4, 0, 0], [8, 9, 0]]


def test_a_cut_off_frame_is_refused_and_the_others_still_decode():
    shp = read_shp(shp_bytes([np.full((4, 4), 1), np.full((4, 4), 2)])[:-3], "CUT.SHP")
    assert shp.indices(0).sum() == 16
    with pytest.raises(Refusal, match=r"CUT\.SHP is cut off or damaged in frame 1"):
        shp.indices(1)


def test_claimed_sizes_are_refused_before_anything_is_allocated():
    with pytest.raises(Refusal, match="claims 65,535 frames"):
        read_shp(struct.pack("<4H", 0, 1, 1, 65535), "X.SHP")
    with pytest.raises(Refusal, match="claims 32767 × 32767 pixels"):
        read_shp(struct.pack("<4H4hH10xI", 0, 1, 1, 1, 0, 0, 32767, 32767, 3, 32), "X.SHP").indices(0)
