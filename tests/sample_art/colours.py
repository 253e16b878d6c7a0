"""The sample's palette: sixteen rows, each running from light to dark. A material is the index of its usual shade."""

import numpy as np

AMBER = ((255, 228, 150), (226, 165, 48), (48, 30, 6))
CRIMSON = ((255, 150, 130), (200, 44, 40), (44, 6, 8))
# Sprites are drawn in this colour, which nothing else comes near, so that it lands on the house entries.
MARKER = ((255, 0, 255), (200, 0, 200), (40, 0, 40))
ROWS = (
    ((255, 255, 255), (170, 170, 170), (16, 16, 16)),
    AMBER,
    ((226, 232, 240), (142, 152, 166), (24, 28, 36)),
    ((104, 106, 114), (62, 64, 70), (8, 8, 10)),
    ((236, 230, 214), (180, 172, 154), (44, 40, 34)),
    ((220, 250, 255), (70, 190, 245), (8, 34, 80)),
    CRIMSON,
    ((255, 255, 230), (255, 200, 60), (150, 30, 8)),
    ((236, 214, 176), (184, 152, 108), (56, 42, 28)),
    ((214, 140, 92), (150, 84, 48), (34, 18, 12)),
    ((170, 184, 130), (104, 118, 76), (20, 26, 14)),
    ((255, 222, 190), (222, 164, 122), (70, 42, 28)),
    ((255, 255, 255), (190, 224, 245), (52, 108, 168)),
    ((150, 178, 206), (84, 112, 146), (14, 22, 38)),
    ((206, 170, 156), (136, 96, 88), (28, 16, 18)),
    ((176, 168, 160), (116, 108, 102), (26, 24, 22)),
)
USUAL_SHADE = 5
GREY, HOUSE, STEEL, DARK, CONCRETE, GLASS, RED, FIRE, SAND, RUST, OLIVE, SKIN, FOAM, SKY, DUSK, ROCK = (
    16 * row + USUAL_SHADE for row in range(16)
)


def colours(house=AMBER):
    rows = np.array([ROWS[0], house, *ROWS[2:]])
    ramps = [[np.interp(range(16), (0, USUAL_SHADE, 15), row[:, channel]) for channel in range(3)] for row in rows]
    return np.transpose(ramps, (0, 2, 1)).reshape(256, 3).astype(np.uint8)


def shade(material, depth):
    """The material's index at a depth from 0, its lightest, to 1."""
    return material - USUAL_SHADE + np.clip(np.round(np.multiply(depth, 15)), material == GREY, 15).astype(int)


def nearest(pixels, house):
    """Palette indices for RGBA pixels; those that are mostly clear become 0."""
    distance = ((pixels[..., None, :3] - colours(house)[1:].astype(float)) ** 2).sum(axis=-1)
    return np.where(pixels[..., 3] > 110, distance.argmin(axis=-1) + 1, 0).astype(np.uint8)
