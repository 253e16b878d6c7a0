"""New objects: in their list, with the keys and the children without which the game would crash."""

from editor.artwork.loading import artwork_or_none
from editor.errors import Refusal
from editor.games.detection import engine_profiles
from editor.games.templates import Template
from editor.ini.section_editing import insert_section
from editor.mod.layers import Layer
from editor.mod.model import Mod
from editor.mod.parts import Part
from editor.mod.records import ObjectId
from editor.mod.sounds import SAMPLES, id_is_sample
from editor.operations import ids
from editor.operations.consequences import side_effects
from editor.operations.draft import Draft, list_of, own_ini_layer
from editor.operations.outcome import Outcome, as_found
from editor.operations.renumbering import with_renumbering
from editor.schema.kinds import TECHNOS, Kind
from editor.wording import listing

_NAMED_ON_SCREEN = (*TECHNOS, Kind.SUPERWEAPON, Kind.HOUSE, Kind.SIDE, Kind.TIBERIUM, Kind.TERRAIN, Kind.OVERLAY)
_DRAWN = (*TECHNOS, Kind.VOXEL_ANIM, Kind.ANIM, Kind.PROJECTILE, Kind.TERRAIN, Kind.OVERLAY, Kind.SMUDGE)
_ORIGINAL_TIBERIUMS = 4


def new_object(mod: Mod, what: Kind | Template, name: str, file: str | None = None) -> Outcome:
    """Make an object from a template, or from the first of its kind. `file` picks the layer that gets it."""
    if isinstance(what, Kind):
        ids.require_free_kind(what, "added")
        what = _first_template(mod, what)
    kind = what.kind
    if what.entry:
        return _new_entry(mod, what, name, file)
    if kind is Kind.THEATER and not list_of(mod, kind):
        engines = listing(profile.label for profile in engine_profiles() if profile.lists_read(kind))
        raise Refusal(f"Only {engines} reads [Theaters]. Choose it as the engine first.")
    # Something may name it already, and be waiting for its section.
    awaited = (known := mod.type((kind,), name)) and known.name == name and not (known.has_section or kind.has_own_ini)
    if awaited and any(name in layer.names for layer in mod.layers_of(kind.home)):
        raise Refusal(f"There is already a section [{name}].")
    ids.require_free(mod, kind, name, ObjectId(kind, name) if awaited else None)
    writer = _TemplateWriter(
        mod, own_ini_layer(mod, kind, file) if kind.has_own_ini else _chosen_layer(mod, file), file
    )
    writer.add(what, name)
    draft = writer.draft
    result = draft.finished()
    if not list_of(mod, kind) and not awaited and kind not in (Kind.OTHER, Kind.ART):
        draft.summary.append(f"{name} joins no list: the game will read it once something uses it.")
    if undrawn := [one.name for one in writer.drawn if artwork_or_none(result.get(one)) is None]:
        draft.summary.append(f"Set Image on {listing(undrawn)}, or add art files of that name, to see it.")
    if kind is Kind.SOUND:
        draft.summary.append(f"It plays the sample {name.upper()}, which is for you to put into the game.")
    if kind is Kind.TIBERIUM and len(result.objects(kind)) > _ORIGINAL_TIBERIUMS:
        draft.warnings.append(
            "The original game is made for four kinds of Tiberium. Check that your engine takes more."
        )
    effects, last = side_effects(mod, result, {}, writer.made), mod.layers[-1].main.name
    if effects and file is None and mod.layers[1:] and new_object(mod, what, name, last).warnings == (*draft.warnings,):
        effects[-1] += f' To avoid this, cancel and choose {last} under "Write to".'
    warnings = (*draft.warnings, *effects)
    label = f"New {kind.label} {name}"
    outcome = Outcome(result, as_found(result, ObjectId(kind, name)), label, tuple(draft.summary), warnings)
    return with_renumbering(mod, outcome)


def _first_template(mod: Mod, kind: Kind) -> Template:
    found = next((template for template in mod.profile.templates if template.kind is kind), None)
    if found is None:
        raise Refusal(f"{mod.profile.label} has no {kind.plural.lower()}.")
    return found


def _new_entry(mod: Mod, template: Template, name: str, file: str | None) -> Outcome:
    """A type that has no section, and is only a key of its list."""
    section, value = template.entry
    ids.require_well_formed(mod, template.kind, name)
    if taken := mod.catalogue.enums[mod.catalogue.word_sections[section]].find(name):
        raise Refusal(f"[{section}] or the game itself already has {taken}.")
    draft, layer = Draft(mod), _chosen_layer(mod, file)
    part = layer.own_part(layer.holder(section) or layer.main_part)
    draft.set_value(part, section, name, value)
    result = draft.finished()
    summary = f"Adds {name}={value} to [{section}] in {part.file.name}, so {name} starts out like {value}."
    label = f"New {template.kind.label} {name}"
    return Outcome(result, as_found(result, ObjectId(Kind.LIST, section)), label, (summary, *draft.summary))


def _chosen_layer(mod: Mod, file: str | None) -> Layer:
    return next((layer for layer in mod.layers if layer.part(file)), mod.layers[0])


class _TemplateWriter:
    def __init__(self, mod: Mod, layer: Layer, file: str | None) -> None:
        self._mod, self._layer = mod, layer
        self._own = self._layer.own_part(self._layer.part(file) or self._layer.main_part)
        self._art = mod.art.own_part(mod.art.part(file) or mod.art.main_part)
        self.draft = Draft(mod)
        self.made: set[ObjectId] = set()
        self.drawn: list[ObjectId] = []

    def add(self, template: Template, name: str) -> None:
        mod, kind = self._mod, template.kind
        self.made.add(ObjectId(kind, name))
        keys, art = [*self._identity(kind, name), *template.keys], list(template.art)
        children = {}
        # A new art file would hide the game's, and with Image this object can do without a section of its own.
        lacks_art = self._art.file.is_missing and not kind.in_art
        for key, (ending, child) in template.children.items():
            stem = name[: ids.id_limit(child.kind) - len(ending)]
            child_name = ids.suggest_id(mod, child.kind, stem + ending, [made.name for made in self.made])
            if not (child.kind.in_art and (lacks_art or mod.art.section(name))):
                children[child_name] = child
                (art if child.kind.in_art else keys).append(f"{key}={child_name}")
        sentence = f"Adds the {kind.label} {name} to {self._write(self._art if kind.in_art else self._own, name, keys)}"
        known = mod.type((kind,), name)
        if list_of(mod, kind) and not (known and known.record.listed):
            self.draft.register(ObjectId(kind, name), self._layer)
            sentence += f", and to the end of [{list_of(mod, kind)}]"
        self.draft.summary.append(sentence + ".")
        if lacks_art and (art or any(child.kind.in_art for _, child in template.children.values())):
            self.draft.warnings.append(
                f"The mod has no {self._art.file.name}, so {name} gets no art section. "
                "Set its Image to one of the game's, or the game may crash on it."
            )
        elif art and not mod.art.section(name):
            self.draft.summary.append(f"Adds its art section to {self._write(self._art, name, art)}.")
        if kind in _DRAWN and "Image=none" not in keys and not mod.art.section(name):
            self.drawn.append(ObjectId(kind, name))
        for child_name, child in children.items():
            self.add(child, child_name)

    def _identity(self, kind: Kind, name: str) -> list[str]:
        mod = self._mod
        lines = mod.profile.name_keys if kind in (*_NAMED_ON_SCREEN, Kind.THEATER) else ()
        keys = [line.format(id=name) for line in lines if line.partition("=")[0] in mod.catalogue.keys_of(kind)]
        houses = mod.objects(Kind.HOUSE)
        if kind in TECHNOS and (owners := [house.name for house in houses if house["Multiplay"]][:2]):
            keys.append(f"Owner={','.join(owners)}")
        if kind in (Kind.HOUSE, Kind.TIBERIUM):
            keys += [f"Color={colour}" for colour in mod.colours[:1]]
        if kind is Kind.SOUND and not id_is_sample(mod):
            keys.append(f"{SAMPLES}={name}")
        if kind is Kind.HOUSE:
            keys += [f"Side={side.name}" for side in mod.objects(Kind.SIDE)[:1]]
        return keys

    def _write(self, part: Part, name: str, keys: list[str]) -> str:
        file = part.file.name
        document = self.draft.documents[file]
        self.draft.documents[file] = insert_section(document, [document.encode(row) for row in (f"[{name}]", *keys)])
        return file
