"""Turns a mod's units and buildings into the fighters of `editor.simulation.combat`."""

import math
from collections.abc import Iterator
from dataclasses import replace

from editor.games.physics import Alters
from editor.mod.model import GameObject, Mod
from editor.parameters.firer import firer_of, firing_run, run_length, weapon_in
from editor.parameters.physics import has_later_physics, is_on, unmodelled_in, unmodelled_words
from editor.parameters.shot import fired_by
from editor.parameters.warhead import special_effect, warhead_of
from editor.parameters.weapon import weapon_of
from editor.schema.homes import Home
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.balance import Target, Weapon
from editor.simulation.combat.attack import Attack, attack_on
from editor.simulation.combat.fighter import Fighter, Gun, Rank, Sortie
from editor.simulation.damage import Victim
from editor.simulation.integers import truncate
from editor.simulation.reload import DRAWS, Firer, delay
from editor.units import HIGHEST_TECH_LEVEL, TICKS_PER_MINUTE

STRAFING_SHOTS, HOVERING_SHOTS = 5, 2
PRONE_FRAMES, LATER_PRONE_FRAMES = 90, 50


def fighter_of(unit: GameObject, rank: Rank = Rank.ROOKIE) -> Fighter:
    """A vehicle, soldier, aircraft or building, of a house with no factors of its own."""
    general, abilities, is_later = unit.mod.settings("General"), _abilities(unit, rank), has_later_physics(unit)
    is_soldier = unit.kind is Kind.INFANTRY
    target = Target(unit["Strength"], unit["Armor"], is_soldier and unit["Cyborg"], unit["Immune"])
    airborne = unit.kind is Kind.AIRCRAFT or is_on(unit, "JumpJet") or is_on(unit, "BalloonHover")
    lies_down = is_soldier and not (airborne or unit["Fearless"] or unit["Doggie"] or "FEARLESS" in abilities)
    healing_limit = 0
    if unit["SelfHealing"] or "SELF_HEAL" in abilities:
        share = 1.0 if is_later else unit.mod.settings("AudioVisual")["ConditionYellow"]
        healing_limit = min(truncate(target.strength * share) + 1, target.strength)
    return Fighter(
        unit.name,
        target,
        Victim(
            target.armor,
            veteran_armor=general["VeteranArmor"] if "STRONGER" in abilities else None,
            least_damage=int("CanC4" in unit.keys and not unit["CanC4"]),
        ),
        _guns(unit, rank),
        cost=unit["Cost"],
        aircraft=unit.kind is Kind.AIRCRAFT,
        airborne=airborne,
        webbable=is_soldier and not is_on(unit, "IsWebImmune"),
        prone_frames=(LATER_PRONE_FRAMES if is_later else PRONE_FRAMES)
        if lies_down and run_length(unit, "Down")
        else 0,
        healing_frames=max(_frames(general["RepairRate"]), 1) if healing_limit else 1,
        healing_limit=healing_limit,
        scores_weapons=not is_later,
        unknown=_left_out(Alters.DAMAGE, unit),
    )


def opponents(mod: Mod) -> Iterator[GameObject]:
    """The armed units and buildings that are meant to be built, which a fighter is worth comparing with."""
    return (unit for kind in TECHNOS for unit in mod.objects(kind) if _is_opponent(unit))


def usual_rival(unit: GameObject) -> GameObject:
    """An opponent to start with: one that it can aim at, near in Cost, and of another side if there is one."""
    fighter, owners, ally = fighter_of(unit), set(unit["Owner"]), None
    in_air = not any(gun and gun.anti_ground for gun in fighter.guns)
    kinds = TECHNOS if in_air else [Kind.INFANTRY if unit.kind is Kind.INFANTRY else Kind.VEHICLE]
    others = [other for kind in kinds for other in unit.mod.objects(kind)]
    for other in sorted(others, key=lambda other: (other.kind is Kind.AIRCRAFT, abs(other["Cost"] - fighter.cost))):
        if ally and other.kind is Kind.AIRCRAFT:
            break  # It is the last resort, as a duel with one has no result.
        if other.id == unit.id or not _is_opponent(other):
            continue
        is_enemy = owners.isdisjoint(other["Owner"])
        if (is_enemy or ally is None) and _fights_plainly(other, fighter, in_air):
            if is_enemy:
                return other
            ally = other
    return ally or unit


def is_meant_to_be_built(unit: GameObject) -> bool:
    return bool(0 <= unit["TechLevel"] <= HIGHEST_TECH_LEVEL and unit.text("Owner"))


def _is_opponent(unit: GameObject) -> bool:
    """An upgrade of a building has no Strength."""
    return bool(is_meant_to_be_built(unit) and unit["Strength"] > 0 and weapon_in(unit, "Primary"))


def _fights_plainly(unit: GameObject, victim: Fighter, in_air: bool) -> bool:
    if any(is_on(unit, key) for key in ("Naval", "Harvester", "Explodes")):
        return False
    fighter = fighter_of(unit)
    if fighter.airborne != in_air or fighter.unknown or not victim.gun_against(fighter.target.armor, in_air):
        return False
    return isinstance(attack_on(fighter, victim), Attack)


def gun_of(weapon: GameObject, unit: GameObject | None = None, rank: Rank = Rank.ROOKIE) -> Gun:
    """A weapon as `unit` fires it, or else a plain vehicle."""
    projectile, warhead = weapon.follow("Projectile"), weapon.follow("Warhead")
    figures, firer = weapon_of(weapon), firer_of(unit, weapon) if unit else Firer()
    if unit and rank is not Rank.ROOKIE:
        figures, firer = _promoted(unit, rank, figures, firer)
    flies = projectile is not None and not (projectile["Inviso"] or weapon["IsRailgun"])
    aircraft = unit if unit and unit.kind is Kind.AIRCRAFT else None
    return Gun(
        weapon.name,
        figures,
        firer,
        range=weapon["Range"],
        anti_air=(projectile is None or projectile["AA"]) and not (aircraft and not has_later_physics(weapon)),
        anti_ground=(projectile is None or projectile["AG"]) and not firer.sam,
        shares=dict(warhead_of(warhead).verses or {}) if warhead else {},
        webby=warhead is not None and is_on(warhead, "Webby"),
        projectile=fired_by(weapon, projectile) if projectile and flies and unit and not aircraft else None,
        prone_run=firing_run(unit, weapon, prone=True) if unit else None,
        sortie=_sortie(aircraft, projectile, figures, firer) if aircraft else None,
        unknown=_why_unknown(weapon, figures),
        untimed=_left_out(Alters.PACE, weapon),
        approximate=" ".join(_doubts(weapon, unit, firer)),
    )


def _guns(unit: GameObject, rank: Rank) -> tuple[Gun | None, Gun | None]:
    first, second = (weapon_in(unit, slot, elite=rank is Rank.ELITE) for slot in ("Primary", "Secondary"))
    primary = gun_of(first, unit, rank) if first else None
    if second is None or (unit.kind is Kind.AIRCRAFT and not has_later_physics(unit)):
        return primary, None
    secondary = gun_of(second, unit, rank)
    if secondary.weapon.wave_damage:  # A wave deals the AmbientDamage of the Primary, whichever slot fired it.
        secondary = replace(
            secondary, weapon=replace(secondary.weapon, wave_damage=first["AmbientDamage"] if first else 0)
        )
    if primary and primary.firer.sam:  # It fires both slots together.
        return replace(primary, weapon=replace(primary.weapon, twin=secondary.weapon)), None
    return primary, secondary


def _abilities(unit: GameObject, rank: Rank) -> set[str]:
    keys = {Rank.ROOKIE: (), Rank.VETERAN: ("VeteranAbilities",), Rank.ELITE: ("VeteranAbilities", "EliteAbilities")}
    return {ability.upper() for key in keys[rank] for ability in unit.names(key)}


def _promoted(unit: GameObject, rank: Rank, weapon: Weapon, firer: Firer) -> tuple[Weapon, Firer]:
    general, abilities, is_later = unit.mod.settings("General"), _abilities(unit, rank), has_later_physics(unit)
    if "FIREPOWER" in abilities and weapon.damage > 0:
        weapon = replace(weapon, damage=truncate((general["VeteranCombat"] + (not is_later)) * weapon.damage))
    if "ROF" in abilities:
        firer = replace(firer, veteran_rof=general["VeteranROF"], veteran_rof_multiplies=is_later)
    return weapon, firer


def _sortie(aircraft: GameObject, projectile: GameObject | None, weapon: Weapon, firer: Firer) -> Sortie:
    general = aircraft.mod.settings("General")
    shuffles, reload_rate = (
        (aircraft if key in aircraft.keys else general)[key] for key in ("CurleyShuffle", "ReloadRate")
    )
    delays = [max(delay(weapon.reload, firer, 1, draw), 1) for draw in DRAWS]
    rounds = firer.ammo if firer.ammo >= 0 else None
    pad_frames = (rounds or 0) * _frames(reload_rate)
    if projectile and projectile["ROT"] <= 1 and not projectile["Inviso"]:
        spacing = sum(max(weapon.reload.rof, frames) for frames in delays) / len(delays)
        return Sortie(STRAFING_SHOTS, rounds, spacing, pad_frames)
    # It looks a frame after its first shot and then at the pace of its mission, until the weapon is ready.
    mission = aircraft.mod.type((Kind.MISSION,), "Attack")
    look = max(_frames(mission["Rate"]) if mission else 0, 0) + DRAWS[1]
    spacing = sum(1 + look * math.ceil((frames - 1) / look) for frames in delays) / len(delays)
    spends_rounds = shuffles or has_later_physics(aircraft) or rounds == 0
    return Sortie(HOVERING_SHOTS, rounds if spends_rounds else None, spacing, pad_frames)


def _frames(minutes: float) -> int:
    return truncate(TICKS_PER_MINUTE * minutes)


def _why_unknown(weapon: GameObject, figures: Weapon) -> str:
    warhead = weapon.follow("Warhead")
    if special := next((key for key in ("Spawner", "Suicide") if is_on(weapon, key)), None):
        return f"{weapon.name} has {special}=yes, which is not simulated."
    if warhead is None:
        return f"{weapon.name} has no warhead."
    if figures.warhead is None:
        effect = special_effect(warhead)
        route = f"works by {effect}=yes in [{warhead.name}]" if effect else "harms by flames or waves"
        return f"{weapon.name} {route}, for which there is no damage figure."
    return _left_out(Alters.DAMAGE, weapon, warhead, weapon.mod.settings("CombatDamage"))


def _left_out(alters: Alters, *objects: GameObject | None) -> str:
    return unmodelled_words(key for key in unmodelled_in(*objects) if key.alters is alters)


def _doubts(weapon: GameObject, unit: GameObject | None, firer: Firer) -> Iterator[str]:
    if has_later_physics(weapon):
        yield f"The pace of fire in {weapon.mod.profile.label} is only partly known."
    if weapon["UseFireParticles"]:
        yield f"The figures of {weapon.name} are means at full range. Its flames differ up close, and on a structure."
    elif weapon["IsSonic"]:
        yield "A sonic wave hits a unit 82 to 89 times, which is taken as 84, and a structure once for each cell."
    if extra := _left_out(Alters.EFFECT, weapon.follow("Warhead")):
        yield extra
    if unit is None:
        return
    if firer.animated:
        yield f"{unit.name} also waits for a firing animation, which is left out."
    if is_on(unit, "IsGattling") or is_on(unit, "Gunner"):
        yield f"{unit.name} fires its first numbered weapons throughout."
    if is_on(unit, "DeployFire"):
        yield f"That {unit.name} deploys to fire one of its weapons is left out."
    if is_on(unit, "Naval") or is_on(unit, "LandTargeting"):
        yield f"Whether {unit.name} can aim at land or at water is left out."
    if firer.ammo > 0 and is_on(unit, "Reload"):
        yield f"The Ammo that {unit.name} regains by Reload is left out."
    if unit.kind is Kind.INFANTRY and not unit.sections(Home.IMAGE):
        yield f"{unit.name} has no art section, so its firing animation is left out."
