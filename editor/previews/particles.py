"""The previews of smoke, gas, fire, sparks and webs."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from editor.cancellation import Checkpoint
from editor.games.physics import FIRST_PHYSICS, LATER_PHYSICS
from editor.mod.model import GameObject
from editor.parameters.emitters import emits_particles, hosted_by, particles_of, released_by
from editor.previews.picture import Odds, Picture
from editor.previews.preview import Preview, Report, followed, users_of
from editor.previews.projectile import ProjectilePreview
from editor.previews.weapon import WeaponPreview
from editor.schema.kinds import TECHNOS, Kind
from editor.simulation.muzzle import muzzle_in
from editor.simulation.scene import Point

if TYPE_CHECKING:
    from editor.previews.particle_outcome import Emission

HARMFUL = ("Fire", "Gas", "Web")


class ParticlePreview(Preview):
    """Particles that can harm, and those of a weapon, among the units of a scene."""

    name, label, topic = "particles", "particles", "Particles"
    physics = (FIRST_PHYSICS, LATER_PHYSICS)
    fires = True

    @staticmethod
    def offered_for(obj: GameObject) -> bool:
        return emits_particles(obj) if obj.kind is Kind.WEAPON else _plays_alone(obj) and _can_harm(obj)

    @staticmethod
    def related(obj: GameObject) -> list[GameObject]:
        """A particle is shown through the systems that hold it, and a system through the weapons that fire it."""
        if obj.kind is Kind.WARHEAD:
            return [*filter(None, [released_by(obj)]), *WeaponPreview.related(obj)]
        if obj.kind in TECHNOS:
            return WeaponPreview.related(obj)
        if obj.kind not in (Kind.PARTICLE, Kind.PARTICLE_SYSTEM):
            return [obj]
        systems = (users_of(obj, Kind.PARTICLE_SYSTEM) if obj.kind is Kind.PARTICLE else []) or [obj]
        return [*(weapon for system in systems for weapon in users_of(system, Kind.WEAPON)), *systems]

    @staticmethod
    def extras(obj: GameObject) -> list[GameObject]:
        return [system for system, _ in hosted_by(obj)]

    @staticmethod
    def drivers(obj: GameObject) -> list[GameObject]:
        sources = followed(obj, "AttachedParticleSystem") if obj.kind is Kind.WEAPON else [obj]
        particles = [particle for source in sources for particle in particles_of(source)]
        warheads = [warhead for particle in particles for warhead in followed(particle, "Warhead")]
        return [obj, *sources, *particles, *warheads, obj.mod.settings("General"), obj.mod.settings("AudioVisual")]

    @cached_property
    def inputs(self) -> "Emission":
        from editor.previews.particle_outcome import emission_of

        return emission_of(self.obj, self.carrier and self.obj.mod.get(self.carrier), self.fires)

    @property
    def muzzle(self) -> Point:
        return muzzle_in(self.scene, self.inputs.mount)

    def picture(self) -> Picture:
        from editor.previews.particle_shapes import picture_of

        return picture_of(self.inputs, self.scene, self.frames_per_second)

    def odds(self, checkpoint: Checkpoint) -> Odds:
        from editor.previews.particle_outcome import means_of, sentence
        from editor.previews.particle_shapes import whole_flight

        means = means_of(self.inputs, self.scene, checkpoint)
        basis = f"These are averages of {means.runs} runs." if means.runs > 1 else "From a single run."
        flight = whole_flight(self.inputs, self.scene, self.frames_per_second, checkpoint)
        return Odds(sentence(self.inputs, means, self.frames_per_second), basis, flight=flight)

    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        from editor.previews.particle_outcome import SWEEP_STEPS, means_of

        return means_of(self.inputs, self.scene, checkpoint, SWEEP_STEPS).figures(self.frames_per_second)

    def report(self) -> Report:
        """A weapon's report also has the fields of its projectile, and replays a scene's launch as that does."""
        from editor.previews.particle_outcome import means_of, sentence

        shot = ProjectilePreview(self.obj, self.scene, self.frames_per_second, self.carrier)
        fields, words = shot.report() if self.obj.kind is Kind.WEAPON else ({}, "")
        if words and (self.scene.launch is not None or self.obj["AttachedParticleSystem"] is None):
            return fields, words
        means = means_of(self.inputs, self.scene, lambda: None)
        outcome = sentence(self.inputs, means, self.frames_per_second)
        fields |= {"particles": means._asdict(), "outcome": outcome, "notice": self.inputs.notice or None}
        return fields, "\n".join(filter(None, [self.inputs.notice, outcome]))


class HarmlessParticlePreview(ParticlePreview):
    """Smoke, sparks and the like, which need no units."""

    name = "smoke"
    fires = False

    @staticmethod
    def offered_for(obj: GameObject) -> bool:
        return _plays_alone(obj) and not _can_harm(obj)


def _plays_alone(obj: GameObject) -> bool:
    return obj.kind in (Kind.PARTICLE, Kind.PARTICLE_SYSTEM) and obj["BehavesLike"] != "Railgun"


def _can_harm(obj: GameObject) -> bool:
    return any(part["BehavesLike"] in HARMFUL for part in (obj, *particles_of(obj)))
