"""The preview of voxel debris, thrown animations and meteors."""

from collections.abc import Mapping
from functools import cached_property

from editor.cancellation import Checkpoint
from editor.errors import Refusal
from editor.games.physics import FIRST_PHYSICS, LATER_PHYSICS
from editor.mod.model import GameObject
from editor.parameters.debris import debris_of, is_thrown, thrown_by
from editor.previews.picture import Odds, Picture
from editor.previews.preview import Preview, Report, followed, users_of
from editor.schema.kinds import Kind
from editor.simulation.debris.parameters import Debris
from editor.units import LEPTONS_PER_CELL

SWEEP_THROWS = 4_000


class DebrisPreview(Preview):
    name, label, topic = "debris", "debris", "Debris"
    physics = (FIRST_PHYSICS, LATER_PHYSICS)
    after_artwork = True
    offered_for = staticmethod(is_thrown)

    @staticmethod
    def related(obj: GameObject) -> list[GameObject]:
        return [*thrown_by(obj), *users_of(obj, Kind.VOXEL_ANIM, Kind.ANIM)] if obj.kind is Kind.WARHEAD else [obj]

    @staticmethod
    def drivers(obj: GameObject) -> list[GameObject]:
        settings = [obj.mod.settings("General")] if obj["IsMeteor"] else []
        return [obj, *followed(obj, "BounceAnim", "ExpireAnim", "Warhead"), *settings]

    @cached_property
    def inputs(self) -> Debris:
        debris = debris_of(self.obj)
        if debris is None:
            raise Refusal(f"{self.obj.name} is not thrown. An animation needs Bouncer=yes or IsMeteor=yes.")
        return debris

    def picture(self) -> Picture:
        from editor.previews.debris_shapes import picture_of
        from editor.simulation.debris import odds, report, words
        from editor.simulation.debris.flight import Fate
        from editor.simulation.debris.throws import fan

        debris, scene = self.inputs, self.scene
        if scene.launch is not None:
            return picture_of(report.replay(debris, scene.terrain, scene.launch), "Replays the scene's one launch.")
        throws = fan(debris, scene.terrain, scene.origin)
        found = odds.odds_of(throws.endings, debris, scene.terrain, scene.origin)
        if found.shares[Fate.TOO_LONG]:  # The full odds follow a flight for longer than the fan does.
            return picture_of(throws)
        estimate = Odds(words.outcome(debris, found, self.frames_per_second), "A first estimate…")
        return picture_of(throws)._replace(estimate=estimate)

    def odds(self, checkpoint: Checkpoint) -> Odds | None:
        from editor.simulation.debris import odds, words

        if self.scene.launch is not None:
            return None
        debris = self.inputs
        found = odds.odds(debris, self.scene.terrain, self.scene.origin, checkpoint)
        sentence = words.outcome(debris, found, self.frames_per_second)
        return Odds(sentence, words.basis(found), found.ends[:2].astype(float), " ".join(words.notes(debris)))

    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        from editor.simulation.debris import odds

        found = odds.odds(self.inputs, self.scene.terrain, self.scene.origin, checkpoint, SWEEP_THROWS)
        strikes = {"Strikes a throw": found.mean_strikes} if self.inputs.voxel else {}
        return strikes | {
            "Share that strikes (%)": 100 * found.strike_share,
            "Distance (cells)": found.mean_distance / LEPTONS_PER_CELL,
            "Flight time (s)": found.mean_frames / self.frames_per_second,
            "Share that runs out (%)": 100 * found.timeout_share,
        }

    def report(self) -> Report:
        from editor.simulation.debris import odds, report, words

        debris, scene = self.inputs, self.scene
        if scene.launch is not None:
            throws = report.replay(debris, scene.terrain, scene.launch)
            return report.replay_fields(throws), report.replay_words(throws)
        found = odds.odds(debris, scene.terrain, scene.origin)
        sentence = words.outcome(debris, found, self.frames_per_second)
        return report.statistics_fields(found), "\n".join([sentence, *words.notes(debris), words.basis(found)])

    def sweep_note(self, key: str, checkpoint: Checkpoint) -> str:
        from editor.simulation.debris import words
        from editor.simulation.debris.thresholds import strike_range

        if key != "Elasticity" or self.inputs.voxel:
            return ""
        return words.strike_range_sentence(strike_range(self.inputs, self.scene.terrain, self.scene.origin, checkpoint))
