"""The sample's explosions, puffs and splashes: clouds of shaded discs, as frames of palette indices."""

import numpy as np

from tests.sample_art.colours import FIRE, FOAM, GREY, RED, SAND, shade


def frames(side, count, discs):
    """`discs(age)` gives (x, y, radius, material, depth) from back to front, for an age between 0 and 1."""
    y, x = np.mgrid[:side, :side] - side / 2 + 0.5
    result = np.zeros((count, side, side), np.uint8)
    for number, canvas in enumerate(result):
        for across, down, radius, material, depth in discs((number + 0.6) / count):
            from_light = np.hypot(x - across + radius * 0.3, y - down + radius * 0.4) / max(radius, 1)
            inside = np.hypot(x - across, y - down) <= radius
            canvas[inside] = shade(material, depth + 0.26 * from_light**2)[inside]
    return result


def scatter(count):
    """A direction on the screen and two random fractions for each speck."""
    angle = np.arange(count) * 2.39996
    first, second = np.random.RandomState(count).uniform(size=(2, count))
    return zip(np.cos(angle), np.sin(angle), first, second, strict=True)


def swell(age, peak=0.25):
    """From 0 up to 1 at the peak, and back to 0 at the age of 1."""
    return float(np.sqrt(np.interp(age, (0, peak, 1), (0, 1, 0))))


def explosion(size):
    def discs(age):
        spread = size * (1 - (1 - age) ** 3)
        for across, down, reach, bulk in sorted(scatter(26), key=lambda speck: -speck[2]):
            heat = age * 1.25 + reach * 0.55 - 0.35
            material, depth = (FIRE, heat) if heat < 0.8 else (GREY, 1.05 - age * 0.6)
            radius = size * (0.24 + 0.2 * bulk) * swell(age / (0.8 + 0.25 * bulk))
            yield (
                across * reach * spread,
                down * reach * spread * 0.6 - age * size * (1.3 - reach),
                radius,
                material,
                depth,
            )
        for across, down, reach, _ in scatter(12) if age < 0.6 else ():
            far = size * age * (1.6 + reach)
            yield across * far, (down * 0.5 - 0.6) * far + size * age**2 * 2, 0.8, FIRE, age

    return discs


def dust(age):
    for across, down, reach, bulk in sorted(scatter(11), key=lambda speck: speck[1]):
        far = (5 + 8 * reach) * age**0.6
        yield across * far, down * far / 2 - 5 * age * bulk, (2.4 + 2 * bulk) * swell(age), SAND, 0.05 + 0.2 * reach


def smoke(age):
    for across, down, reach, bulk in scatter(5):
        far = 1 + 4 * age * reach
        yield across * far, down * far - 8 * age, (2 + 1.6 * bulk) * swell(age, 0.4), GREY, 0.55 - 0.35 * age


def spark(age):
    yield 0, -1, 4 * swell(age * 1.8, 0.2), FIRE, 0
    for across, down, reach, _ in scatter(9):
        for behind in (0.7, 0.8, 0.9, 1):
            far = (8 + 7 * reach) * age * behind
            yield across * far, (down * 0.5 - 0.55) * far + 4 * age**2, 0.75, FIRE, age * 0.7


def splash(height):
    def discs(age):
        for across, down, reach, bulk in sorted(scatter(34), key=lambda speck: speck[1]):
            far = reach * height * 0.45 * age**0.7
            rise = height * (1.1 - reach) * (0.4 + 0.6 * bulk) * 4 * age * (1 - age)
            yield across * far, down * far / 2 - rise, (1 + height * 0.07 * bulk) * swell(age), FOAM, 0.3 * reach

    return discs


def ripple(age):
    for radius in (17 * age, 17 * age - 6):
        for angle in np.linspace(0, 2 * np.pi, 90) if radius > 0 else ():
            yield radius * np.cos(angle), radius * np.sin(angle) / 2, 0.7, FOAM, 0.8 * age


def muzzle(age):
    for across, down, reach, _ in scatter(7):
        yield across * reach * 7 * age, down * reach * 5 * age, 3 * swell(age), FIRE, age * reach


def beacon(age):
    """Frames 0 to 3 light up, and frames 4 to 11 pulse."""
    glow = age * 3 if age < 1 / 3 else 0.8 + 0.2 * np.cos((age - 1 / 3) * 3 * np.pi)
    yield 0, 0, 1 + 4 * glow**2, RED, 0.75 - 0.7 * glow
    yield 0, 0, 2.2 * glow**2, FIRE, 0


def flame(size):
    def discs(age):
        for across, down, reach, bulk in sorted(scatter(9), key=lambda speck: -speck[2]):
            flicker = 0.75 + 0.25 * np.sin(2 * np.pi * (age + bulk))
            yield across * reach * size, (down - 0.4) * reach * size, size * 0.7 * flicker, FIRE, reach * 0.8 - 0.1

    return discs


def animations():
    return {
        "DUST": frames(40, 10, dust),
        "SPARK": frames(36, 6, spark),
        "BOOM": frames(72, 14, explosion(15)),
        "BIGBOOM": frames(120, 20, explosion(26)),
        "SMOKE": frames(32, 8, smoke),
        "SPLASH": frames(56, 12, splash(22)),
        "BIGSPLASH": frames(104, 12, splash(44)),
        "RIPPLE": frames(40, 10, ripple),
        "MUZZLE": frames(24, 4, muzzle),
        "BEACON": frames(16, 12, beacon),
        "EMBER": frames(16, 8, flame(3)),
        "COMET": frames(40, 8, flame(8)),
    }
