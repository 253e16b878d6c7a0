"""Where a gun's muzzle is, from INI text through the code that the window uses."""

import pytest

from editor.parameters.mounts import mount_at
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.muzzle import muzzle_at
from editor.simulation.particles.particle import on_screen
from tests.mods import mod_from_text, traces

TOLERANCE = 1  # The traces' own, on positions and pixels.
CASES = [case for case in traces("animations") if case["kind"] == "muzzle"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_muzzle_trace(case):
    launch, unit = case["launch"], mod_from_text(case["rules"], case["art"]).type(TECHNOS, case["section"])
    mount, (x, y, z) = mount_at(unit, "Primary"), launch["position"]
    muzzles = [
        muzzle_at((x, y, z), mount, facing, True, launch["shot"], launch["pitch"]) for facing in launch["facings"]
    ]
    if unit.kind is Kind.BUILDING:
        x, y = x - x % 256, y - y % 256
    pixels = [on_screen(east - x, south - y, up - z) for east, south, up in muzzles]
    assert muzzles == [pytest.approx(muzzle, abs=TOLERANCE) for muzzle in case["expect"]["muzzles"]]
    assert pixels == [pytest.approx(pixel, abs=TOLERANCE) for pixel in case["expect"]["pixels"]]
