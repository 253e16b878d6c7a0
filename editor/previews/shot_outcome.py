"""One shot of a projectile in a scene: who is hurt, and what happened in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from editor.cancellation import Checkpoint
from editor.errors import Refusal
from editor.games.physics import Alters
from editor.parameters.physics import unmodelled_words
from editor.parameters.shot import STAND_IN, Shooting
from editor.previews.projectile_target import course_words
from editor.previews.words import cells, duration, seconds
from editor.simulation.damage import hit
from editor.simulation.integers import distance, ground_distance
from editor.simulation.muzzle import muzzle_in
from editor.simulation.projectile.flight import Flight
from editor.simulation.projectile.launch import Objection
from editor.simulation.projectile.parameters import Aim
from editor.simulation.projectile.state import Ending, Surface
from editor.simulation.projectile.volley import Volley, volleys
from editor.simulation.scene import Point, Scene
from editor.simulation.terrain import LEPTONS_PER_LEVEL, on_map
from editor.simulation.victims import blast_damage, cell_of, victim_of
from editor.units import RANGE_MARGIN
from editor.wording import counted

HITS_WITHIN = 64
NOTICEABLE_PULL = 12  # Less would read as 0.0 cells.
SPLASHES_BELOW = 2 * LEPTONS_PER_LEVEL
APPROXIMATE = "The flight is approximate, and Range is not checked."
STRUCTURE_NOTE = "A structure is hit once for each of its cells in reach."

SURFACES = {
    Surface.GROUND: "the ground",
    Surface.DECK: "the bridge deck",
    Surface.UNDERSIDE: "the underside of the bridge",
    Surface.OBSTACLE: "a wall or building",
}
# What the projectile does, and why that ends its flight.
ENDINGS = {
    Ending.IMPACT: ("hits {surface}", "it is not Bouncy, so its first contact ends it"),
    Ending.OCCUPANT: ("comes down on an enemy", "a Bouncy projectile does not bounce out of an enemy's cell"),
    Ending.BOUNCE_LIMIT: ("explodes on its third contact", "two bounces are the limit, whatever the Elasticity"),
    Ending.PROXIMITY: ("runs into an enemy", "it came within half a cell of an enemy in the same cell"),
    Ending.SETTLED: ("settles", "it had all but stopped, close to the ground"),
    Ending.DROPPING: ("explodes on its first frame", "Dropping=yes ends a flight at once"),
    Ending.FUEL: ("runs out of fuel", "it is Ranged, and has flown its ProjectileRange"),
    Ending.WALL: ("hits a wall", "without High=yes it does not pass a wall low down"),
    Ending.UNDERGROUND: ("buries itself", "it ended a frame below the surface"),
    Ending.AIRCRAFT: ("reaches the aircraft", "it is AA, and came within half a cell of its target"),
    Ending.ARRIVED: ("arrives", "it came within half a frame's flight of its target, or touched the ground"),
    Ending.STALLED: ("gives up", "it has all but stopped closing on its target"),
    Ending.BRIDGE: ("hits the bridge", "a missile cannot cross a deck"),
    Ending.FUSE_NEAR: (
        "is set off by its fuse",
        "it came within a quarter of a cell of where its target was at the launch",
    ),
    Ending.FUSE_PASSED: (
        "overshoots and is set off by its fuse",
        "it began to fly away within two cells of where its target was at the launch",
    ),
    Ending.TARGET_CELL: ("comes down", "it entered its target's cell from less than two levels above the ground"),
    Ending.DECK: ("hits {surface}", "nothing crosses a deck"),
    Ending.CLIFF: ("is stopped by a cliff", "with SubjectToCliffs, a rise of four levels stops it at any height"),
    Ending.WALL_CELL: ("is stopped by a wall", "with SubjectToWalls, a wall stops it at any height"),
    Ending.TOO_DEEP: ("misses and bursts", "the ground does not stop it until it is four levels deep"),
    Ending.ASHORE: ("runs aground", "with Level=yes it ends in any cell that is not water"),
    Ending.ALTITUDE: ("bursts", "it is Vertical, and above its DetonationAltitude"),
    Ending.OFF_MAP: ("leaves the map", "outside the map it vanishes with no blast"),
    Ending.CUT_OFF: ("is still in the air", "the preview stops here; the flight may never end"),
    Ending.NO_SHOT: ("is not fired", "no arc reaches the target"),
}
OBJECTIONS = {
    Objection.TOO_CLOSE: "the target is inside MinimumRange",
    Objection.TOO_FAR: f"the target is beyond its Range, less a margin of {RANGE_MARGIN} leptons",
    Objection.NO_ARC: "no arc at its speed reaches the target",
    Objection.BRIDGE: "an Arcing weapon refuses a target high on a bridge",
    Objection.TOO_HIGH: "the target is too steeply above it",
    Objection.TOO_LOW: "the target is too steeply below it",
    Objection.NOT_ANTI_AIR: "its projectile is not AA",
    Objection.NOT_ANTI_GROUND: "its projectile has AG=no",
}


class UnmodelledFlight(Refusal):
    """A key alters the flight in a way that is not simulated. The weapon's other figures still hold."""


@dataclass(frozen=True, eq=False)
class ShotOutcome:
    shooting: Shooting
    scene: Scene
    volley: Volley

    @property
    def flight(self) -> Flight:
        return self.volley.flight

    @property
    def aim(self) -> Aim:
        return self.volley.shot.aim

    @property
    def hits(self) -> bool:
        """Whether any of its blasts is on the target."""
        return any(distance(blast.position, blast.target) < HITS_WITHIN for blast in self.volley.blasts)

    @cached_property
    def damages(self) -> dict[int, int]:
        """What each unit within reach of a blast loses, by its index in the scene."""
        lost: dict[int, int] = {}
        maths = self.shooting.projectile.arithmetic
        for blast in self.volley.blasts:
            warhead = self.shooting.bomblet_warhead if blast.of_bomblet else self.shooting.warhead
            if warhead is None or not blast.damage:
                continue
            target = replace(self.scene.target, position=blast.target) if self.aim.moves else self.scene.target
            for index, unit in enumerate((target, *self.scene.bystanders)):
                damage = blast_damage(blast.damage, warhead, blast.position, unit, self.scene.terrain, maths)
                if damage is not None:
                    lost[index] = lost.get(index, 0) + damage
        return lost

    @property
    def has_damage_figure(self) -> bool:
        target, warhead = self.scene.target, self.shooting.warhead
        return target.kind not in ("ground", "tree") and warhead is not None and warhead.share(target.armor) is not None

    @property
    def reach(self) -> int:
        """Leptons along the ground from the muzzle to the end of the flight."""
        return ground_distance(self.scene.muzzle, self.flight.end)

    @property
    def miss(self) -> int | None:
        """Leptons from the first blast to the target."""
        return self.flight.blast and distance(self.flight.blast, self.aim.on_frame(self.flight.frames).position)

    @property
    def notice(self) -> str:
        """Why this shot would not happen like this in a real game, if there is a reason."""
        if self.shooting.crash:
            return self.shooting.crash
        if self.flight.ending is Ending.CUT_OFF:
            return f"Cut off after {self.flight.frames} frames: this flight may never end."
        if self.volley.objection and self.flight.ending is not Ending.NO_SHOT:
            return f"It would hold its fire: {OBJECTIONS[self.volley.objection]}. This is the shot if it did fire."
        return ""

    def sentence(self, frames_per_second: float, more: str = "", hit_rate: str = "") -> str:
        """`hit_rate` goes straight before what becomes of this shot, and `more` straight after."""
        omitted = unmodelled_words(self.shooting.unmodelled)
        last = STAND_IN if self.shooting.stand_in else self._pace_words(frames_per_second)
        caveat = APPROXIMATE if self.shooting.projectile.later_rules else ""
        happened = self._flight_words(frames_per_second), self._blast_words(), more, self._splash_words()
        course = course_words(self.scene.target, frames_per_second)
        return " ".join(filter(None, [course, hit_rate, *happened, last, omitted, caveat]))

    def explosion(self, flight: Flight, blast: Point) -> str | None:
        """The animation that a blast plays."""
        choices = self.shooting.explosions if flight is self.flight else self.shooting.bomblet_explosions
        return choices.pick(flight.damage, self._is_on_water(blast))

    def _is_on_water(self, blast: Point) -> bool:
        (column, row), terrain = cell_of(blast), self.scene.terrain
        x, y, z = blast
        return on_map(x, y) and bool(terrain.water[row, column]) and z - terrain.ground_at(x, y) < SPLASHES_BELOW

    def _flight_words(self, frames_per_second: float) -> str:
        flight, projectile = self.flight, self.shooting.projectile
        if flight.ending is Ending.NO_SHOT and projectile.later_rules:
            return "Nothing is fired: no arc reaches the target."
        if flight.ending is Ending.NO_SHOT:
            return f"Nothing is fired: no arc at a speed of {1 if projectile.homing else projectile.speed} reaches it."
        subject = "It" if self.scene.target.course is None else "The shot"
        if projectile.inviso and flight.frames <= 1:
            return f"{subject} strikes at once (Inviso)."
        bounces = ("", "bounces once and ", "bounces twice and ")[len(flight.bounces)]
        when = duration(flight.frames, frames_per_second)
        return f"{subject} {bounces}{ending_words(flight)[0]} {cells(self.reach)} out, after {when}."

    def _blast_words(self) -> str:
        flight, projectile = self.flight, self.shooting.projectile
        if flight.blast is None or self.miss is None:
            return ""
        if not self.volley.blasts:
            return f"With Cluster={projectile.cluster} there is no blast."
        pull = ground_distance(flight.end, flight.blast)
        if self.miss:
            place = f"The blast is {cells(self.miss)} from the target"
        elif pull > NOTICEABLE_PULL:
            place = "That is near enough to count as a direct hit"
        else:
            place = "It is a direct hit"
        if projectile.bomblet and projectile.cluster > 0:
            place = f"It splits into {counted(projectile.cluster, 'bomblet')}"
        elif projectile.cluster > 1 and not projectile.splits:
            place += f", with {projectile.cluster - 1:,} more around it"
        return f"{place}{self._harm_words()}."

    def _splash_words(self) -> str:
        warhead, target = self.shooting.warhead, self.scene.target
        if not (warhead and warhead.cell_spread and warhead.reach > 0 and self.flight.damage > 0):
            return ""
        centre, edge = (hit(self.flight.damage, warhead, victim_of(target), away) for away in (0, warhead.reach))
        if centre is None or edge is None:
            return STRUCTURE_NOTE
        amounts = f"{centre:,} throughout" if centre == edge else f"{centre:,} at its centre and {edge:,} at its edge"
        return f"The splash reaches {cells(warhead.reach)}: {target.armor} armour takes {amounts}. {STRUCTURE_NOTE}"

    def _pace_words(self, frames_per_second: float) -> str:
        pace = self.shooting.pace
        if pace is None or self.flight.ending is Ending.NO_SHOT:
            return ""
        mean = " on average" if pace.reload.burst > 1 or pace.firer.salvo > 1 else ""
        wait = ", plus its firing animation" if pace.firer.animated else ""
        return f"{pace.name} fires it every {seconds(pace.frames, frames_per_second)}{mean}{wait}."

    def _harm_words(self) -> str:
        if not self.volley.complete:
            return "; only the first of them are shown"
        if not self.has_damage_figure:
            return ""
        damage = self.damages.get(0, 0)
        harm = f"{abs(damage):,} {'healed' if damage < 0 else 'damage'}" if damage else "no damage"
        return f": {harm} to the target" if self.volley.bomblets else f": {harm}"


def shots(
    shooting: Shooting, scene: Scene, checkpoint: Checkpoint = lambda: None, primary_speed: int | None = None
) -> Iterator[ShotOutcome]:
    """The shot over and over, with the same series of random draws each time."""
    if any(key.alters is Alters.FLIGHT for key in shooting.unmodelled):
        raise UnmodelledFlight(unmodelled_words(shooting.unmodelled))
    scene = replace(scene, muzzle=muzzle_in(scene, shooting.mount))
    for volley in volleys(shooting.projectile, scene, shooting.aircraft_speed, checkpoint, primary_speed):
        yield ShotOutcome(shooting, scene, volley)


def ending_words(flight: Flight) -> tuple[str, str]:
    """What the projectile does last, and why."""
    deed, reason = ENDINGS[flight.ending]
    return deed.format(surface=SURFACES[flight.last_surface or Surface.GROUND]), reason
