"""Turns a mod's warheads into the inputs of the damage rules."""

from editor.games.physics import Alters
from editor.mod.model import GameObject
from editor.parameters.physics import unmodelled_in
from editor.simulation.damage import Warhead


def blast_warhead(weapon: GameObject) -> Warhead | None:
    """None when the weapon has no warhead, or one that makes a pulse or a web in place of a blast."""
    warhead = weapon.follow("Warhead")
    return None if warhead is None or warhead["EMEffect"] or warhead["Webby"] else warhead_of(warhead)


def warhead_of(warhead: GameObject) -> Warhead:
    limits = warhead.mod.settings("CombatDamage")
    own_least = warhead["MinDamage"] if "MinDamage" in warhead.keys else -1
    return Warhead(
        _verses(warhead),
        warhead["Spread"],
        warhead["ProneDamage"],
        limits["MinDamage"] if own_least < 0 else own_least,
        limits["MaxDamage"],
        known=all(key.alters is not Alters.DAMAGE for key in unmodelled_in(warhead)),
    )


def _verses(warhead: GameObject) -> dict[str, float]:
    """The share of each armour. In an engine that has a Modifier key for each, that key has the last word."""
    armours = warhead.mod.catalogue.enums["Armor"].words
    if f"Modifier.{armours[0]}" in warhead.keys:
        return {armour: warhead[f"Modifier.{armour}"] for armour in armours}
    return dict(zip(armours, warhead["Verses"], strict=False))
