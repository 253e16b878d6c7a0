"""A duel in a modder's words."""

from collections.abc import Sequence

from editor.simulation.combat.duel import Duel, Ending
from editor.simulation.combat.fighter import LONGEST_FIGHT
from editor.wording import counted

LEFT_OUT = (
    "Left out: who sees whom first, turning, closing from longer range, misses, splash and clusters, scattering, "
    "crushing, cloaking, death explosions and house bonuses."
)


def outcome_words(duel: Duel, names: Sequence[str], frames_per_second: float) -> str:
    """One sentence, after a warning if chance can turn it."""
    time = f"{(LONGEST_FIGHT if duel.frame is None else duel.frame) / frames_per_second:,.1f} s"
    if duel.winner is not None:
        left = f"{duel.health[duel.winner]:,} of {duel.fighters[duel.winner].target.strength:,} health"
        sentence = f"{names[duel.winner]} destroys {names[1 - duel.winner]} in {time}, and keeps {left}."
    elif duel.ending is Ending.DRAW:
        sentence = f"A draw: both are dead after {time}."
    else:
        sentence = (
            f"A stalemate: {f'both still stand after {time}' if any(duel.attacks) else 'neither can hurt the other'}."
        )
    return ("Too close to call. " if duel.too_close else "") + sentence


def setting_words(duel: Duel, names: Sequence[str]) -> str:
    """Who fires what, and from how far."""
    parts = [
        f"{name} fires {attack.gun.name}" if attack else f"{name} cannot hurt its opponent"
        for name, attack in zip(names, duel.attacks, strict=True)
    ]
    return f"At {counted(duel.cells, 'cell')}, {parts[0]} and {parts[1]}."


def doubt_words(duel: Duel) -> str:
    return f"Approximate. {duel.approximate}" if duel.approximate else ""
