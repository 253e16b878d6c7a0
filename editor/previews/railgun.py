"""The preview of a railgun: its beam, its trail as it ages, and its pace."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from editor.previews.picture import Event, Flight, Picture, Verdict, points_of
from editor.previews.preview import Checkpoint, Preview
from editor.previews.projectile import strength_change
from editor.previews.projectile_shapes import Story
from editor.previews.railgun_outcome import RailOutcome, RailShooting, rail_shooting_of
from editor.previews.railgun_shapes import TrailPictures, beam_shapes
from editor.previews.weapon_timeline import railgun_timeline
from editor.previews.words import cells
from editor.simulation.integers import ground_distance
from editor.simulation.railgun.beam import Fate
from editor.simulation.railgun.beam import Verdict as Reason
from editor.simulation.reload import Firer, mean_interval
from editor.wording import counted

# A word or two to stand beside a unit that is missed.
MISSES = {
    Reason.CUT: "spared",
    Reason.OUTSIDE_CORRIDOR: "wide",
    Reason.CELL_NOT_ENTERED: "off path",
    Reason.MUZZLE_CELL: "too near",
    Reason.OTHER_SIDE_OF_DECK: "other level",
    Reason.FLYING: "flying",
    Reason.TREE: "tree",
}


class RailgunPreview(Preview):
    fires = True

    @cached_property
    def inputs(self) -> RailShooting:
        return rail_shooting_of(self.obj)

    def picture(self) -> Picture:
        outcome = RailOutcome(self.inputs, self.scene)
        sentence = outcome.sentence(self.frames_per_second)
        if not outcome.is_fired:
            return Picture(sentence, notice=outcome.notice)
        trail = TrailPictures(self.inputs.spiral, outcome.beam)
        story = Story(outcome.shot)
        flies = self.inputs.shooting.projectile.damage and not self.inputs.shooting.projectile.inviso
        flight = Flight(
            story.positions if flies else points_of([]),
            sorted(_events(outcome, story, trail), key=lambda event: event.frame),
            railgun_timeline(self.inputs.reload, self.inputs.salvo),
        )
        return Picture(
            sentence,
            flight=lambda _: flight,
            shapes=beam_shapes(outcome.beam, self.inputs.railgun.radius),
            shapes_at=trail.at,
            frames=trail.frames,
            verdicts={fate.index: _verdict(outcome, fate) for fate in outcome.beam.fates},
            notice=outcome.notice,
        )

    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        checkpoint()
        outcome, reload = RailOutcome(self.inputs, self.scene), self.inputs.reload
        hits = outcome.hits if outcome.is_fired else []
        frames = math.nan if reload.effect_frames is None else mean_interval(reload, Firer())
        damage = sum(fate.damage for fate in hits if fate.index == 0) + outcome.shot.damages.get(0, 0)
        return {
            "Damage a second to the target": damage * self.frames_per_second / frames,
            "Time between shots (s)": frames / self.frames_per_second,
            "Damage to the target": damage,
            "Units hit": len(hits),
            "Particles": outcome.particles,
        }


def _verdict(outcome: RailOutcome, fate: Fate) -> Verdict:
    blast = outcome.shot.damages.get(fate.index, 0)
    reason = outcome.reason(fate) + (f" The projectile's blast deals it a separate {blast:,}." if blast else "")
    text = strength_change(fate.damage) if fate.verdict.is_hit else MISSES[fate.verdict]
    if blast:
        text = f"{text if fate.verdict.is_hit and fate.damage else 'blast'} {strength_change(blast)}"
    return Verdict(fate.verdict.is_hit or bool(blast), text, reason)


def _events(outcome: RailOutcome, story: Story, trail: TrailPictures) -> list[Event]:
    beam = outcome.beam
    events = [Event(0, "Beam", f"It enters {counted(len(beam.entries), 'cell')}.")]
    if beam.cut:
        detail = f"{cells(ground_distance(beam.muzzle, beam.end))} out, the first sample in a cell is under the ground."
        events.append(Event(0, "Beam cut", detail, beam.end, "x", "bad"))
    if outcome.collapse_chance is not None:
        events.append(Event(0, "Cliff", f"A {outcome.collapse_chance}% chance that it collapses."))
    for fate in beam.fates:
        unit = outcome.scene.units[fate.index]
        name = "the target" if fate.index == 0 else unit.kind
        label = f"Hits {name} for {fate.damage:,}" if fate.verdict.is_hit else f"Misses {name}"
        events.append(Event(0, label, outcome.reason(fate)))
    if outcome.rail.shooting.projectile.damage:
        events += [replace(event, label="Projectile's blast") for event in story.events() if event.label == "Blast"]
    return events + trail.events()
