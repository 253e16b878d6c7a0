"""The sample's voxel debris and vehicles."""

import numpy as np

from tests.sample_art.colours import DARK, FIRE, GLASS, GREY, HOUSE, OLIVE, RED, ROCK, RUST, STEEL
from tests.sample_art.solid import Solid


def debris():
    wheel = Solid(8, 8, -8).rod((0, -2, 0), (0, 2, 0), 6, DARK)
    wheel.paint((np.arctan2(wheel.z, wheel.x) * 6 / np.pi % 2 < 1) & (np.hypot(wheel.x, wheel.z) > 5), DARK - 3)
    wheel.rod((0, -3, 0), (0, 3, 0), 3.6, 0).rod((0, -2, 0), (0, 2, 0), 3.6, STEEL - 4)
    wheel.rod((0, -3, 0), (0, 3, 0), 1.6, RED)
    plate = Solid(8, 8, -8).box((-6, 6), (-4, 4), (-1, 1), STEEL)
    plate.fill(plate.x + plate.y > 6, 0).paint(abs(plate.x + 2) < 1.5, HOUSE).paint(plate.x + plate.y > 4, RUST)
    drum = Solid(8, 8, -8).rod((0, 0, -5), (0, 0, 5), 3.8, RED)
    drum.paint(abs(drum.z) < 1, FIRE).paint(abs(drum.z) > 4, RED + 3).box((1, 2), (0, 1), (4, 6), STEEL)
    return {"WHEEL": wheel, "PLATE": plate, "DRUM": drum, "BOULDER": rock(7), "SHARD": rock(3)}


def rock(radius, colour=ROCK):
    solid = Solid(12, 12, -12)
    random = np.random.RandomState(radius)
    for number in range(7):
        solid.ball(random.uniform(-0.4, 0.4, 3) * radius, radius * 0.75, colour + number % 4 - 2)
    return solid


def tracked(length, width):
    hull = Solid().box((-length + 2, length - 2), (width - 5, width), (0, 5), DARK)
    for end in (-length + 2.5, length - 2.5):
        hull.rod((end, width - 5, 2.8), (end, width, 2.8), 2.6, DARK)
    hull.paint(np.floor(hull.x) % 2 == 0, DARK + 3)
    for axle in np.linspace(-length + 3, length - 3, 5).round():
        hull.rod((axle, width - 1, 2.5), (axle, width, 2.5), 1.6, STEEL)
    hull.box((-length, length), (-width + 4, width - 4), (3, 9), STEEL, (0.6, 0.15))
    hull.box((-length, length), (width - 5, width), (5, 7), HOUSE, (1, 0))
    hull.paint((hull.z > 8) & (hull.x < -length + 9) & (np.floor(hull.x) % 2 == 0) & (hull.y < 3), DARK)
    return hull.box((length - 3, length - 1), (3, 5), (5, 7), FIRE - 3)


def wheeled(length, width, axles):
    hull = Solid().box((-length, length), (-width + 3, width - 3), (3, 6), DARK)
    for axle in axles:
        hull.rod((axle, width - 3, 4), (axle, width, 4), 3.9, DARK)
        hull.rod((axle, width - 1, 4), (axle, width, 4), 1.8, STEEL - 3)
    return hull


def tank():
    turret = Solid().box((-8, 7), (-6, 6), (9, 14), HOUSE, (0.4, 0.4)).box((4, 8), (-2, 2), (10, 13), STEEL + 2)
    turret.rod((7, 0, 12), (17, 0, 12), 1.2, STEEL - 2).rod((14, 0, 12), (17, 0, 12), 1.7, DARK)
    turret.rod((-2, 2, 14), (-2, 2, 15), 2.2, STEEL).box((-6, -5), (-4, -3), (13, 21), DARK)
    return tracked(16, 11).mirror(), turret


def strider():
    turret = Solid().rod((-2, 0, 9), (-2, 0, 11), 5, DARK).box((-11, 4), (-7, 7), (11, 17), HOUSE, (0.3, 0.4))
    turret.box((2, 20), (1, 3), (13, 16), STEEL - 2).box((2, 18), (0, 1), (14, 15), GLASS)
    for coil in (7, 11, 15):
        turret.box((coil, coil + 2), (0, 4), (12, 17), GLASS)
    return tracked(18, 12).mirror(), turret.box((-7, -1), (0, 2), (17, 18), STEEL).mirror()


def raider():
    hull = wheeled(13, 10, (-9, 9)).box((-14, 16), (-6, 6), (5, 9), HOUSE, (1.1, 0.3))
    hull.box((-4, 7), (-4, 4), (9, 12), GLASS + 3, (0.9, 0.3)).box((-3, 3), (-3, 3), (12, 13), HOUSE)
    hull.box((-9, -7), (2, 4), (8, 12), DARK).box((-13, -4), (2, 6), (12, 15), STEEL)
    return (hull.box((-4, -3), (3, 5), (13, 14), FIRE).box((13, 15), (3, 5), (6, 7), FIRE - 3).mirror(),)


def mortar():
    hull = tracked(16, 11).box((-11, -1), (3, 6), (8, 15), HOUSE, (0.4, 0)).box((6, 12), (0, 4), (9, 11), HOUSE)
    hull.rod((-8, 0, 9), (5, 0, 24), 2.8, STEEL + 2).rod((3, 0, 21.7), (5, 0, 24), 3.4, HOUSE)
    return (hull.rod((0, 0, 18.3), (6, 0, 25.2), 1.7, 0).mirror(),)


def truck(length, axles):
    hull = wheeled(length, 10, axles).box((-length, length), (-8, 8), (6, 9), STEEL)
    hull.box((length - 10, length), (-8, 8), (9, 16), HOUSE, (0.3, 0.15))
    hull.paint((hull.x > length - 7) & (abs(hull.z - 13) < 1.2) & (abs(hull.y - 6) > 0.6), GLASS + 3)
    return hull.box((length - 1, length), (4, 7), (7, 9), FIRE - 3)


def flak_van():
    turret = Solid().rod((0, 0, 9), (0, 0, 14), 3.5, DARK).box((-4, 4), (0, 3), (13, 18), HOUSE)
    for height in (13, 17):
        turret.rod((-2, 3, height), (8, 3, height + 6), 1.6, GREY - 3).ball((8, 3, height + 6), 1.7, RED)
    return truck(16, (-10, 10)).mirror(), turret.mirror()


def hailer():
    hull = truck(19, (-14, -5, 13)).box((-6, -3), (1, 4), (9, 15), DARK)
    for side in (2.2, 6):
        for height in (11, 15):
            hull.rod((-17, side, height), (4, side, height + 9), 2.3, OLIVE)
            hull.ball((4, side, height + 9), 1.6, RED)
    return (hull.paint((hull.grid == OLIVE) & (abs(hull.x + hull.z * 0.43) < 2), HOUSE).mirror(),)


def kestrel():
    hull = Solid().ball((3, 0, 6), (14, 4.2, 4), STEEL).rod((-19, 0, 8), (-5, 0, 6), 1.7, STEEL)
    hull.ball((9, 0, 8), (5, 2.6, 2.6), GLASS + 2).box((-3, 4), (0, 9), (6, 8), HOUSE)
    hull.rod((0, 13, 5), (0, 13, 9), 5.6, HOUSE).rod((0, 13, 7), (0, 13, 10), 4, 0)
    hull.rod((0, 13, 5), (0, 13, 7), 4, DARK).rod((0, 13, 7), (0, 13, 8), 1.5, STEEL)
    hull.box((-21, -14), (0, 1), (8, 15), HOUSE, (0.3, 0)).box((-20, -16), (0, 6), (8, 9), HOUSE)
    return (hull.rod((-1, 6, 4), (8, 6, 4), 1.4, DARK).mirror(),)


def vehicles():
    """The body of each, and its turret if it has one."""
    return {
        "TANK": tank(),
        "STRIDER": strider(),
        "RAIDER": raider(),
        "MORTAR": mortar(),
        "FLAKVAN": flak_van(),
        "HAILER": hailer(),
        "KESTREL": kestrel(),
    }
