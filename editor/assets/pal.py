"""PAL palettes, and the house colour that replaces part of them."""

import colorsys

import numpy as np
from numpy.typing import NDArray

from editor.errors import Refusal

PAL_BYTES = 768
HOUSE_COLOURS = slice(16, 32)

Palette = NDArray[np.uint8]  # 256 rows of RGBA; the first is transparent.
HouseColour = tuple[int, int, int]  # Hue, saturation and value, each from 0 to 255, as in [Colors].


def read_pal(data: bytes, name: str) -> Palette:
    if len(data) < PAL_BYTES:
        raise Refusal(f"{name} is cut off: a palette has {PAL_BYTES} bytes, and this has {len(data)}.")
    # The file has six bits a channel, and the engine only shifts them, so white is 252.
    return from_rgb(np.frombuffer(data, np.uint8, PAL_BYTES).reshape(256, 3) << np.uint8(2))


def from_rgb(colours: NDArray[np.uint8]) -> Palette:
    palette = np.full((256, 4), 255, np.uint8)
    palette[:, :3] = colours
    palette[0] = 0
    return palette


def grey_palette() -> Palette:
    """For a picture whose palette is missing. The game's palettes run from light to dark in rows of sixteen."""
    return from_rgb((200 - np.arange(256) % 16 * 8).astype(np.uint8)[:, None])


def shadow_palette() -> Palette:
    """Every pixel of a shadow frame halves the light of what lies under it."""
    palette = np.zeros((256, 4), np.uint8)
    palette[1:, 3] = 128
    return palette


def in_house_colour(palette: Palette, colour: HouseColour) -> Palette:
    """A copy whose sixteen house entries run from a light shade of the colour to a dark one."""
    hue, saturation, value = (part / 255 for part in colour)
    shades = [
        colorsys.hsv_to_rgb(hue, saturation * (0.77 + 0.23 * depth), value * (0.98 - 0.9 * depth**1.4))
        for depth in np.linspace(0, 1, 16)
    ]
    result = palette.copy()
    result[HOUSE_COLOURS, :3] = np.array(shades) * 255
    return result
