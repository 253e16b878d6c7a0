"""The preview of a weapon's projectile."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from editor.cancellation import Checkpoint
from editor.mod.model import GameObject
from editor.previews.picture import Odds, Paths, Picture
from editor.previews.weapon import WeaponPreview, shot_drivers
from editor.schema.kinds import Kind
from editor.simulation.muzzle import muzzle_in
from editor.simulation.scene import COURSES, Point, Unit
from editor.units import LEPTONS_PER_CELL
from editor.wording import percent

if TYPE_CHECKING:
    from editor.parameters.shot import Shooting
    from editor.previews.shot_outcome import ShotOutcome
    from editor.simulation.projectile.parameters import Projectile

# How many shots are flown when they can differ, and the most work that may go into them, in frames.
FAN = 16, 650
WEAVING_FAN = 3, 100
SWEEP_SAMPLE = 24, 1_500
ODDS_SAMPLE = 400, 25_000
WEAVING_SAMPLE = 60, 5_000
COURSE_SAMPLE = 4, 200


class ShotInputs(NamedTuple):
    """`primary_speed` is that of the firer's primary weapon, by which it leads a moving target with any weapon."""

    shooting: "Shooting"
    target: Unit
    primary_speed: int | None


class ProjectilePreview(WeaponPreview):
    name, label, topic = "projectile", "shot", "Fire"
    drivers = staticmethod(shot_drivers)

    @staticmethod
    def offered_for(obj: GameObject) -> bool:
        return obj.kind is Kind.PROJECTILE or (obj.kind is Kind.WEAPON and not obj["IsRailgun"])

    @cached_property
    def inputs(self) -> ShotInputs:
        from editor.parameters.firer import carriers
        from editor.parameters.shot import shooting_of
        from editor.previews.projectile_target import target_in

        shooting, target = shooting_of(self.obj, self.firer), target_in(self.obj.mod, self.scene.target)
        leads = any(target.velocity) and self.obj.kind is Kind.WEAPON and not shooting.projectile.later_rules
        firer = (self.firer or next(iter(carriers(self.obj)), None)) if leads else None
        primary = firer and firer.follow("Primary")
        return ShotInputs(shooting, target, primary["Speed"] if primary else None)

    @property
    def _projectile(self) -> "Projectile":
        return self.inputs.shooting.projectile

    @property
    def _target_moves(self) -> bool:
        return any(self.inputs.target.velocity)

    @property
    def muzzle(self) -> Point:
        return muzzle_in(self.scene, self.inputs.shooting.mount)

    def picture(self) -> Picture:
        from editor.previews.projectile_shapes import (
            ShotPath,
            blast_shapes,
            blast_verdicts,
            course_shapes,
            target_at,
            target_path,
        )
        from editor.previews.tracks import shot_tracks

        projectile = self._projectile
        fired = self._sample(*((1, 0) if projectile.splits else FAN if projectile.scatters else WEAVING_FAN))
        first = fired[0]
        paths = [ShotPath(shot, bomblet) for shot in fired for bomblet in (None, *shot.volley.bomblets)]
        course = target_path(first, max(path.positions.shape[1] for path in paths))
        return Picture(
            first.sentence(self.frames_per_second),
            flight=lambda index: paths[index].flight(),
            fan=Paths.joining([path.positions for path in paths]),
            shapes=[*course_shapes(course), *blast_shapes(first)],
            shapes_at=partial(target_at, course) if self._target_moves else None,
            course=course,
            verdicts=blast_verdicts(first),
            notice=first.notice,
            tracks=partial(shot_tracks, terrain=self.scene.terrain),
        )

    def odds(self, checkpoint: Checkpoint) -> Odds | None:
        projectile = self._projectile
        if not (projectile.is_random or self._target_moves):
            return None
        fired = self._many(checkpoint)
        blasts = [blast.position[:2] for shot in fired for blast in shot.volley.blasts]
        basis = f"Estimated from a sample of {len(fired):,} shots." if projectile.is_random else ""
        varies = bool(blasts) and not (self._only_weaves and len(set(blasts)) == 1)
        landings = np.array(blasts, np.float64).T if varies else None
        if self._target_moves:
            hit_rate = _hit_words(_hit_share(fired), self._hit_share_of_all_courses(checkpoint))
            return Odds(fired[0].sentence(self.frames_per_second, hit_rate=hit_rate), basis, landings)
        if not varies:
            return None
        average = ""
        if projectile.scatters and all(shot.miss == 0 for shot in fired):
            average = "For all its scatter, every shot counts as a direct hit."
        elif fired[0].has_damage_figure and fired[0].volley.complete:
            damages = []
            for shot in fired:
                checkpoint()
                damages.append(shot.damages.get(0, 0))
            share = percent(fmean(map(bool, damages)))
            average = f"Of many shots, {share} hurt the target, for {fmean(damages):,.0f} on average."
        sentence = fired[0].sentence(self.frames_per_second, average)
        return Odds(sentence, basis, landings)

    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        fired = self._sample(*SWEEP_SAMPLE, checkpoint)
        measures = {}
        if self._target_moves:
            measures["Hits (%)"] = 100 * _hit_share(fired)
            measures["Hits over all courses (%)"] = 100 * self._hit_share_of_all_courses(checkpoint)
        measures |= {
            "Distance (cells)": fmean(shot.reach for shot in fired) / LEPTONS_PER_CELL,
            "Flight time (s)": fmean(shot.flight.frames for shot in fired) / self.frames_per_second,
        }
        if not self._projectile.later_rules:
            measures["Bounces"] = fmean(len(shot.flight.bounces) for shot in fired)
        misses = [shot.miss for shot in fired if shot.miss is not None]
        measures["Blast to target (cells)"] = fmean(misses or [np.nan]) / LEPTONS_PER_CELL
        if fired[0].has_damage_figure:
            measures["Damage to the target"] = damage = fmean(shot.damages.get(0, 0) for shot in fired)
            if (pace := self.inputs.shooting.pace) and not pace.firer.animated:
                measures["Damage a second to the target"] = damage * self.frames_per_second / pace.frames
        return measures

    def shot_report(self) -> tuple[dict[str, object], str, str]:
        from editor.previews.weapon_report import flight_fields

        shot, hit_rate = self._sample(1, 0)[0], ""
        fields: dict[str, object] = {"flight": flight_fields(shot)}
        if self._target_moves:
            target = self.inputs.target
            share, overall = _hit_share(self._many(lambda: None)), self._hit_share_of_all_courses(lambda: None)
            fields["target"] = {"unit": target.name or None, "course": target.course, "speed": target.speed}
            fields |= {"hit_share": share, "hit_share_of_all_courses": overall}
            hit_rate = _hit_words(share, overall)
        return fields, shot.sentence(self.frames_per_second, hit_rate=hit_rate), shot.notice

    def first_scene(self) -> str | None:
        from editor.parameters.shot import suited_scene

        return suited_scene(self.obj, self.firer)

    @property
    def _only_weaves(self) -> bool:
        return not self._projectile.scatters and not self._projectile.splits and self._projectile.cluster <= 1

    def _many(self, checkpoint: Checkpoint) -> list["ShotOutcome"]:
        return self._sample(*(WEAVING_SAMPLE if self._only_weaves else ODDS_SAMPLE), checkpoint)

    def _hit_share_of_all_courses(self, checkpoint: Checkpoint) -> float:
        targets = (replace(self.inputs.target, course=course) for course in COURSES)
        return fmean(_hit_share(self._sample(*COURSE_SAMPLE, checkpoint, target)) for target in targets)

    def _sample(
        self, most: int, budget: int, checkpoint: Checkpoint = lambda: None, target: Unit | None = None
    ) -> list["ShotOutcome"]:
        from editor.previews.shot_outcome import shots

        fired, scene = [], self.scene.with_unit(0, target or self.inputs.target)
        for shot in shots(self.inputs.shooting, scene, checkpoint, self.inputs.primary_speed):
            fired.append(shot)
            budget -= shot.volley.cost
            if len(fired) == most or budget < shot.volley.cost or not self._projectile.is_random:
                break
        return fired


def _hit_share(fired: list["ShotOutcome"]) -> float:
    return fmean(shot.hits for shot in fired)


def _hit_words(share: float, of_all_courses: float) -> str:
    return f"On this course {percent(share)} of shots hit, and over all eight courses about {of_all_courses:.0%}."
