"""What the previews of projectiles and railguns share."""

from abc import abstractmethod

from editor.games.physics import FIRST_PHYSICS, LATER_PHYSICS
from editor.mod.model import GameObject
from editor.previews.preview import Preview, Report, followed, users_of
from editor.schema.homes import Home
from editor.schema.kinds import TECHNOS, Kind


class WeaponPreview(Preview):
    physics = (FIRST_PHYSICS, LATER_PHYSICS)
    fires = True

    @staticmethod
    def related(obj: GameObject) -> list[GameObject]:
        """A unit is shown through the weapons that it carries, and a part of a weapon through those that use it."""
        if obj.kind in TECHNOS:
            slots = [key for key in obj.written_keys(Home.RULES) if key.targets == (Kind.WEAPON,)]
            usual = [*obj.mod.profile.weapon_slots, "Weapon1"]
            slots.sort(key=lambda key: usual.index(key.name) if key.name in usual else len(usual))
            return [weapon for key in slots for weapon in obj.follow_all(key)]
        if obj.kind is Kind.PROJECTILE:
            # Bomblets are weapons too, but a weapon that a unit carries shows more.
            return sorted(users_of(obj, Kind.WEAPON), key=_is_uncarried) or [obj]
        return users_of(obj, Kind.WEAPON) if obj.kind is Kind.WARHEAD else [obj]

    @property
    def firer(self) -> GameObject | None:
        return self.carrier and self.obj.mod.get(self.carrier)

    def report(self) -> Report:
        from editor.previews.shot_outcome import UnmodelledFlight
        from editor.previews.weapon_report import replay_or_figures

        fields, words = replay_or_figures(self.obj, self.scene, self.firer)
        if self.scene.launch is not None or (self.obj.kind is Kind.WEAPON and self.obj["Projectile"] is None):
            return fields, words
        try:
            shot, sentence, notice = self.shot_report()
        except UnmodelledFlight as refusal:
            shot, sentence, notice = {"flight": None}, "", str(refusal)
        fields |= shot | {"outcome": sentence, "notice": notice or None}
        return fields, "\n".join(filter(None, [notice, sentence, words]))

    @abstractmethod
    def shot_report(self) -> tuple[dict[str, object], str, str]:
        """The JSON fields of one shot in the scene, its sentence and its notice."""


def _is_uncarried(weapon: GameObject) -> bool:
    return not any(mention.user.kind in TECHNOS for mention in weapon.mod.mentions(weapon))


def shot_drivers(obj: GameObject, *trail: GameObject) -> list[GameObject]:
    """The drivers of a weapon or a projectile. `trail` is a railgun's particle system and its particle."""
    is_weapon = obj.kind is Kind.WEAPON
    projectiles = followed(obj, "Projectile") if is_weapon else [obj]
    bomblets = [weapon for projectile in projectiles for weapon in followed(projectile, "AirburstWeapon")]
    found = [obj, *projectiles, *(followed(obj, "Warhead") if is_weapon else []), *trail, *bomblets]
    keys = ["Projectile"] if is_weapon else ["Projectile", "Warhead"]
    found += [part for bomblet in bomblets for part in followed(bomblet, *keys)]
    homing = any(part.kind is Kind.PROJECTILE and part["ROT"] > 0 for part in found)
    return [*found, obj.mod.settings("CombatDamage"), obj.mod.settings("General" if homing else "AudioVisual")]
