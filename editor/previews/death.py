"""The preview of a unit or a building as it is destroyed."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from editor.cancellation import Checkpoint
from editor.mod.model import GameObject
from editor.parameters.debris import most_pieces, thrown_by
from editor.previews.animation import InPlace
from editor.previews.picture import Picture
from editor.previews.preview import Report, followed
from editor.schema.kinds import TECHNOS, Kind

if TYPE_CHECKING:
    from editor.previews.death_scene import Inputs


class DeathPreview(InPlace):
    name, label, topic = "death", "destroyed", "Destroy"
    comes_last = True

    @staticmethod
    def offered_for(obj: GameObject) -> bool:
        if obj.kind not in TECHNOS:
            return False
        return obj.kind is not Kind.INFANTRY or obj["Explodes"] or most_pieces(obj) > 0

    @staticmethod
    def drivers(obj: GameObject) -> list[GameObject]:
        from editor.parameters.death import death_warhead

        blast = [warhead, obj.mod.settings("CombatDamage")] if (warhead := death_warhead(obj)) else []
        return [obj, *thrown_by(obj), *followed(obj, "Explosion"), *blast]

    @cached_property
    def inputs(self) -> "Inputs":
        from editor.parameters import death as reading
        from editor.previews.death_scene import Inputs, roll

        unit, death = self.obj, reading.death_of(self.obj)
        position, events = roll(death, self.scene, reading.flight_level(unit), self.roll)
        played = (event.name for event in events if event.name and event.type in ("anim", "scrap"))
        debris = reading.thrown_debris(unit, {event.name for event in events})
        animations = self._animations(*(name for name in played if name not in debris))
        notes = (*reading.caveats(unit), *self._caveat)
        return Inputs(death, position, events, debris, animations, self.roll, reading.unknown_odds(unit), notes)

    @property
    def _sentence(self) -> str:
        from editor.previews.death_words import story

        return " ".join(story(self.inputs, self.frames_per_second))

    def picture(self) -> Picture:
        from editor.previews.death_scene import picture_of

        return picture_of(self.inputs, self.scene.terrain, self._sentence)

    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        odds, blasts = self.inputs.odds, self.inputs.blasts
        return {
            "Pieces on average": sum(count * chance for count, chance in odds.items()) if odds else float("nan"),
            "Blasts": len(blasts),
            "Strongest blast": max((blast.damage for blast in blasts), default=0),
        }

    def report(self) -> Report:
        blasts = [{"warhead": it.name, "damage": it.damage, "position": it.position} for it in self.inputs.blasts]
        return {"explosions": self.inputs.dying.explosions, "blasts": blasts}, self._sentence
