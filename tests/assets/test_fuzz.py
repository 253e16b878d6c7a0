"""Whatever is written reads back, and whatever is damaged gives a refusal or a picture of bounded size."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from editor.assets.hva import read_hva
from editor.assets.mix import Extent, open_mix
from editor.assets.model import MAX_SIDE, assemble, turned
from editor.assets.pal import grey_palette, read_pal
from editor.assets.picture import MAX_PICTURE_SIDE
from editor.assets.shp import read_shp
from editor.assets.vxl import read_vxl
from editor.errors import Refusal
from tests.assets.writers import MIX_FORMS, hva_bytes, mix_bytes, shp_bytes, vxl_bytes

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
seeded = settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))

INDICES = st.sampled_from([0, 0, 1, 2, 255])
GRID = np.arange(60).reshape(3, 4, 5) % 3
MEMBERS = {"A.INI": b"abc", "B.SHP": b"defgh"}
MODEL = vxl_bytes([(GRID, (-1, -2, 0)), (GRID, (0, 0, 5))])
MOTION = hva_bytes([[np.eye(3, 4)] * 2] * 2)


@st.composite
def damaged(draw, whole, spare=range(0)):
    """The bytes with a few overwritten, outside a stretch where that would not matter, and perhaps cut short."""
    data = bytearray(whole)
    places = st.sampled_from([place for place in range(len(whole)) if place not in spare])
    patches = st.binary(min_size=1, max_size=2) | st.sampled_from([b"\xff" * 4, b"\xff\xff\xff\x7f", bytes(4)])
    for place, patch in draw(st.lists(st.tuples(places, patches), max_size=4)):
        data[place : place + len(patch)] = patch
    return bytes(data[: draw(st.none() | st.none() | places)])


@seeded
@given(st.dictionaries(st.text("ABC.01", min_size=1), st.binary(), min_size=1), st.sampled_from(MIX_FORMS))
def test_any_archive_reads_back(tmp_path, members, form):
    (tmp_path / "a.mix").write_bytes(mix_bytes(members, form))
    mix = open_mix(Extent.of_file(tmp_path / "a.mix"))
    assert {name: mix.find(name).read() for name in members} == members


@seeded
@given(arrays(np.uint8, st.tuples(st.integers(1, 5), st.integers(1, 600)), elements=INDICES), st.booleans())
def test_any_frame_reads_back(frame, coded):
    frame[0, 0] = frame[-1, -1] = 9
    assert np.array_equal(read_shp(shp_bytes([frame], coded), "A").indices(0), frame)


@seeded
@given(arrays(np.uint8, array_shapes(min_dims=3, max_dims=3, max_side=6), elements=INDICES))
def test_any_model_reads_back(grid):
    (layer,) = read_vxl(vxl_bytes([(grid, (0, 0, 0))]), "A").layers
    found = np.zeros_like(grid)
    found[tuple(layer.cells.T)] = layer.colours
    assert np.array_equal(found, grid)


@seeded
@given(st.binary() | st.one_of(damaged(mix_bytes(MEMBERS, form)) for form in MIX_FORMS))
def test_a_damaged_archive_never_gives_more_than_it_holds(tmp_path, data):
    (tmp_path / "a.mix").write_bytes(data)
    with suppress(Refusal):
        mix = open_mix(Extent.of_file(tmp_path / "a.mix"))
        assert all(member.read() in data for name in MEMBERS if (member := mix.find(name)))


@seeded
@given(st.binary() | damaged(shp_bytes(GRID)) | damaged(shp_bytes(GRID, coded=False)))
def test_a_damaged_sprite_stays_bounded(data):
    with suppress(Refusal):
        shp = read_shp(data, "A")
        assert min(shp.bounds()[2:]) > 0
        for frame in range(shp.frame_count):
            assert max(shp.picture(frame, grey_palette()).pixels.shape) <= MAX_PICTURE_SIDE


@seeded
@given(st.binary(max_size=800) | st.binary(min_size=768, max_size=800))
def test_any_bytes_are_a_whole_palette_or_refused(data):
    with suppress(Refusal):
        assert read_pal(data, "A").shape == (256, 4)


@settings(seeded, max_examples=400)
@given(damaged(MODEL, spare=range(34, 802)), st.just(MOTION) | damaged(MOTION))
def test_a_damaged_model_stays_bounded(data, motion):
    with suppress(Refusal):
        model = assemble([(read_vxl(data, "A"), read_hva(motion, "A"))])
        assert max(model.picture(grey_palette(), turned(1), 2).pixels.shape) <= 3 * MAX_SIDE
