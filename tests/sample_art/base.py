"""The sample's buildings and soldiers, modelled in voxels and then rendered as sprites."""

import copy

import numpy as np

from tests.sample_art.colours import CONCRETE, DARK, FIRE, GLASS, GREY, HOUSE, OLIVE, SKIN, STEEL
from tests.sample_art.solid import Solid


def slab(cells, top):
    reach = 17 * cells
    return Solid(reach + 8, top).box((-reach, reach), (-reach, reach), (0, 2), CONCRETE + 2, (1, 1))


def headquarters():
    solid = slab(2, 56).box((-28, 28), (-28, 28), (2, 15), CONCRETE, (0.3, 0.3))
    solid.paint(abs(solid.z - 12) < 1.5, HOUSE).box((-22, 22), (-22, 22), (14, 15), STEEL + 2)
    solid.box((-20, 6), (-6, 20), (15, 32), STEEL - 1).paint(abs(solid.z - 26) < 2, GLASS + 2)
    solid.box((-22, 8), (-8, 22), (30, 33), HOUSE, (0.7, 0.7)).ball((-7, 7, 33), 8, GREY - 3)
    solid.rod((-17, 17, 33), (-17, 17, 52), 0.9, DARK).box((20, 31), (-9, 9), (2, 11), STEEL)
    solid.box((30, 31), (-6, 6), (2, 9), DARK)
    for vent in (-14, -2, 10):
        solid.rod((vent, -15, 15), (vent, -15, 18), 3.5, STEEL - 2).rod((vent, -15, 17), (vent, -15, 18), 2.4, DARK)
    return solid


def camp():
    solid = slab(2, 40)
    for side in (-15, 15):
        solid.rod((-26, side, 2), (22, side, 2), 12.5, OLIVE).box((21, 23), (side - 3, side + 3), (2, 10), DARK)
    solid.paint((solid.grid == OLIVE) & (solid.x % 8 < 1), OLIVE + 3)
    solid.paint((solid.z > 2) & (abs(solid.x - 14) < 3), HOUSE)
    return solid.box((28, 29), (27, 28), (2, 34), GREY - 3).box((18, 28), (27, 28), (27, 34), HOUSE)


def works():
    solid = slab(3, 56).box((-44, 30), (-30, 30), (2, 32), STEEL, (0, 0.3))
    solid.paint((solid.z > 2) & (solid.x % 12 < 2), STEEL + 3).paint((solid.z > 2) & (solid.x > 23), HOUSE)
    solid.paint((solid.z > 31) & (abs(solid.y) < 7) & (solid.x % 12 > 4) & (solid.x < 20), GLASS + 2)
    solid.box((27, 31), (-18, 18), (2, 25), 0).box((26, 27), (-18, 18), (2, 25), DARK)
    solid.paint((abs(solid.x - 26.5) < 1) & (solid.z % 4 < 1) & (abs(solid.y) < 18) & (solid.z < 25), DARK - 4)
    solid.box((27, 49), (-18, 18), (1, 2), DARK - 2)
    solid.paint((solid.x > 31) & (abs(solid.y) < 1.5) & (solid.x % 8 < 4), FIRE)
    solid.box((-40, -4), (-45, -26), (2, 15), CONCRETE).box((-41, -3), (-46, -26), (15, 17), HOUSE)
    for stack in (-32, -16):
        solid.rod((stack, -36, 17), (stack, -36, 46), 4, CONCRETE).rod((stack, -36, 40), (stack, -36, 43), 4.2, HOUSE)
        solid.rod((stack, -36, 45), (stack, -36, 46), 2.8, DARK)
    return solid


def pad():
    solid = slab(2, 24).rod((0, 0, 2), (0, 0, 5), 29, HOUSE).rod((0, 0, 2), (0, 0, 5), 25, DARK - 2)
    bars = (abs(abs(solid.y) - 8) < 2) & (abs(solid.x) < 12) | (abs(solid.x) < 2) & (abs(solid.y) < 8)
    solid.paint(bars, GREY - 4).box((-32, -20), (20, 32), (2, 16), STEEL).paint(abs(solid.z - 12) < 2, GLASS + 2)
    return solid.box((-33, -19), (19, 33), (16, 18), HOUSE)


def rail_tower():
    solid = slab(1, 44).box((-12, 12), (-12, 12), (2, 26), CONCRETE, (0.26, 0.26))
    return solid.paint(abs(solid.z - 8) < 2, HOUSE).rod((0, 0, 26), (0, 0, 29), 8, DARK).mirror()


def rail_turret():
    solid = Solid(26, 44)
    solid.box((-10, 7), (-7, 7), (29, 38), HOUSE, (0.25, 0.25)).box((5, 25), (1, 3), (32, 35), STEEL - 2)
    for coil in (9, 13, 17):
        solid.box((coil, coil + 2), (0, 4), (31, 36), GLASS)
    return solid.mirror()


def apron():
    """The bib of the works, which lies before its door."""
    solid = Solid(90, 2).box((51, 85), (-24, 24), (0, 1), CONCRETE + 3)
    return solid.paint((abs(solid.y) < 1.5) & (solid.x % 8 < 4), FIRE)


def damaged(whole):
    """A copy with holes blown in it and soot around them."""
    solid = copy.deepcopy(whole)
    walls = np.argwhere((solid.grid > 0) & (solid.z > 8)) + solid.corner
    for centre in walls[np.random.RandomState(1).choice(len(walls), 7)]:
        apart = np.linalg.norm(np.stack([solid.x, solid.y, solid.z], axis=-1) - centre, axis=-1) / len(solid.grid)
        solid.paint(apart < 0.13, DARK + 2).fill((apart < 0.09) & (solid.z > 2), 0)
    return solid


def buildings():
    return {"HQ": headquarters(), "CAMP": camp(), "WORKS": works(), "PAD": pad(), "RAILTOWER": rail_tower()}


def soldier(grenadier, stride=0, firing=False):
    """A soldier at twice the final size, which renders more smoothly."""
    solid = Solid(18, 38)
    for side, step in ((-2.5, stride), (2.5, -stride)):
        solid.rod((step, side, 1), (0, side, 15), 2.2, OLIVE + 2)
        solid.box((step - 2, step + 4), (side - 2, side + 2), (0, 3), DARK)
    solid.box((-3, 3), (-5, 5), (14, 26), HOUSE).paint(abs(solid.z - 15) < 1, DARK)
    solid.box((-8 if grenadier else -5, -3), (-4, 4), (17, 25), OLIVE).ball((0.5, 0, 28.5), 3.2, SKIN)
    solid.ball((-0.3, 0, 30.7), (4, 4, 2.8), OLIVE if grenadier else STEEL)
    hand = np.array([6, -5, 31 if firing else 19]) if grenadier else np.array([7, -1, 24 if firing else 20])
    solid.rod((0, -6, 24), hand, 1.9, HOUSE).ball(hand, 1.8, SKIN)
    if grenadier:
        return solid.rod((0, 6, 24), (1, 7, 15), 1.9, HOUSE).ball(hand + np.array([1, 0, 2]), 2.2, DARK)
    solid.rod((0, 6, 24), hand + np.array([2, 1, 0]), 1.9, HOUSE)
    solid.rod(hand - np.array([6, 0, -1]), hand + np.array([8, 0, 1]), 1.3, DARK)
    return solid.ball(hand + np.array([9, 0, 1]), 2, FIRE - 3) if firing else solid
