"""One shot of a railgun in a scene: the beam, the projectile beside it and the pace, with their words."""

from dataclasses import dataclass
from functools import cached_property

from editor.mod.model import GameObject
from editor.parameters.faults import trail_fault
from editor.parameters.firer import carriers
from editor.parameters.physics import arithmetic_of, has_later_physics, unmodelled_words, value_or
from editor.parameters.shot import Shooting, shooting_of
from editor.parameters.trails import spiral_of
from editor.parameters.warhead import warhead_of
from editor.parameters.weapon import reload_of
from editor.previews.shot_outcome import OBJECTIONS, ShotOutcome, shots
from editor.previews.words import cells, duration
from editor.schema.kinds import Kind
from editor.simulation.integers import ground_distance
from editor.simulation.muzzle import muzzle_in
from editor.simulation.projectile.state import Ending
from editor.simulation.railgun.beam import Beam, Fate, Railgun, Verdict, shoot
from editor.simulation.railgun.spiral import Spiral
from editor.simulation.reload import Firer, Reload, interval
from editor.simulation.scene import Scene
from editor.wording import counted

USUAL_SALVO = 3
UNCONFIRMED = "The trail's colours and the pace are not confirmed for this game."

REASONS = {
    Verdict.TARGET: "It is the target, which an uncut beam always hits.",
    Verdict.IN_CORRIDOR: "Its feet are {offset} leptons from the beam, inside RailgunDamageRadius={radius}.",
    Verdict.STRUCTURE: "The beam enters one of its cells, which is enough for a structure.",
    Verdict.CUT: "The ground cuts the beam, and a cut beam hurts nobody, even in front of the cut.",
    Verdict.OUTSIDE_CORRIDOR: "Its feet are {offset} leptons from the beam, not inside RailgunDamageRadius={radius}.",
    Verdict.CELL_NOT_ENTERED: "The beam does not cross its cell, so RailgunDamageRadius cannot reach it.",
    Verdict.MUZZLE_CELL: "It shares the muzzle's cell, where the beam hurts nobody.",
    Verdict.OTHER_SIDE_OF_DECK: "It is on the other side of the bridge deck.",
    Verdict.FLYING: "It is in the air, where only the target is hit.",
    Verdict.TREE: "The beam passes over trees.",
    Verdict.IGNORED: "AmbientDamage.IgnoreTarget spares the target.",
}


@dataclass(frozen=True)
class RailShooting:
    """All that a railgun's shot takes from the mod. `salvo` is the Ammo of a structure to compare a vehicle with."""

    railgun: Railgun
    spiral: Spiral | None
    reload: Reload
    salvo: int | None
    shooting: Shooting
    trail_fault: str


def railgun_of(weapon: GameObject) -> Railgun:
    warhead, settings = weapon.follow("Warhead"), weapon.mod.settings("CombatDamage")
    if value_or(weapon, "AmbientDamage.Warhead"):
        warhead = weapon.follow("AmbientDamage.Warhead")
    return Railgun(
        weapon["AmbientDamage"],
        warhead_of(warhead) if warhead else None,
        settings["RailgunDamageRadius"],
        settings["CollapseChance"],
        arithmetic_of(weapon),
        weapon.mod.profile.physics.ground_cuts_beams,
        value_or(weapon, "AmbientDamage.IgnoreTarget", False),
    )


def rail_shooting_of(weapon: GameObject, carrier: GameObject | None = None) -> RailShooting:
    stocks = (unit["Ammo"] for unit in carriers(weapon) if unit.kind is Kind.BUILDING)
    salvo = None if has_later_physics(weapon) else next((ammo for ammo in stocks if ammo > 1), USUAL_SALVO)
    notice = fault.message if (fault := trail_fault(weapon)) else ""
    return RailShooting(
        railgun_of(weapon), spiral_of(weapon), reload_of(weapon), salvo, shooting_of(weapon, carrier), notice
    )


@dataclass(frozen=True, eq=False)
class RailOutcome:
    rail: RailShooting
    scene: Scene

    @cached_property
    def beam(self) -> Beam:
        scene = self.scene
        layers = [unit.layer(scene.terrain) for unit in scene.units]
        return shoot(
            self.rail.railgun, scene.terrain, muzzle_in(scene, self.rail.shooting.mount, beam=True), scene.units, layers
        )

    @cached_property
    def shot(self) -> ShotOutcome:
        """The ordinary projectile that flies beside the beam."""
        return next(shots(self.rail.shooting, self.scene))

    @property
    def is_fired(self) -> bool:
        return self.shot.flight.ending is not Ending.NO_SHOT

    @property
    def hits(self) -> list[Fate]:
        return [fate for fate in self.beam.fates if fate.verdict.is_hit]

    @property
    def particles(self) -> int:
        return self.rail.spiral.count_between(self.beam.muzzle, self.beam.end) if self.rail.spiral else 0

    @property
    def collapse_chance(self) -> int | None:
        """In percent; None when no destroyable cliff is struck."""
        return self.beam.cliff and min(max(self.rail.railgun.collapse_chance, 0), 100)

    @property
    def notice(self) -> str:
        if fault := self.rail.shooting.crash or self.rail.trail_fault:
            return fault
        objection = self.shot.volley.objection
        return f"It would hold its fire: {OBJECTIONS[objection]}." if objection and self.is_fired else ""

    def reason(self, fate: Fate) -> str:
        return REASONS[fate.verdict].format(offset=int(fate.offset), radius=self.rail.railgun.radius)

    def sentence(self, frames_per_second: float) -> str:
        if not self.is_fired:
            return "Nothing is fired, not even the beam: its Arcing projectile has no arc to the target."
        parts = self._beam_words(), self._cliff_words(), self._projectile_words(), self._pace_words(frames_per_second)
        caveat = UNCONFIRMED if self.rail.shooting.projectile.later_rules else ""
        return " ".join(filter(None, [*parts, unmodelled_words(self.rail.shooting.unmodelled), caveat]))

    def _beam_words(self) -> str:
        if self.beam.cut:
            reach = cells(ground_distance(self.beam.muzzle, self.beam.end))
            return f"The ground cuts the beam {reach} out, so it hurts nobody."
        hits = {fate.index: fate.damage for fate in self.hits}
        struck = []
        if 0 in hits:
            struck.append("the target" if (damage := hits.pop(0)) is None else f"the target for {damage:,} damage")
        if self.scene.bystanders:
            share = f"{len(hits)} of " if len(hits) < len(self.scene.bystanders) else ""
            struck.append(share + counted(len(self.scene.bystanders), "bystander"))
        return f"The beam hits {' and '.join(struck) or 'nobody'}."

    def _cliff_words(self) -> str:
        chance = self.collapse_chance
        return "" if chance is None else f"The cliff has a {chance}% chance of collapsing."

    def _projectile_words(self) -> str:
        if not self.rail.shooting.projectile.damage:
            return ""
        if self.rail.shooting.projectile.em_effect:
            return "Its projectile makes a separate pulse."
        if damage := self.shot.damages.get(0):
            return f"Its projectile deals the target a separate {damage:,}."
        return f"Its projectile carries a separate Damage={self.rail.shooting.projectile.damage}."

    def _pace_words(self, frames_per_second: float) -> str:
        reload = self.rail.reload
        if reload.effect_frames is None:
            return ""
        every = f"It fires every {duration(interval(reload.rof, reload, Firer()), frames_per_second)}"
        if reload.rof == reload.effect_frames:
            return f"{every}: ROF sets the pace, but a lower one would wait for the trail."
        if reload.rof > reload.effect_frames:
            return f"{every}: ROF sets the pace, not the trail ({reload.effect_frames:,})."
        return f"{every}: the trail sets the pace, not ROF={reload.rof}."
