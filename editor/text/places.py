"""What the text view can show: each section of an object, and each whole file."""

from typing import NamedTuple

from editor.ini.sections import section_places
from editor.mod.lookup import may_read
from editor.mod.model import GameObject, Mod
from editor.schema.homes import Home
from editor.text.lines import section_lines


class Place(NamedTuple):
    file: str
    section: str | None = None  # None for the whole file.
    repeat: int = 0

    @property
    def label(self) -> str:
        if self.section is None:
            return f"All of {self.file}"
        return f"[{self.section}] in {self.file}" + (f", block {self.repeat + 1}" if self.repeat else "")

    def lines(self, mod: Mod) -> tuple[int, list[str]]:
        """The number from 0 of its first line, and its raw lines."""
        document = mod.documents[self.file]
        return (0, document.text.split("\n")) if self.section is None else section_lines(document, self._place(mod))

    def header_line(self, mod: Mod) -> int:
        return 1 if self.section is None else mod.documents[self.file].first_line(self._place(mod))

    def _place(self, mod: Mod) -> int:
        return mod.documents[self.file].places[self.section or ""][self.repeat]


def places_of(obj: GameObject) -> list[Place]:
    """An object's own sections in the order of reading, then its art, then the sections that it inherits from."""
    mod, wanted = obj.mod, [(obj.section_name(obj.home), obj.home)]
    if Home.IMAGE in obj.keys.homes and not obj.kind.in_art:
        wanted += [(obj.image, Home.ART)] + [(obj.name, Home.ART)] * bool(Home.ART in obj.keys.homes)
    for name, home in list(wanted):
        layers = obj.possible_layers(home)
        wanted += [(parent, home) for layer in layers if layer.inherits for parent in layer.ancestors(name)]
    found = []
    for name, home in dict.fromkeys(wanted):
        for file, (_, document, syntax) in mod.parts(home).items():
            for place in section_places(document, name, syntax) if may_read(obj, file) else ():
                header = document.blocks[place].name or ""
                found.append(Place(file, header, document.places[header].index(place)))
    return found
