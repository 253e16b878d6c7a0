"""Small seeded mods that are full of layers, heirs, shared IDs and mistakes."""

import random

from editor.games.detection import ENGINES
from tests.mods import mod_from_text

LISTS = {
    "VehicleTypes": ["TANK", "JEEP", "BIKE"],
    "BuildingTypes": ["HUT", "FORT"],
    "Weapons": ["Gun", "Bomb"],
    "Warheads": ["HE", "Gun"],
    "VoxelAnims": ["TIRE", "PLATE", "DRUM"],
    "Animations": ["BOOM", "Bomb", "FLASH"],
    "Houses": ["Red", "Blue"],
}
UNIT = {
    "Primary": ["Gun", "Bomb", "gun", "Gunn"],
    "DebrisTypes": ["TIRE,PLATE", "DRUM,tire,PLATE", "PLATE"],
    "DebrisMaximums": ["1,2,3", "4,5,6", "7"],
    "Explosion": ["BOOM,Bomb", "FLASH, BOOM"],
    "Prerequisite": ["HUT", "FORT,HUT", "NEW"],
    "Owner": ["Red", "Blue,Red"],
    "Image": ["TANK", "JEEP", "HUT"],
    "Cost": ["1", "500", "1.5"],
    "Strenght": ["100"],
    "Name": ["Tank", "Gun"],
    "Mod.Key": ["TANK", "Bomb", "HUT,Red", "1"],
}
WEAPON = {"Warhead": ["HE", "Gun"], "Projectile": ["Shell"], "Anim": ["FLASH", "BOOM,FLASH"], "Range": ["4", "2,5"]}
RULES = {
    **dict.fromkeys(["TANK", "JEEP", "BIKE", "HUT", "FORT"], UNIT),
    **dict.fromkeys(["Gun", "Bomb"], WEAPON),
    **{name: {"ExpireAnim": ["BOOM"], "Warhead": ["HE"], "Elasticity": ["0,5", "0.5"]} for name in ["TIRE", "PLATE"]},
    "HE": {"AnimList": ["BOOM,FLASH"], "Verses": ["1%,2%,3%,4%,5%"], "Spread": ["2"]},
    "Shell": {"ROT": ["0", "4"], "Image": ["BOOM"]},
    "Red": {"Side": ["1", "Good"]},
    "General": {"RepairBay": ["HUT", "HUT,FORT"], "BaseUnit": ["TANK"]},
    "Sides": {"1": ["Red"], "Good": ["Blue,Red"]},
}
ART = {
    **{name: {"Voxel": ["yes"], "Cameo": ["TANK", "ICON"]} for name in ["TANK", "JEEP"]},
    **{name: {"ActiveAnim": ["FLASH"], "Foundation": ["2x2"], "Image": ["HUT"]} for name in ["HUT", "FORT"]},
    **{name: {"Next": ["FLASH", "BOOM"], "Rate": ["300"], "Warhead": ["HE"]} for name in ["BOOM", "Bomb", "FLASH"]},
}
PARENTS = {"JEEP": "TANK", "BIKE": "JEEP", "FORT": "HUT", "Bomb": "Gun"}


def random_mod(seed):
    chance = random.Random(seed)
    engine = chance.choice(list(ENGINES))

    def lists(share):
        chosen = {name: [entry for entry in entries if chance.random() < share] for name, entries in LISTS.items()}
        return "".join(f"[{name}]\n" + "".join(f"{n}={e}\n" for n, e in enumerate(chosen[name])) for name in chosen)

    def sections(table, share):
        rows = []
        for name, keys in [*table.items(), chance.choice(list(table.items()))]:  # One section may stand twice.
            if chance.random() < share:
                rows += [f"[{name}]", *(f"{key}={chance.choice(keys[key])}" for key in keys if chance.random() < 0.6)]
                rows += [f"{key}={chance.choice(keys[key])}" for key in keys if chance.random() < 0.03]
                if engine in ("vinifera", "ra2") and table is RULES and name in PARENTS:
                    rows += [f"$Inherits={PARENTS[name]}"] * (chance.random() < 0.6)
        return "\n".join([*rows, ""])

    placed = "[Units]\n0=Red,TANK,256,4,5\n[Structures]\n0=Blue,HUT,256,1,1\n"
    return mod_from_text(
        lists(0.8) + sections(RULES, 0.9),
        sections(ART, 0.8),
        engine,
        firestorm=lists(0.2) + sections(RULES, 0.3),
        map=placed + sections(RULES, 0.1),
        ai="[Force]\n0=2,TANK\n1=1,bike\n[Team]\nHouse=Red\n",
    )
