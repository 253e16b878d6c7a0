"""The preview of a weapon's projectile."""

from collections.abc import Callable, Mapping
from functools import cached_property
from statistics import fmean

import numpy as np

from editor.parameters.shot import Shooting, shooting_of, suited_scene
from editor.previews.picture import Odds, Paths, Picture, Verdict
from editor.previews.preview import Checkpoint, Preview
from editor.previews.projectile_shapes import Story, blast_shapes
from editor.previews.shot_outcome import ShotOutcome, shots
from editor.simulation.debris.words import percent
from editor.units import LEPTONS_PER_CELL

# How many shots are flown when they can differ, and the most work that may go into them, in frames.
FAN = 16, 650
WEAVING_FAN = 3, 100
SWEEP_SAMPLE = 24, 1_500
ODDS_SAMPLE = 400, 25_000
WEAVING_SAMPLE = 60, 5_000


class ProjectilePreview(Preview):
    fires = True

    @cached_property
    def inputs(self) -> Shooting:
        return shooting_of(self.obj, self.carrier and self.obj.mod.get(self.carrier))

    def picture(self) -> Picture:
        projectile = self.inputs.projectile
        fired = self._sample(*((1, 0) if projectile.splits else FAN if projectile.scatters else WEAVING_FAN))
        first = fired[0]
        stories = [Story(shot, bomblet) for shot in fired for bomblet in (None, *shot.volley.bomblets)]
        return Picture(
            first.sentence(self.frames_per_second),
            flight=lambda index: stories[index].flight(),
            fan=Paths.joining([story.positions for story in stories]),
            shapes=blast_shapes(first),
            verdicts=_verdicts(first),
            notice=first.notice,
        )

    def odds(self, checkpoint: Checkpoint) -> Odds | None:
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
            "Bounces": fmean(len(shot.flight.bounces) for shot in fired),
        }
        misses = [shot.miss for shot in fired if shot.miss is not None]
        measures["Blast to target (cells)"] = fmean(misses or [np.nan]) / LEPTONS_PER_CELL
        if fired[0].has_damage_figure:
            measures["Damage to the target"] = damage = fmean(shot.damages.get(0, 0) for shot in fired)
            if (pace := self.inputs.pace) and not pace.firer.animated:
                measures["Damage a second to the target"] = damage * self.frames_per_second / pace.frames
        return measures

    def first_scene(self) -> str | None:
        return suited_scene(self.obj, self.carrier and self.obj.mod.get(self.carrier))

    def _sample(self, most: int, budget: int, checkpoint: Callable[[], None] = lambda: None) -> list[ShotOutcome]:
        fired = []
        for shot in shots(self.inputs, self.scene, checkpoint):
            fired.append(shot)
            budget -= shot.volley.cost
            if len(fired) == most or budget < shot.volley.cost or not self.inputs.projectile.is_random:
                break
        return fired


def _verdicts(shot: ShotOutcome) -> dict[int, Verdict]:
    verdicts = {}
    for index, damage in shot.damages.items():
        reason = f"The blast {'heals' if damage < 0 else 'takes'} {abs(damage):,}"
        verdicts[index] = Verdict(True, strength_change(damage), f"{reason} ({shot.scene.units[index].armor} armour).")
    return verdicts


def strength_change(damage: int) -> str:
    return f"{-damage:+,}".replace("-", "−") if damage else "no harm"
