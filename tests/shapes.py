"""Mods that grow in one direction. Each shape gives the texts of a mod's files, by name, for a size."""

import random
import string

from editor.storage.opening import open_mod

TANK = "[VehicleTypes]\n0=T\n[H]\nSpread=1\n[T]\nCost=1\n"
ART = "[T]\nVoxel=yes\n"


def each(count, text, joint=""):
    """The text `count` times, with {n} for its number, {next} for the next one and {word} for a name of its own."""
    chance = random.Random(1)
    words = ["".join(chance.choices(string.ascii_lowercase, k=8)) for _ in range(count)]
    return joint.join(text.format(n=n, next=n + 1, word=word) for n, word in enumerate(words))


def rules(text, art=""):
    return {"rules.ini": TANK + text, "art.ini": ART + art}


def splitting(count, more=""):
    link = "[W{n}]\nProjectile=P{n}\n" + more + "[P{n}]\nSplits=yes\nCluster=2\nAirburstWeapon=W{next}\n"
    return "Primary=W0\n[Weapons]\n" + each(count, "{n}=W{n}\n") + each(count, link)


def last_first(count):
    return "".join(f"{n}=W{count - 1 - n}\n" for n in range(count))


def included(count, text):
    files = {f"{n}.ini": text.format(n=n) for n in range(count)}
    return rules("[$Include]\n" + each(count, "{n}={n}.ini\n")) | files


def animations(count, text):
    return rules("Explosion=A0\n[Animations]\n" + each(count, "{n}=A{n}\n"), each(count, "[A{n}]\n" + text))


SHAPES = {
    "chain of splitting weapons": lambda n: rules(splitting(n, "Warhead=H\n")),
    "ring of splitting weapons": lambda n: rules(splitting(n, "Warhead=H\n").replace(f"=W{n}\n", "=W0\n")),
    "chain of weapons that crash": lambda n: rules(splitting(n).replace(each(n, "{n}=W{n}\n"), last_first(n))),
    "chain of unused weapons that crash": lambda n: rules(splitting(n).removeprefix("Primary=W0\n")),
    "chain of trailers": lambda n: animations(n, "TrailerAnim=A{next}\nTrailerSeperation=1\n"),
    "chain of debris": lambda n: animations(n, "Bouncer=yes\nExpireAnim=A{next}\n"),
    "chain of heirs": lambda n: rules(each(n, "[S{n}]\n$Inherits=S{next}\nDamage=x\nBurst=0\n")),
    "list of missing animations": lambda n: rules(f"Explosion={each(n, '{word}', ',')}\n"),
    "list of misspelt animations": lambda n: rules(
        f"Explosion={each(n, '{word}x', ',')}\n[Animations]\n" + each(n, "{n}={word}\n"), each(n, "[{word}]\nRate=1\n")
    ),
    "list of missing prerequisites": lambda n: rules(f"Prerequisite={each(n, '{word}', ',')}\n"),
    "list of debris": lambda n: rules(
        f"MaxDebris=1\nDebrisTypes={each(n, 'D{n}', ',')}\n" + each(n, "[D{n}]\nDuration=1\n")
    ),
    "list of debris without sections": lambda n: rules(f"MaxDebris=1\nDebrisTypes={each(n, 'D{n}', ',')}\n"),
    "houses and owners": lambda n: rules(
        "[Houses]\n"
        + each(n, "{n}=H{n}\n")
        + "[InfantryTypes]\n"
        + each(n, "{n}=I{n}\n")
        + each(n, "[I{n}]\nOwner=H{n}\n")
    ),
    "houses and sides": lambda n: rules(
        "[Houses]\n"
        + each(n, "{n}=H{n}\n")
        + "[Sides]\n"
        + each(n, "S{n}={word}\n")
        + each(n, "[H{n}]\nSide={word}\nColor={word}\n")
        + "[Colors]\n"
        + each(n, "C{n}=1,2,3\n")
    ),
    "listed units without sections": lambda n: rules("[InfantryTypes]\n" + each(n, "{n}={word}\n")),
    "listed weapons without sections": lambda n: rules("[Weapons]\n" + each(n, "{n}={word}\n")),
    "units with one broken weapon": lambda n: rules(
        "[W]\nDamage=1\n[InfantryTypes]\n" + each(n, "{n}=I{n}\n") + each(n, "[I{n}]\nPrimary=W\nImage=T\n"), "Odd=1\n"
    ),
    "weapons with one projectile": lambda n: rules(
        "[P]\nVoxel=yes\n[Weapons]\n" + each(n, "{n}=W{n}\n") + each(n, "[W{n}]\nProjectile=P\nWarhead=H\n")
    ),
    "infantry without sequences": lambda n: rules(
        "[InfantryTypes]\n" + each(n, "{n}=I{n}\n") + each(n, "[I{n}]\nCost=1\n"),
        each(n, "[I{n}]\nSequence={word}x\n[{word}]\nReady=0,1,1\n"),
    ),
    "Tiberiums in one slot": lambda n: rules("[Tiberiums]\n" + each(n, "0x{n}={word}\n")),
    "unlisted units": lambda n: rules(each(n, "[{word}]\nStrength=1\nCost=1\n")),
    "unknown keys": lambda n: rules(each(n, "{word}=1\n")),
    "repeated keys": lambda n: rules(each(n, "Cost={n}\n")),
    "repeated sections": lambda n: rules(each(n, "[T]\nCost={n}\n")),
    "odd lines": lambda n: rules(each(n, "Cost {n}\n;[S{n}]\nA=1 // b\n")),
    "included sections": lambda n: included(n, "[S{n}]\nDamage=1\n"),
    "included parts of one list": lambda n: included(n, "[InfantryTypes]\n{n}=I{n}\n"),
    "missing includes": lambda n: rules("[$Include]\n" + each(n, "{n}={n}.ini\n")),
}


def opened(folder, files):
    """Vinifera is the engine that has both includes and inheritance."""
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, "ascii")
    return open_mod(folder, "vinifera" if "$In" in files["rules.ini"] else None)
