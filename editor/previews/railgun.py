"""The preview of a railgun: its beam, its trail as it ages, and its pace."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from editor.cancellation import Checkpoint
from editor.mod.model import GameObject
from editor.previews.picture import Picture
from editor.previews.preview import followed, users_of
from editor.previews.weapon import WeaponPreview, shot_drivers
from editor.schema.kinds import Kind
from editor.simulation.muzzle import muzzle_in
from editor.simulation.scene import Point

if TYPE_CHECKING:
    from editor.previews.railgun_outcome import RailOutcome, RailShooting


class RailgunPreview(WeaponPreview):
    name, label, topic = "railgun", "railgun", "Fire"

    @staticmethod
    def offered_for(obj: GameObject) -> bool:
        return obj.kind is Kind.WEAPON and obj["IsRailgun"]

    @staticmethod
    def related(obj: GameObject) -> list[GameObject]:
        if obj.kind is Kind.PARTICLE:
            return [
                weapon for system in users_of(obj, Kind.PARTICLE_SYSTEM) for weapon in users_of(system, Kind.WEAPON)
            ]
        return users_of(obj, Kind.WEAPON) if obj.kind is Kind.PARTICLE_SYSTEM else WeaponPreview.related(obj)

    @staticmethod
    def drivers(obj: GameObject) -> list[GameObject]:
        systems = followed(obj, "AttachedParticleSystem")
        return shot_drivers(
            obj, *systems, *(particle for system in systems for particle in followed(system, "HoldsWhat"))
        )

    @cached_property
    def inputs(self) -> "RailShooting":
        from editor.previews.railgun_outcome import rail_shooting_of

        return rail_shooting_of(self.obj, self.firer)

    @property
    def muzzle(self) -> Point:
        return muzzle_in(self.scene, self.inputs.shooting.mount, beam=True)

    def picture(self) -> Picture:
        from editor.previews.railgun_shapes import picture_of

        return picture_of(self._outcome(), self.frames_per_second)

    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        from editor.simulation.reload import Firer, mean_interval

        checkpoint()
        outcome, reload = self._outcome(), self.inputs.reload
        hits = outcome.hits if outcome.is_fired else []
        frames = math.nan if reload.effect_frames is None else mean_interval(reload, Firer())
        damage = sum(math.nan if fate.damage is None else fate.damage for fate in hits if fate.index == 0)
        shooting = self.inputs.shooting
        damage += math.nan if shooting.unmodelled and shooting.projectile.damage else outcome.shot.damages.get(0, 0)
        return {
            "Damage a second to the target": damage * self.frames_per_second / frames,
            "Time between shots (s)": frames / self.frames_per_second,
            "Damage to the target": damage,
            "Units hit": len(hits),
            "Particles": outcome.particles,
        }

    def shot_report(self) -> tuple[dict[str, object], str, str]:
        from editor.previews.weapon_report import railgun_fields

        outcome = self._outcome()
        return railgun_fields(outcome), outcome.sentence(self.frames_per_second), outcome.notice

    def _outcome(self) -> "RailOutcome":
        from editor.previews.railgun_outcome import RailOutcome

        return RailOutcome(self.inputs, self.scene)
