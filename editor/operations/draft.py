"""An operation under way: the documents as they stand so far, and the sentences about them."""

from editor.errors import Refusal
from editor.ini import editing
from editor.ini.document import Document
from editor.ini.sections import all_lines, read_section
from editor.mod.layers import Layer
from editor.mod.model import Mod
from editor.mod.parts import Part
from editor.mod.records import ObjectId
from editor.operations.repeated_sections import blocks_in_the_way, commented_out
from editor.schema.homes import Home
from editor.schema.kinds import Kind
from editor.wording import listing

NO_HOUSES = "<none>"
_KEYS_TRIED = 40


def list_of(mod: Mod, kind: Kind) -> str | None:
    """The list from which this mod's engine learns of a kind's types, if it has one."""
    registry = next(reversed(mod.profile.lists_read(kind)), None)
    # Some engines have neither of these lists, so a mod whose engine is a guess is not given one.
    optional = kind in (Kind.WEAPON, Kind.THEATER) and mod.profile.is_guess
    return registry if not optional or any(registry in layer.names for layer in mod.layers) else None


def own_ini_layer(mod: Mod, kind: Kind, file: str | None = None) -> Layer:
    """The layer that gets a new sound or theater: that of `file`, or else the first loose one.

    One that has the kind's list comes first, since a mod may keep an empty file that its game no longer reads.
    """
    layers = mod.layers_of(kind.home)
    if not layers or (kind is Kind.SOUND and not mod.sounds):
        raise Refusal(f"This mod has no {kind.label} list to add to.")
    return max(layers, key=lambda layer: (bool(layer.part(file)), layer.main.loose, list_of(mod, kind) in layer.names))


class Draft:
    def __init__(self, mod: Mod) -> None:
        self.base = mod
        self.documents = dict(mod.documents)
        self.summary: list[str] = []
        self.warnings: list[str] = []

    def finished(self) -> Mod:
        """Raises Refusal if a base file has changed."""
        bases = {file.based_on: file.name for file in self.base.files.values() if file.based_on}
        if base := next((name for name in bases if self.documents[name] is not self.base.documents[name]), None):
            raise Refusal(
                f"This would change {base}, which {bases[base]} is based on, and Ricochet leaves base files alone. "
                "Clone the object and change the copy, or override its values."
            )
        for file, (_, old, syntax) in {
            name: part for home in Home for name, part in self.base.parts(home).items()
        }.items():
            new = self.documents[file]
            if syntax.hashed and new is not old and (places := blocks_in_the_way(old, new)):
                self.documents[file] = commented_out(new, places)
                sections = listing(f"[{new.blocks[place].name}]" for place in places)
                self.summary.append(
                    f"Comments out the unread repeats of {sections} in {file}, or the game would read them instead."
                )
        return self.base.edited(self.documents)

    def set_value(self, part: Part, section: str, key: str, text: str) -> None:
        """A value for a base file goes to the file that is based on it."""
        layer = next((layer for layer in self.base.all_layers if part in layer.parts), None)
        name = (layer.own_part(part) if layer else part).file.name
        self.documents[name] = editing.set_value(self.documents[name], section, key, text, part.syntax)

    def register(self, object_id: ObjectId, layer: Layer) -> str:
        """Add a type at the end of its list in a layer, and return the name of the file that got the line."""
        kind, name = object_id
        registry = list_of(self.base, kind) or self.base.profile.list_name(kind)
        assert registry
        layer = self.base.art if kind.list_home is Home.ART else layer
        part = next((part for part in layer.parts[::-1] if registry in part.document.places), layer.main_part)
        part = layer.own_part(part)
        file, document = part.file.name, self.documents[part.file.name]
        if kind is Kind.SIDE:
            self.set_value(part, registry, name, NO_HOUSES)
        elif "+" in self._keys(part, registry):
            self.documents[file] = editing.append_entry(document, registry, name, part.syntax)
        else:
            # Included files are merged key by key, as the sound files are. A Tiberium's key is its slot in every layer.
            layers = self.base.layers_of(kind.home) if kind in (Kind.TIBERIUM, Kind.SOUND) else (layer,)
            keys = [key for other in layers for each in other.parts for key in self._keys(each, registry)]
            first = 1 + max((int(key) for key in keys if key.isascii() and key.isdigit() and len(key) < 10), default=-1)
            self.documents[file] = _appended(document, part, registry, name, first)
        return file

    def _keys(self, part: Part, section: str) -> list[str]:
        return [line.key for line in all_lines(self.documents[part.file.name], section, part.syntax)]


def _appended(document: Document, part: Part, registry: str, name: str, first_key: int) -> Document:
    """With the original parser a new key can change which repeated key wins, so this picks one that does not."""
    wanted = [*read_section(document, registry, part.syntax).values(), name]
    for key in (*range(first_key, first_key + _KEYS_TRIED), first_key):
        longer = editing.add_line(document, registry, str(key), name, part.syntax)
        if list(read_section(longer, registry, part.syntax).values()) == wanted:
            break
    return longer
