"""Turns a mod's warheads into the inputs of the damage rules."""

from editor.games.physics import Alters
from editor.mod.armour_shares import versus_shares
from editor.mod.model import GameObject
from editor.parameters.physics import has_later_physics, unmodelled_in, value_or
from editor.schema.numbers import leading_decimal
from editor.simulation.damage import CellSpread, Warhead
from editor.simulation.integers import truncate
from editor.simulation.towards_zero import chop, times
from editor.units import LEPTONS_PER_CELL

# Under the rules of CellSpread, each of these takes the place of the blast.
_SPECIAL_EFFECTS = (
    "MindControl", "IvanBomb", "ElectricAssault", "Parasite", "Temporal", "IsLocomotor", "Airstrike", "BombDisarm",
    "MakesDisguise", "NukeMaker", "DirectRocker", "Psychedelic",
)  # fmt: skip


def blast_warhead(weapon: GameObject) -> Warhead | None:
    """None when the weapon has no warhead, or one that does something else, such as a pulse, in place of a blast."""
    warhead = weapon.follow("Warhead")
    return None if warhead is None or special_effect(warhead) else warhead_of(warhead)


def special_effect(warhead: GameObject) -> str | None:
    """The key that makes a warhead do something other than plain damage."""
    names = _SPECIAL_EFFECTS if has_later_physics(warhead) else ("EMEffect", "Webby")
    return next((name for name in names if value_or(warhead, name)), None)


def warhead_of(warhead: GameObject) -> Warhead:
    limits = warhead.mod.settings("CombatDamage")
    known = all(key.alters is not Alters.DAMAGE for key in unmodelled_in(warhead, limits))
    if has_later_physics(warhead):
        cells, edge_share = (chop(_decimal(warhead, name)) for name in ("CellSpread", "PercentAtMax"))
        return Warhead(
            _verses(warhead),
            prone_damage=_decimal(warhead, "ProneDamage"),
            max_damage=limits["MaxDamage"],
            known=known,
            cell_spread=CellSpread(truncate(LEPTONS_PER_CELL * cells), edge_share),
        )
    own_least = value_or(warhead, "MinDamage", -1)
    return Warhead(
        _verses(warhead),
        warhead["Spread"],
        warhead["ProneDamage"],
        limits["MinDamage"] if own_least < 0 else own_least,
        limits["MaxDamage"],
        known,
    )


def _decimal(warhead: GameObject, name: str) -> float:
    """A percentage is multiplied by 0.01 and rounded towards zero, which can cost a point of damage."""
    text = warhead.text(warhead.key(name)) or ""
    percent = leading_decimal(text) if "%" in text else None
    return float(warhead[name]) if percent is None else times(percent, 0.01)


def _verses(warhead: GameObject) -> dict[str, float]:
    """The share of each armour. In an engine that has a key for each, that key has the last word."""
    armours = warhead.mod.catalogue.enums["Armor"].words
    if f"Versus.{armours[0]}" in warhead.keys:
        shares = versus_shares(warhead)
        return {armour: shares.get(armour.lower(), 1.0) for armour in armours}
    if f"Modifier.{armours[0]}" in warhead.keys:
        return {armour: warhead[f"Modifier.{armour}"] for armour in armours}
    return dict(zip(armours, warhead["Verses"], strict=False))
