"""The preview of a weapon's projectile."""

from collections.abc import Mapping
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np

from editor.cancellation import Checkpoint
from editor.mod.model import GameObject
from editor.previews.picture import Odds, Paths, Picture
from editor.previews.weapon import WeaponPreview, shot_drivers
from editor.schema.kinds import Kind
from editor.simulation.muzzle import muzzle_in
from editor.simulation.scene import Point
from editor.units import LEPTONS_PER_CELL

if TYPE_CHECKING:
    from editor.parameters.shot import Shooting
    from editor.previews.shot_outcome import ShotOutcome

# How many shots are flown when they can differ, and the most work that may go into them, in frames.
FAN = 16, 650
WEAVING_FAN = 3, 100
SWEEP_SAMPLE = 24, 1_500
ODDS_SAMPLE = 400, 25_000
WEAVING_SAMPLE = 60, 5_000


class ProjectilePreview(WeaponPreview):
    name, label = "projectile", "shot"
    drivers = staticmethod(shot_drivers)

    @staticmethod
    def offered_for(obj: GameObject) -> bool:
        return obj.kind is Kind.PROJECTILE or (obj.kind is Kind.WEAPON and not obj["IsRailgun"])

    @cached_property
    def inputs(self) -> "Shooting":
        from editor.parameters.shot import shooting_of

        return shooting_of(self.obj, self.firer)

    @property
    def muzzle(self) -> Point:
        return muzzle_in(self.scene, self.inputs.mount)

    def picture(self) -> Picture:
        from editor.previews.projectile_shapes import ShotPath, blast_shapes, blast_verdicts
        from editor.previews.tracks import shot_tracks

        projectile = self.inputs.projectile
        fired = self._sample(*((1, 0) if projectile.splits else FAN if projectile.scatters else WEAVING_FAN))
        first = fired[0]
        paths = [ShotPath(shot, bomblet) for shot in fired for bomblet in (None, *shot.volley.bomblets)]
        return Picture(
            first.sentence(self.frames_per_second),
            flight=lambda index: paths[index].flight(),
            fan=Paths.joining([path.positions for path in paths]),
            shapes=blast_shapes(first),
            verdicts=blast_verdicts(first),
            notice=first.notice,
            tracks=shot_tracks,
        )

    def odds(self, checkpoint: Checkpoint) -> Odds | None:
        from editor.simulation.debris.words import percent

        projectile = self.inputs.projectile
        if not projectile.is_random:
            return None
        only_weaves = not projectile.scatters and not projectile.splits and projectile.cluster <= 1
        most, budget = WEAVING_SAMPLE if only_weaves else ODDS_SAMPLE
        fired = self._sample(most, budget, checkpoint)
        blasts = [blast.position[:2] for shot in fired for blast in shot.volley.blasts]
        if not blasts or (only_weaves and len(set(blasts)) == 1):
            return None
        average = ""
        if projectile.scatters and all(shot.miss == 0 for shot in fired):
            average = "For all its scatter, every shot is pulled onto the target."
        elif fired[0].has_damage_figure and fired[0].volley.complete:
            damages = []
            for shot in fired:
                checkpoint()
                damages.append(shot.damages.get(0, 0))
            share = percent(fmean(map(bool, damages)))
            average = f"Of many shots, {share} hurt the target, for {fmean(damages):,.0f} on average."
        sentence = fired[0].sentence(self.frames_per_second, average)
        return Odds(sentence, f"Estimated from a sample of {len(fired):,} shots.", np.array(blasts, np.float64).T)

    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        fired = self._sample(*SWEEP_SAMPLE, checkpoint)
        measures = {
            "Distance (cells)": fmean(shot.reach for shot in fired) / LEPTONS_PER_CELL,
            "Flight time (s)": fmean(shot.flight.frames for shot in fired) / self.frames_per_second,
        }
        if not self.inputs.projectile.later_rules:
            measures["Bounces"] = fmean(len(shot.flight.bounces) for shot in fired)
        misses = [shot.miss for shot in fired if shot.miss is not None]
        measures["Blast to target (cells)"] = fmean(misses or [np.nan]) / LEPTONS_PER_CELL
        if fired[0].has_damage_figure:
            measures["Damage to the target"] = damage = fmean(shot.damages.get(0, 0) for shot in fired)
            if (pace := self.inputs.pace) and not pace.firer.animated:
                measures["Damage a second to the target"] = damage * self.frames_per_second / pace.frames
        return measures

    def shot_report(self) -> tuple[dict[str, object], str, str]:
        from editor.previews.weapon_report import flight_fields

        shot = self._sample(1, 0)[0]
        return {"flight": flight_fields(shot)}, shot.sentence(self.frames_per_second), shot.notice

    def first_scene(self) -> str | None:
        from editor.parameters.shot import suited_scene

        return suited_scene(self.obj, self.firer)

    def _sample(self, most: int, budget: int, checkpoint: Checkpoint = lambda: None) -> list["ShotOutcome"]:
        from editor.previews.shot_outcome import shots

        fired = []
        for shot in shots(self.inputs, self.scene, checkpoint):
            fired.append(shot)
            budget -= shot.volley.cost
            if len(fired) == most or budget < shot.volley.cost or not self.inputs.projectile.is_random:
                break
        return fired
