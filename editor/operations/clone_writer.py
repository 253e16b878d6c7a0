"""Writing a set of copies: which files get each one's sections, and what in them must change."""

from collections.abc import Mapping

from editor.errors import Refusal
from editor.ini.section_editing import remove_section
from editor.mod.editing import existing
from editor.mod.layers import Layer
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.operations.consequences import Names
from editor.operations.draft import Draft, list_of, own_ini_layer
from editor.operations.implied import assignments, carry_own_art, forced_values, implied_values, samples_to_name
from editor.operations.references import SIDES, redirected
from editor.operations.section_copy import Piece, flattened, flattened_art, pieces_in_place, write_piece
from editor.schema.homes import Home
from editor.schema.keys import Key, ValueType
from editor.schema.kinds import Kind
from editor.wording import listing


class CloneWriter:
    """`starts` gives the layer to put a copy in, for those that cannot stand beside their originals."""

    def __init__(self, mod: Mod, source: Mod, names: Names, starts: Mapping[ObjectId, int]) -> None:
        self.draft = Draft(mod)
        self._mod, self._source, self._names, self._starts = mod, source, names, starts
        self._foreign = source is not mod
        self._written: set[tuple[Home, str]] = set()
        self._first_layers: dict[ObjectId, int] = {}
        self.originals = [existing(source, old) for old in names if old.kind is not Kind.ART]
        for old, new in names.items():
            if old.kind is Kind.ART:
                self._copy_art(old.name, new)
            elif old.kind.has_own_ini:
                self._copy_in_own_ini(existing(source, old), new)
            else:
                self._copy(existing(source, old), new)
        for obj in self.originals:
            if names[obj.id] != obj.name or (obj.image != obj.name and not mod.art.section(obj.name)):
                carry_own_art(self.draft, obj, names[obj.id], names.get(ObjectId(Kind.ART, obj.image), obj.image))

    def named_too_late(self, result: Mod) -> dict[ObjectId, int]:
        """For each copy that would miss a section of its own, the layer where the game first makes it."""
        late = {}
        for old, written in self._first_layers.items():
            copy = result.type((old.kind,), self._names[old])
            if copy and copy.record.first_layer > written:
                if copy.record.first_layer >= len(result.layers):
                    raise Refusal(
                        f"The game would make {copy.name} too late to read its section, and has no list for it."
                    )
                late[old] = copy.record.first_layer
        return late

    def _copy(self, obj: GameObject, name: str) -> None:
        mod, kind = self._mod, obj.kind
        replaced = mod.type((kind,), name) if self._foreign else None
        start = self._starts.get(obj.id, self._start(replaced or obj) if replaced or not self._foreign else 0)
        pieces = self._pieces(obj, start)
        if obj.has_section and not kind.in_art:
            layers = [index for index, layer in enumerate(mod.layers) if any(p.target in layer.parts for p in pieces)]
            self._first_layers[obj.id] = min(layers, default=start)
        implied = implied_values(obj) if name != obj.name else {}
        if (art := self._names.get(ObjectId(Kind.ART, obj.name))) and "Image" in implied and not kind.in_art:
            implied = {key: text for key, text in (implied | {"Image": art}).items() if text != name}
        if implied and not pieces:
            pieces = [Piece(obj.name, [], mod.art.main_part)]
        forced = forced_values(obj) if name != obj.name else {}
        files = self._write(pieces, obj.home, name, [implied | forced, *[forced] * len(pieces)])
        self._announce(obj, name, files, replaced, mod.layers[start])
        if implied and obj.id == next(iter(self._names)):
            self.draft.summary.append(f"Gives the copy {assignments(implied)}, to name its art.")
        if forced:
            self.draft.summary.append(f"Writes out {assignments(forced)}, which the game gives the ID {obj.name}.")
        if kind is Kind.HOUSE and not self._foreign:
            self._join_side(obj.name, name)

    def _copy_in_own_ini(self, obj: GameObject, name: str) -> None:
        mod, layer = self._mod, own_ini_layer(self._mod, obj.kind)
        replaced = mod.type((obj.kind,), name) if self._foreign else None
        name, added = replaced.name if replaced else name, samples_to_name(obj, mod)
        pieces = [] if self._foreign else pieces_in_place(obj.name, mod.parts(obj.home))
        if not pieces and (obj.has_section or added or replaced):
            pieces = [flattened(obj, layer.own_part(layer.main_part))]
        self._announce(obj, name, self._write(pieces, obj.home, name, [added]), replaced, layer)
        if added:
            self.draft.summary.append(f"Gives {name} {assignments(added)}, to name its samples.")

    def _announce(
        self, obj: GameObject, name: str, files: list[str], replaced: GameObject | None, layer: Layer
    ) -> None:
        """Add the copy to its list in a layer, and to the summary."""
        registry = list_of(self._mod, obj.kind)
        sentence = f"Copies the {obj.kind.label} {obj.name}" + (f" as {name}" if name != obj.name else "")
        sentence += f" {'to' if self._foreign else 'in'} {listing(files)}" if files else ""
        sentence += ", in place of this mod's own" if replaced and replaced.has_section else ""
        if registry and not obj.stray and not (replaced and replaced.record.listed):
            self.draft.register(ObjectId(obj.kind, name), layer)
            sentence += f", and adds it to the end of [{registry}]"
        self.draft.summary.append(sentence + ".")

    def _start(self, obj: GameObject) -> int:
        """The layer in which the copy joins its list."""
        first = obj.record.first_layer
        if obj.kind is Kind.ANIM and not obj.record.listed:
            return 0
        return first if first < len(self._mod.layers) and (obj.has_section or obj.record.listed) else 0

    def _pieces(self, obj: GameObject, start: int) -> list[Piece]:
        mod = self._mod
        if obj.kind.in_art:
            return self._art_pieces(obj.name)
        if self._foreign or obj.id in self._starts:
            return [flattened(obj, mod.layers[start].main_part)] if obj.has_section else []
        unread = {part.file.name for layer in mod.layers[:start] for part in layer.parts}
        parts = {file: part for file, part in mod.parts(Home.RULES).items() if file not in unread}
        return pieces_in_place(obj.name, parts)

    def _art_pieces(self, section: str) -> list[Piece]:
        if not self._foreign:
            return pieces_in_place(section, self._mod.parts(Home.ART))
        has_section = self._source.art.section(section)
        return [flattened_art(self._source.art, section, self._mod.art.main_part)] if has_section else []

    def _copy_art(self, section: str, name: str) -> None:
        # Only a building's art section can name the picture file. The rest are drawn from the section's name.
        drawn = any(obj.kind is Kind.BUILDING and obj.image == section for obj in self.originals)
        named = name == section or "Image" in self._source.art.section(section)
        files = self._write(self._art_pieces(section), Home.ART, name, [{"Image": section}] * (drawn and not named))
        self.draft.summary.append(f"Copies the art section {section} to [{name}] in {listing(files)}.")

    def _write(self, pieces: list[Piece], home: Home, name: str, added: list[dict[str, str]]) -> list[str]:
        """`added` has further values for each of the first pieces."""
        if (home, name) not in self._written:  # Two kinds of object may read one section.
            self._written.add((home, name))
            for index, piece in enumerate(pieces):
                self._write_piece(piece, home, name, added[index] if index < len(added) else {})
        return [piece.target.file.name for piece in pieces]

    def _write_piece(self, piece: Piece, home: Home, name: str, added: Mapping[str, str]) -> None:
        layers = self._mod.layers_of(home)
        layer = next((layer for layer in layers if piece.target in layer.parts and piece.inherits), None)
        values = _inherited(layer, piece.section) | {line.at.key: line.text for line in piece.lines}
        changed = {key: self._redirected(key, text, home) for key, text in values.items()}
        changed = {key: text for key, text in changed.items() if text != values[key]}
        documents = self.draft.documents
        replaced = {file: len(documents[file].places.get(name, ())) for file in self._mod.parts(home)}
        write_piece(self.draft, piece, name, {**changed, **added})
        for file, count in replaced.items() if self._foreign else ():
            documents[file] = remove_section(documents[file], name, count)

    def _redirected(self, key_name: str, text: str, home: Home) -> str:
        known = self._mod.catalogue.keys_named(key_name, home)
        keys: dict[tuple[Kind, ...], Key] = {
            key.targets: key for key in known if key.targets or key.type is ValueType.IMAGE
        }
        for key in keys.values():
            text = redirected(self._mod, key, text, self._names)
        return text

    def _join_side(self, house: str, name: str) -> None:
        for layer in self._mod.layers:
            for side, houses in layer.section(SIDES).items():
                if house.lower() in houses.lower().split(","):
                    part = layer.own_part(layer.part(layer.source(SIDES, side).file) or layer.main_part)
                    self.draft.set_value(part, SIDES, side, f"{houses},{name}")
                    self.draft.summary.append(f"Adds {name} to the side {side} in {part.file.name}.")


def _inherited(layer: Layer | None, section: str) -> dict[str, str]:
    if layer is None or not layer.inherits:
        return {}
    own = layer.own_section(section)
    return {key: text for key, text in layer.section(section).items() if key not in own}
