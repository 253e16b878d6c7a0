"""Turns a mod's weapons into the inputs of `editor.simulation.balance`."""

from editor.mod.model import GameObject
from editor.parameters.firer import burst_delays
from editor.parameters.physics import has_later_physics, is_on, value_or
from editor.parameters.trails import flame_stream, stream_turns, trail_objects, trail_turns
from editor.parameters.warhead import blast_warhead, warhead_of
from editor.simulation.balance import WAVE_FRAMES, Flames, Weapon
from editor.simulation.reload import USUAL_PADDING, Reload

OTHER_EFFECTS = ("IsSonic", "UseFireParticles", "UseSparkParticles")


def weapon_of(weapon: GameObject) -> Weapon:
    projectile, warhead, reload = weapon.follow("Projectile"), weapon.follow("Warhead"), reload_of(weapon)
    is_dud = projectile is not None and projectile["Cluster"] <= 0 and not is_on(projectile, "Splits")
    beam_damage = weapon["AmbientDamage"] if weapon["IsRailgun"] else 0
    if beam_damage and warhead and warhead["EMEffect"]:  # Only the projectile makes a pulse; the beam hurts as ever.
        return Weapon(0, beam_damage, warhead_of(warhead), reload)
    if weapon["UseFireParticles"] and not (weapon["IsRailgun"] or has_later_physics(weapon)):
        return _flame_weapon(weapon, reload)
    if weapon["UseFireParticles"] or (weapon["IsSonic"] and has_later_physics(weapon)):
        return Weapon(0, beam_damage, None, reload)
    if weapon["IsSonic"]:
        return Weapon(0, beam_damage, blast_warhead(weapon), reload, weapon["AmbientDamage"])
    return Weapon(0 if is_dud else weapon["Damage"], beam_damage, blast_warhead(weapon), reload)


def has_other_effect(weapon: GameObject) -> bool:
    """Does it harm by waves, flames or sparks, which a flight does not show?"""
    return any(weapon[key] for key in OTHER_EFFECTS)


def reload_of(weapon: GameObject) -> Reload:
    effect_frames: int | None = 0
    if weapon["IsRailgun"]:
        turns = trail_turns(weapon)
        effect_frames = turns and turns + 1  # The trail loses a turn when the projectile ahead of it is removed.
    elif weapon["IsSonic"]:
        effect_frames = None if has_later_physics(weapon) else WAVE_FRAMES
    elif has_other_effect(weapon):
        turns = stream_turns(weapon)
        effect_frames = turns and turns + 1
    return reload_with(weapon, effect_frames)


def reload_with(weapon: GameObject, effect_frames: int | None) -> Reload:
    """Its timing, given for how long its effect keeps the firer from firing. None is not known."""
    written = value_or(weapon, "ROF.RandomDelay") or USUAL_PADDING
    padding = written[0], max(written[:2])
    return Reload(weapon["ROF"], weapon["Burst"], burst_delays(weapon), effect_frames != 0, effect_frames, padding)


def _flame_weapon(weapon: GameObject, reload: Reload) -> Weapon:
    """It deals only what its flames do, through their own warhead."""
    flame, stream = trail_objects(weapon)[1], flame_stream(weapon)
    if flame is None or stream is None or (warhead := flame.follow("Warhead")) is None:
        return Weapon(0, 0, None, reload)
    return Weapon(0, 0, warhead_of(warhead), reload, flames=Flames(flame["Damage"], stream.hits))
