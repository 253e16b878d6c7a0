"""The previews of an animation's whole life, and of the explosions that a warhead picks from."""

from collections.abc import Mapping
from functools import cached_property

from editor.cancellation import Checkpoint
from editor.games.physics import FIRST_PHYSICS, LATER_PHYSICS
from editor.mod.model import GameObject
from editor.parameters.animation import animations_of, explosions_of
from editor.parameters.physics import has_later_physics
from editor.previews import animation_words as words
from editor.previews.picture import Bar, Chart, Event, Flight, Picture, points_of
from editor.previews.preview import Preview, Report, followed
from editor.schema.kinds import Kind
from editor.simulation.animation_life import MOST_FRAMES, Animations, Family, Life, Start, play, play_family, seeded
from editor.simulation.debris.crashes import trailer_crashes
from editor.simulation.explosions import Explosions

LONGEST_LIFE = 2000  # The frames for which an animation that will end is followed.
MOST_EXPLOSIONS = 12
EXPLOSION_GAP = 256  # Leptons east and north from one explosion to the next, which is straight across the screen.


class InPlace(Preview):
    """A preview that plays animations where the scene's origin is."""

    physics = (FIRST_PHYSICS, LATER_PHYSICS)
    game_view_only = True

    def _animations(self, *names: str) -> Animations:
        rates = self.obj.mod.profile.game_speeds.frames_per_second
        speed = min(rates, key=lambda speed: abs(rates[speed] - self.frames_per_second))
        return animations_of(self.obj.mod, *names, game_speed=speed)

    def _start(self, name: str) -> Start:
        from editor.previews.tracks import start_at

        return start_at(name, self.scene.origin, self.scene.terrain)

    @property
    def _caveat(self) -> list[str]:
        return [words.APPROXIMATE] * has_later_physics(self.obj)


class AnimationPreview(InPlace):
    name, label, topic = "animation", "animation", "Animation"

    @staticmethod
    def offered_for(obj: GameObject) -> bool:
        return obj.kind is Kind.ANIM

    @staticmethod
    def drivers(obj: GameObject) -> list[GameObject]:
        return [obj, *followed(obj, "Next", "TrailerAnim")]

    @cached_property
    def inputs(self) -> Animations:
        return self._animations(self.obj.name)

    @cached_property
    def family(self) -> Family:
        frames = MOST_FRAMES if words.endless_reason(self.inputs, self.obj.name) else LONGEST_LIFE
        return play_family(self.inputs, self._start(self.obj.name), seeded(), frames)

    @property
    def life(self) -> Life:
        return self.family.members[0].life

    @property
    def _sentence(self) -> str:
        return " ".join([*words.life_story(self.inputs, self.life, self.frames_per_second), *self._caveat])

    @property
    def _notice(self) -> str:
        anim = self.inputs.types[self.obj.name]
        crashes = [crash.message for crash in trailer_crashes(anim.trailer, anim.trailer_separation)]
        return " ".join([*crashes, *words.cut_offs(self.family)])

    def picture(self) -> Picture:
        from editor.previews.tracks import family_tracks

        family, origin = self.family, self.scene.origin
        flight = Flight(points_of([]), words.events(self.life), Chart("Timeline", bars=words.timeline(self.life)))
        return Picture(
            self._sentence,
            lambda _: flight,
            frames=max(member.after + len(member.life.shown) for member in family.members),
            notice=self._notice,
            tracks=lambda obj, *_: family_tracks(obj.mod, family, 1, points_of([origin])),
        )

    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        life = self.life
        if life.cut_off:
            return {"Length (s)": float("nan"), "Damage": float("nan")}
        return {
            "Length (s)": len(life.shown) / self.frames_per_second,
            "Damage": sum(event.damage for event in life.events),
        }

    def report(self) -> Report:
        fields: dict[str, object] = {
            "pictures": [shown.picture for shown in self.life.shown],
            "translucency": [None if shown.picture is None else shown.translucency for shown in self.life.shown],
            "events": [event.fields for event in self.life.events],
            "cut_off": self.life.cut_off,
            "length_assumed": [name for name, anim in self.inputs.types.items() if anim.length_assumed],
        }
        return fields, f"{self._sentence}\n{self._notice}".strip()


class ExplosionPreview(InPlace):
    name, label, topic = "explosion", "explosions", "Explosions"
    comes_last = True

    @staticmethod
    def offered_for(obj: GameObject) -> bool:
        return obj.kind is Kind.WARHEAD and bool(obj["AnimList"] or obj["Conventional"])

    @staticmethod
    def drivers(obj: GameObject) -> list[GameObject]:
        return [obj, *([obj.mod.settings("CombatDamage")] if obj["Conventional"] else [])]

    @cached_property
    def inputs(self) -> tuple[Explosions, Animations]:
        explosions = explosions_of(self.obj)
        return explosions, self._animations(*explosions.on_land, *explosions.splashes or ())

    @property
    def _sentence(self) -> str:
        return " ".join([*words.explosion_story(self.inputs[0]), *self._caveat])

    def picture(self) -> Picture:
        from editor.previews.tracks import animation_tracks

        (explosions, animations), (x, y, z) = self.inputs, self.scene.origin
        bands = [band for band in explosions.bands(self._start("").on_water) if band.name in animations.types]
        shown, bars, events, starts = bands[:MOST_EXPLOSIONS], [], [], []
        for place, band in enumerate(shown):
            frames = len(play(animations, self._start(band.name), seeded()).shown)
            shift = EXPLOSION_GAP * (place - (len(shown) - 1) / 2)
            bars.append(Bar(f"{words.damage_range(band)}: {band.name}", 1, 1 + frames))
            events.append(Event(1, band.name, words.damage_range(band)))
            starts.append((band.name, 1, points_of([(x + shift, y - shift, z)])))
        flight, terrain = Flight(points_of([]), events, Chart("Timeline", bars=bars)), self.scene.terrain
        return Picture(
            self._sentence,
            lambda _: flight,
            frames=int(max((bar.end for bar in bars), default=0)),
            notice=f"Only the first {MOST_EXPLOSIONS} are shown." if bands != shown else "",
            tracks=lambda obj, *_: animation_tracks(obj.mod, starts, terrain, animations),
        )

    def measure(self, checkpoint: Checkpoint) -> Mapping[str, float]:
        return {"Longest explosion (s)": max(self.picture().frames - 1, 0) / self.frames_per_second}

    def report(self) -> Report:
        places = {"on_land": False, "on_water": True}
        return {
            place: [band._asdict() for band in self.inputs[0].bands(on_water)] for place, on_water in places.items()
        }, self._sentence
