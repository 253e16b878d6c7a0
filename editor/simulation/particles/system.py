"""A particle system, which takes one turn a frame: it emits particles, ages them and replaces the dead."""

import math

from editor.simulation.integers import distance, divide, truncate
from editor.simulation.particles.parameters import CLOUDS, ParticleType, SystemType, byte
from editor.simulation.particles.particle import Particle, World, heading, length, single, unit
from editor.simulation.scene import Point

MOST_PARTICLES = 1000  # Not the engine's: a system that holds more is cut off.
NOWHERE = (0, 0, 0)
SWAYS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
NEAR_AIM = 200


class System:
    """Flames `sway` once any sonic or laser weapon has fired, and the sparks of a Firestorm death `scatter`."""

    def __init__(self, kind: SystemType, world: World, position: Point, aim: Point = NOWHERE) -> None:
        self.kind, self.world, self.position, self.aim = kind, world, position, aim
        self.has_firer, self.sways, self.scatters, self.closed = True, False, False, False
        self.particles: list[Particle] = []
        self.turns = self.born = 0
        self._interval = single(kind.spawn_frames)

    @property
    def has_left(self) -> bool:
        return self.closed and not self.particles

    @property
    def is_spent(self) -> bool:
        """Whether nothing more will be seen of it, even if it never leaves."""
        return not self.particles and (self.closed or not self._emits_more())

    def seed(self) -> None:
        """Hand it one particle, as a warhead does."""
        if self.kind.held:
            self._add(self.kind.held, self.position, self.position)

    def take_turn(self) -> None:
        self.world.frame += 1
        self.turns += 1
        behaviour = self.kind.behaviour
        if behaviour == "Spark" and self.turns <= self.kind.burst_frames:
            self._burst()
        for particle in self.particles if behaviour else ():
            particle.age(self.kind.gravity)
        if behaviour == "Smoke":
            self._sweep()
            self._emit_smoke()
        elif behaviour in CLOUDS:
            self._sweep()
        else:
            for particle in self.particles if behaviour == "Fire" else ():
                particle.move(self.kind.gravity, self.kind.wind)
            self.particles = [particle for particle in self.particles if not particle.dead]
            if behaviour == "Fire":
                self._emit_flame()
        self.closed |= self.turns == self.kind.lifetime

    def _emits_more(self) -> bool:
        return self.kind.behaviour in ("Smoke", "Fire") or (
            self.kind.behaviour == "Spark" and self.turns < self.kind.burst_frames
        )

    def _add(self, kind: ParticleType, origin: Point, target: Point) -> Particle:
        self.born += 1
        self.particles.append(Particle(kind, self.world, origin, target))
        return self.particles[-1]

    def _sweep(self) -> None:
        present, self.particles = self.particles, []
        living = [particle for particle in present if not particle.dead]
        for particle in reversed(present):
            if not particle.dead:
                particle.move(self.kind.gravity, self.kind.wind)
            elif kind := self.kind.particles.get(particle.kind.successor or ""):
                self._replace(particle, kind)
        self.particles = living + self.particles

    def _replace(self, dead: Particle, kind: ParticleType) -> None:
        dice, is_smoke, offsets = self.world.dice, self.kind.behaviour == "Smoke", [dead.kind.successor_offset]
        if is_smoke:
            reach = dead.kind.radius // 8
            east, south = (draw + (reach if draw > 0 else -reach) for draw in (dice.signed(reach), dice.signed(reach)))
            offsets = [(east, south, 0), (-east, -south, 0)]
        for east, south, up in offsets:
            successor = self._add(kind, (dead.x + east, dead.y + south, dead.z + up), NOWHERE)
            successor.speed = dead.speed
            if is_smoke:
                successor.fade = byte(dead.fade + (25 if dice.below(6) else 0))
            else:
                successor.drift = dead.drift

    def _emit_smoke(self) -> None:
        kind, (x, y, z), dice = self.kind, self.position, self.world.dice
        if not self.closed and self.world.frame % truncate(self._interval) == 0 and kind.held:
            origin = x + dice.signed(kind.spawn_radius + 1), y + dice.signed(kind.spawn_radius + 1), z + 10
            puff = self._add(kind.held, origin, self.aim)
            if self._interval > kind.translucency_cutoff:
                puff.fade = byte(puff.fade + 25)
            puff.speed = max(2, single(puff.speed - single(single(self._interval - kind.spawn_frames) * single(0.35))))
        self._interval = single(self._interval + kind.slowdown)
        self.closed |= self._interval > kind.cutoff

    def _emit_flame(self) -> None:
        self.closed |= not self.has_firer
        if self.closed or self.world.frame % self.kind.spawn_frames or self.kind.held is None:
            return
        (x, y, z), (aim_x, aim_y, aim_z) = self.position, self.aim
        sway = 4 * truncate(12 * math.sin(self.world.frame % 500 / 8) + 0.49) if self.sways else 0
        if distance(self.position, self.aim) < NEAR_AIM:
            sway = divide(sway, 3)
        east, south = SWAYS[heading(aim_x - x, aim_y - y)]
        self._add(self.kind.held, (x, y, z + 1), (aim_x + sway * east, aim_y + sway * south, aim_z))

    def _burst(self) -> None:
        kind, spark, dice = self.kind, self.kind.held, self.world.dice
        is_last = self.turns == kind.burst_frames
        self.closed |= is_last
        if spark is None or not (is_last or dice.fraction() <= kind.burst_chance):
            return
        half, (across, along, rise) = divide(kind.burst_cap, 2), spark.spark_speeds
        bias = [dice.signed(size) for size in spark.spark_speeds] if self.scatters else kind.burst_bias
        for _ in range(min(half + dice.below(half), MOST_PARTICLES + 1)):
            east, south, up = dice.signed(across), dice.signed(along), spark.least_rise + dice.below(rise)
            speed = length(east, south, up)
            x, y, z = unit(single(east + bias[0]), single(south + bias[1]), single(up + bias[2]))
            velocity = single(speed * x), single(speed * y), single(speed * z)
            self._add(spark, self.position, self.aim).direction = velocity
