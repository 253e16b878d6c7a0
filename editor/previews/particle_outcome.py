"""A particle system in a scene: one run of it, the means over many runs, and their words."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from editor.cancellation import Checkpoint
from editor.errors import Refusal
from editor.mod.model import GameObject
from editor.parameters.emitters import DAMAGE_OFFSET, hosted_by, particles_of
from editor.parameters.faults import crash_of, particle_faults, system_faults
from editor.parameters.firer import carriers, firer_of
from editor.parameters.mounts import mount_of
from editor.parameters.particles import require_known, system_of
from editor.parameters.physics import has_later_physics
from editor.parameters.weapon import reload_with
from editor.previews.words import duration, seconds
from editor.schema.kinds import Kind
from editor.simulation.damage import hit
from editor.simulation.muzzle import Mount, muzzle_in
from editor.simulation.particles.dice import Dice
from editor.simulation.particles.parameters import CLOUDS, ParticleType, SystemType
from editor.simulation.particles.particle import Hit, World
from editor.simulation.particles.system import MOST_PARTICLES, System
from editor.simulation.reload import Firer, Reload, mean_interval
from editor.simulation.scene import Point, Scene, within_bounds
from editor.simulation.victims import cell_centre, cell_of, victim_of
from editor.wording import counted

# Work is counted in steps: one for each turn, and one for each particle in it.
RUN_STEPS, ODDS_STEPS, SWEEP_STEPS = 80_000, 50_000, 8_000
MOST_RUNS = 200
MOST_KINDS_NAMED = 2
PLAIN_VEHICLE = Firer()
APPROXIMATE = "This is approximate: it follows an earlier game's rules, and leaves out damage."


class Host(NamedTuple):
    """The unit that gives off a system, `offset` leptons from its position."""

    name: str
    offset: Point
    once_damaged: bool


@dataclass(frozen=True)
class Emission:
    """All that the particles take from the mod. Only a weapon has a `reload`."""

    system: SystemType
    among_units: bool
    approximate: bool
    notice: str
    reload: Reload | None = None
    firer: Firer = PLAIN_VEHICLE
    firer_name: str = "a vehicle"
    mount: Mount | None = None
    host: Host | None = None


def emission_of(obj: GameObject, carrier: GameObject | None, among_units: bool) -> Emission:
    source = obj.follow("AttachedParticleSystem") if obj.kind is Kind.WEAPON else obj
    if source is None:
        raise Refusal(crash_of(obj))
    require_known(source)
    faults = [*(system_faults(source) if source.kind is Kind.PARTICLE_SYSTEM else ())]
    faults += [fault for particle in particles_of(source) for fault in particle_faults(particle)]
    notice = faults[0].message if faults else crash_of(obj) if obj.kind is Kind.WEAPON else ""
    emission = Emission(system_of(source), among_units, has_later_physics(obj), notice)
    if obj.kind is not Kind.WEAPON:
        return replace(emission, host=_host(carrier, obj)) if carrier and not among_units else emission
    if unit := carrier or next(iter(carriers(obj)), None):
        emission = replace(emission, firer=firer_of(unit, obj), firer_name=unit.name, mount=mount_of(unit, obj))
    return replace(emission, reload=reload_with(obj, None))


def _host(unit: GameObject, system: GameObject) -> Host | None:
    key = next((key for hosted, key in hosted_by(unit) if hosted.id == system.id), None)
    return Host(unit.name, unit[key], key == DAMAGE_OFFSET) if key else None


class Run:
    """One system from its first turn. Flames and a weapon's particles leave the muzzle; others start at the target."""

    def __init__(self, emission: Emission, scene: Scene, seed: int) -> None:
        self.emission, kind = emission, emission.system
        dice, self.host_place = Dice(seed), cell_centre(scene.terrain, cell_of(scene.origin))
        # Some rules go by the game's frame counter and by object numbers, which differ from shot to shot.
        self._start = dice.below(1000) if seed else max(kind.spawn_frames, 1) - 1
        world = World(scene.terrain, scene.units if emission.among_units else (), dice, self._start, seed)
        if emission.reload or kind.behaviour == "Fire":
            self.system = System(kind, world, muzzle_in(scene, emission.mount), scene.target.centre)
        elif emission.host:
            place = (own + moved for own, moved in zip(self.host_place, emission.host.offset, strict=True))
            self.system = System(kind, world, within_bounds(*place))
        else:
            self.system = System(kind, world, scene.target.centre if emission.among_units else scene.origin)
        self.steps, self.stopped = 0, ""

    def turns(self) -> Iterator[System]:
        """The system after each turn, until it is spent or `stopped` says why it goes no further."""
        system = self.system
        try:
            if system.kind.behaviour in (*CLOUDS, None) and not self.emission.reload:
                system.seed()
            while not system.is_spent:
                system.take_turn()
                if len(system.particles) > MOST_PARTICLES:
                    self.stopped = f"It is cut off at {MOST_PARTICLES:,} particles."
                    return
                self.steps += 1 + len(system.particles)
                yield system
        except ZeroDivisionError:
            self.stopped = "The game would crash, dividing by zero."

    def doses(self) -> Iterator[tuple[int, Hit, int | None]]:
        """Each hit so far, with its turn and the strength that it takes. None is not known."""
        for dose in self.system.world.hits:
            unit, warhead = self.system.world.units[dose.victim], dose.particle.warhead
            if dose.damage and warhead and unit.kind != "tree" and not self.emission.approximate:
                yield dose.frame - self._start, dose, hit(dose.damage, warhead, victim_of(unit), dose.distance)

    def reload(self) -> Reload | None:
        """The weapon's timing, with this run's length as its lock. None unless the system is known to leave."""
        system, reload = self.system, self.emission.reload
        if reload is None or self.stopped or not system.is_spent or not (system.closed or system.kind.lifetime > 0):
            return None
        return replace(reload, effect_frames=(system.turns if system.closed else system.kind.lifetime) + 1)


class Means(NamedTuple):
    """`cut_off` says why a run did not reach its end; the figures then cover only what came before."""

    runs: int
    frames: float
    particles: float
    target_damage: float | None
    frames_per_shot: float | None
    cut_off: str

    def figures(self, frames_per_second: float) -> dict[str, float]:
        figures = {"Lasts (s)": self.frames / frames_per_second, "Particles": self.particles}
        if self.frames_per_shot is not None:
            figures = {"Time between shots (s)": self.frames_per_shot / frames_per_second} | figures
        if self.target_damage is not None:
            figures = {"Damage to the target": self.target_damage} | figures
        return dict.fromkeys(figures, math.nan) if self.cut_off else figures


def means_of(emission: Emission, scene: Scene, checkpoint: Checkpoint, steps: int = ODDS_STEPS) -> Means:
    runs: list[Run] = []
    cut_off = ""
    while steps > 0 and len(runs) < MOST_RUNS and not cut_off:
        runs.append(run := Run(emission, scene, len(runs) + 1))
        for system in run.turns():
            checkpoint()
            if run.steps > RUN_STEPS:
                run.stopped = f"It is cut off after {system.turns:,} frames, and has not ended by then."
                break
        steps, cut_off = steps - run.steps, run.stopped
    doses = [damage for run in runs for _, dose, damage in run.doses() if dose.victim == 0]
    harms = any(map(_harms, emission.system.particles.values())) and not emission.approximate and None not in doses
    paces = [mean_interval(reload, emission.firer) for run in runs if (reload := run.reload())]
    return Means(
        len(runs),
        fmean(run.system.turns for run in runs),
        fmean(run.system.born for run in runs),
        sum(filter(None, doses)) / len(runs) if harms and scene.target.kind not in ("ground", "tree") else None,
        fmean(paces) if len(paces) == len(runs) else None,
        cut_off,
    )


def sentence(emission: Emission, means: Means | None, frames_per_second: float) -> str:
    """Without `means`, it tells only what the keys say outright."""
    kinds = list(emission.system.particles.values())[:MOST_KINDS_NAMED]
    parts = [_particle_words(kind, emission, frames_per_second) for kind in kinds] or ["It holds no particle."]
    if means:
        parts.insert(0, means.cut_off or _mean_words(emission, means, frames_per_second))
    if host := emission.host:
        parts.insert(
            0, f"{host.name} gives this off {'once down to yellow health' if host.once_damaged else 'all the time'}."
        )
    return " ".join(filter(None, [*parts, APPROXIMATE * emission.approximate]))


def _harms(kind: ParticleType) -> bool:
    return kind.behaviour in ("Gas", "Fire") and bool(kind.damage and kind.warhead and kind.damage_frames)


def _particle_words(kind: ParticleType, emission: Emission, frames_per_second: float) -> str:
    least, most = (seconds(frames, frames_per_second) for frames in kind.lifespan)
    facts = [] if kind.behaviour in ("Fire", "Spark") else [f"lives {least}" + f" to {most}" * (most != least)]
    if _harms(kind) and not emission.approximate:
        every = counted(kind.damage_frames, "frame")
        facts.append(f"deals {kind.damage:,} damage, before armour, to whatever is in its cell every {every}")
    return f"Each {kind.name} {' and '.join(facts)}." if facts else ""


def _mean_words(emission: Emission, means: Means, frames_per_second: float) -> str:
    words = f"It makes {counted(round(means.particles), 'particle')}"
    words += f" and lasts {duration(round(means.frames), frames_per_second)}."
    if means.target_damage is not None:
        words += f" A target that stays put takes about {means.target_damage:,.0f} damage."
    if emission.reload is None:
        return words
    if means.frames_per_shot is None:
        return f"{words} Its particle system never ends, so the firer jams after one shot."
    rof = emission.reload.rof
    cause = "ROF sets the pace" if rof > means.frames else f"the particles set the pace, not ROF={rof}"
    every = duration(round(means.frames_per_shot), frames_per_second)
    return f"{words} At this distance {emission.firer_name} fires every {every}: {cause}."
