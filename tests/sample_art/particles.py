"""The sample's particles: flames, gas and a web."""

import numpy as np

from tests.sample_art.colours import FIRE, FOAM, GREY, OLIVE
from tests.sample_art.effects import frames, scatter, swell

FLAME_STATES = 12  # The EndStateAI of the sample's flame.


def flame(degrees):
    """A tongue of fire that lies this far clockwise from upright, grows, and cools to smoke."""
    across, down = np.sin(np.radians(degrees)), -np.cos(np.radians(degrees))

    def discs(age):
        for x, y, reach, bulk in sorted(scatter(12), key=lambda speck: -speck[2]):
            along, aside, heat = x * reach * 8, y * reach * (1 + 6 * age), age * 0.8 + reach * 0.5 - 0.2
            material, depth = (FIRE, heat) if heat < 0.85 else (GREY, 0.7)
            radius = (2 + 2.5 * bulk) * swell(age * 0.9, 0.55)
            yield along * across - aside * down, along * down + aside * across - 4 * age, radius, material, depth

    return discs


def gas(age):
    for across, down, reach, bulk in sorted(scatter(18), key=lambda speck: speck[1]):
        yield across * reach * 17, down * reach * 8 - 4, 5 + 2 * np.sin(2 * np.pi * (age + bulk)), OLIVE, 0.2 * reach


def web(age):
    size = 18 * min(3 * age, 1)
    for angle in np.linspace(0, 2 * np.pi, 96, endpoint=False):
        is_spoke = round(angle / np.pi * 48) % 12 == 0
        for share in np.linspace(0, 1, 20) if is_spoke else (0.45, 0.85):
            yield size * share * np.cos(angle), size * share * np.sin(angle) / 2, 0.7, FOAM, 0.1


def particles():
    """The flame has a run of pictures for each of four directions."""
    return {
        "FLAMES": np.concatenate([frames(36, FLAME_STATES, flame(degrees)) for degrees in (0, 45, 90, 135)]),
        "FUMES": frames(56, 10, gas),
        "NET": frames(44, 12, web),
    }
