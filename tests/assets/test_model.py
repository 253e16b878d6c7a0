import math
import struct

import numpy as np
import pytest

from editor.assets.hva import read_hva
from editor.assets.model import MAX_SIDE, assemble, turned
from editor.assets.pal import from_rgb
from editor.assets.vxl import read_vxl
from editor.errors import Refusal
from editor.simulation.terrain import to_screen
from tests.assets.writers import hva_bytes, vxl_bytes

RED, GREEN = 1, 2
PALETTE = from_rgb(np.array([[0, 0, 0], [200, 0, 0], [0, 200, 0]] + [[0, 0, 0]] * 253, np.uint8))
LEPTONS_PER_VOXEL = 256 * math.sqrt(2) / 48


def cube(colour=RED, side=2, at=(0, 0, 0)):
    return np.full((side,) * 3, colour), np.subtract(at, side / 2)


def model_of(*layers, motion=None):
    return assemble([(read_vxl(vxl_bytes(layers), "TEST.VXL"), motion)])


def middle_of(picture):
    return picture.left + picture.width / 2, picture.top + picture.height / 2


@pytest.mark.parametrize("place", [(30, 0, 0), (0, 30, 0), (0, 0, 30)])
def test_the_camera_is_that_of_the_terrain(place):
    east, north, up = np.multiply(place, LEPTONS_PER_VOXEL)
    picture = model_of(cube(at=place)).picture(PALETTE, np.eye(3))
    assert middle_of(picture) == pytest.approx(to_screen(east, -north, up), abs=1)


def test_the_nearer_part_hides_the_farther_until_the_model_is_turned():
    model = model_of(cube(RED, 8, (6, -6, 0)), cube(GREEN, 2, (-6, 6, 0)))
    assert not model.picture(PALETTE, np.eye(3), 4, tilt=0).pixels[..., 1].any()
    assert model.picture(PALETTE, turned(math.pi), 4, tilt=0).pixels[..., 1].any()


@pytest.mark.parametrize("zoom", [1, 2.5, 9, 100])
@pytest.mark.parametrize("angle", [0, 0.3, math.pi / 4])
def test_a_solid_has_no_holes(zoom, angle):
    alpha = model_of(cube(side=40)).picture(PALETTE, turned(angle), zoom).pixels[..., 3]
    height, width = alpha.shape
    assert alpha[height // 4 : -height // 4, width // 4 : -width // 4].all()


def test_an_hva_shifts_a_layer_by_the_scale_of_the_model():
    motion = read_hva(hva_bytes([[np.hstack([np.eye(3), [[120], [0], [24]]])]]), "TEST.HVA")
    assert model_of(cube(), motion=motion).middle == pytest.approx([10, 0, 2])


def test_no_zoom_makes_a_huge_picture_and_an_empty_model_makes_none():
    assert model_of(cube()).picture(PALETTE, np.eye(3), 1e30).width <= MAX_SIDE
    assert model_of(cube(0)).picture(PALETTE, np.eye(3)).width == 0


def test_damaged_files_are_refused_by_name():
    with pytest.raises(Refusal, match=r"A\.VXL is cut off"):
        read_vxl(vxl_bytes([cube()])[:-1], "A.VXL")
    with pytest.raises(Refusal, match=r"A\.VXL is not a VXL"):
        read_vxl(bytes(100), "A.VXL")
    with pytest.raises(Refusal, match=r"A\.HVA is cut off or damaged: it claims 4,294,967,295 frames"):
        read_hva(struct.pack("<16sII", b"", 2**32 - 1, 1), "A.HVA")
    with pytest.raises(Refusal, match="impossible position"):
        read_hva(hva_bytes(np.full((1, 1, 3, 4), np.nan)), "A.HVA")


def test_columns_that_share_their_bytes_cannot_multiply_without_bound():
    column = bytes([0, 255]) + bytes([1, 0]) * 255 + bytes([255])
    body = bytes(4 * 255 * 255) + column
    info = struct.pack("<3If48x6f4B", 0, 0, 4 * 255 * 255, 1, 0, 0, 0, 1, 1, 1, 255, 255, 255, 2)
    data = struct.pack("<16s4I28x", b"Voxel Animation", 0, 1, 1, len(body)) + body + info
    with pytest.raises(Refusal, match="limit of 500,000 voxels"):
        read_vxl(data, "A.VXL")
