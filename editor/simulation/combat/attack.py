"""What one fighter deals: to each armour, and to another fighter."""

import math
from dataclasses import replace
from typing import NamedTuple

from editor.simulation.balance import WAVE_HITS, shot_damage
from editor.simulation.combat.fighter import Fighter, Gun
from editor.simulation.damage import Victim
from editor.simulation.reload import FirerKind


class Rate(NamedTuple):
    """Damage against one armour. `per` is "second", or for an aircraft "sortie" or "pass".

    Where `damage` is None, `note` says why. Otherwise a `note` says why the figure is approximate.
    """

    damage: float | None
    per: str = "second"
    weapon: str = ""
    note: str = ""


class Attack(NamedTuple):
    """The weapon that a fighter picks against a victim, and what each hit takes off it standing and lying."""

    gun: Gun
    standing: int
    prone: int


def usual_gun(fighter: Fighter, armor: str) -> Gun | None:
    """The weapon for a target on the ground, or else the one for a target in the air."""
    return fighter.gun_against(armor) or fighter.gun_against(armor, airborne=True)


def damage_rate(fighter: Fighter, armor: str, frames_per_second: float) -> Rate:
    """Direct hits on a standing target, with the weapon that the fighter picks for this armour."""
    if gun := usual_gun(fighter, armor):
        return rate_of(gun, armor, frames_per_second)
    return Rate(0) if any(fighter.guns) else Rate(None, note="It has no weapon.")


def rate_of(gun: Gun, armor: str, frames_per_second: float) -> Rate:
    damage = None if gun.unknown else shot_damage(gun.weapon, Victim(armor))
    per = "second" if gun.sortie is None else "pass" if gun.sortie.rounds is None else "sortie"
    if damage is None:
        return Rate(None, per, gun.name, gun.unknown or no_share(gun, armor))
    if gun.sortie:
        return Rate(damage * gun.sortie.shots, per, gun.name, gun.approximate)
    if gun.frames_per_shot is None:
        return Rate(None, per, gun.name, why_untimed(gun))
    return Rate(frames_per_second * damage / gun.frames_per_shot, per, gun.name, gun.approximate)


def no_share(gun: Gun, armor: str) -> str:
    return f"The warhead of {gun.name} has no entry in Verses for the armour {armor}."


def why_untimed(gun: Gun) -> str:
    if (run := gun.firer.run) and not run.fires:
        return f"It never fires: FireUp={run.release} lies past the {run.length} pictures of its firing sequence."
    return gun.untimed or (
        f"{gun.name} cannot fire again until the trail, wave, flames or sparks of its last shot are gone. "
        "How long they last is not known."
    )


def attack_on(fighter: Fighter, other: Fighter) -> Attack | str | None:
    """None if the fighter cannot hurt the other, and a sentence if what it does is not known."""
    gun = fighter.gun_against(other.target.armor, other.airborne, other.webbable)
    if gun is None or other.target.immune or (gun.firer.run and not gun.firer.run.fires):
        return None
    if gun.weapon.damage < 0 or (gun.firer.ammo == 0 and gun.firer.kind is not FirerKind.STRUCTURE):
        return None  # It heals, or it has nothing to fire.
    if gun.unknown or gun.frames_per_shot is None:
        return gun.unknown or why_untimed(gun)
    if gun.weapon.flames:
        return f"{gun.name} hurts by flames, whose damage varies too much with the distance to decide a fight."
    standing, prone = (shot_damage(gun.weapon, replace(other.victim, prone=lying)) for lying in (False, True))
    if standing is None or prone is None:
        return no_share(gun, other.target.armor)
    hits = _hits_a_shot(gun)
    return Attack(gun, round(standing / hits), round(prone / hits)) if standing > 0 else None


def frames_to_kill(attack: Attack | None, victim: Fighter) -> float:
    """The firing time that one kill costs in a long fight, reloading included. It is infinite if there is no kill."""
    if attack is None or (frames := attack.gun.frames_per_shot) is None:
        return math.inf
    strength, hits_a_shot = victim.target.strength, _hits_a_shot(attack.gun)
    stays_down = victim.prone_frames >= frames / hits_a_shot
    later = attack.prone if stays_down else attack.standing
    hits = 1 + math.ceil(max(strength - attack.standing, 0) / max(later, 1))
    if victim.target.cyborg and not stays_down:
        hits += math.ceil(max(1, strength // 4) / max(attack.prone, 1))
    return math.ceil(hits / hits_a_shot) * frames


def _hits_a_shot(gun: Gun) -> int:
    return WAVE_HITS if gun.weapon.wave_damage else 1
