"""A check, and a finding of it. A finding points into a block, so edits to other blocks do not move it."""

from __future__ import annotations

from typing import NamedTuple

from editor.checks.problem import Fix, Severity
from editor.games.profile import Profile, Trait
from editor.ini.document import Block
from editor.ini.sections import Line
from editor.mod.layers import Layer
from editor.mod.model import GameObject
from editor.mod.parts import Part, Source
from editor.mod.records import ObjectId
from editor.schema.homes import Home
from editor.schema.keys import Key


class Spot(NamedTuple):
    """A line: `offset` lines below the start of a block. Without a block, the file as a whole."""

    file: str
    block: Block | None = None
    offset: int = 0


class Entry(NamedTuple):
    """A key and its text, in the section that an object has in one layer."""

    obj: GameObject
    key: Key
    text: str
    layer: Layer

    @property
    def source(self) -> Source:
        return self.layer.source(self.obj.section_name(self.key.home), self.key.name)

    @property
    def wins(self) -> bool:
        """Whether no later layer sets the key again."""
        sections = reversed(self.obj.sections(self.key.home))
        return self.layer is next(layer for layer, section in sections if self.key.name in section)

    def __str__(self) -> str:
        return f"{self.key.name}={shortened(self.text)}"


class Finding(NamedTuple):
    check: Check
    severity: Severity
    message: str
    spot: Spot
    key: str | None
    object: ObjectId | None
    fix: Fix | None


class Check(NamedTuple):
    """One kind of problem. `severity` is its usual one, and `summary` is its row in the manual."""

    code: str
    severity: Severity
    summary: str
    at_load: bool = False  # It happens as the game loads, whether or not anything uses the object.
    needs: Trait | None = None  # It holds only for the engines that have this.
    game: str = "the game"  # What its message calls the engine that it holds for.

    def under(self, profile: Profile) -> Check | None:
        """This check as it holds for a profile, if it does. For an alternative engine it is at most a warning."""
        engine = profile.engine_with(self.needs) if self.needs else profile
        if engine is None:
            return None
        severity = self.severity if engine is profile or self.severity is Severity.NOTE else Severity.WARNING
        return self._replace(severity=severity, game=profile.mention(engine))

    def on(
        self, obj: GameObject, key: str | None, message: str, fix: Fix | None = None, severity: Severity | None = None
    ) -> Finding:
        """A finding at the line that gives an object this key, or else at the object's header."""
        written = obj.written(key) if key else None
        spot = spot_of(written) if written else home_of(obj)
        return Finding(self, severity or self.severity, message, spot, key, obj.id, fix)

    def at(self, entry: Entry, message: str, fix: Fix | None = None, severity: Severity | None = None) -> Finding:
        spot = spot_of(entry.source)
        return Finding(self, severity or self.severity, message, spot, entry.key.name, entry.obj.id, fix)

    def in_text(
        self, spot: Spot, message: str, fix: Fix | None = None, severity: Severity | None = None, key: str | None = None
    ) -> Finding:
        """A finding about the text itself. It is shown on whichever object reads the section."""
        return Finding(self, severity or self.severity, message, spot, key, None, fix)


def spot_of(source: Source) -> Spot:
    return Spot(source.file, source.document.blocks[source.at.place], source.at.offset)


def spot_in(part: Part, line: Line) -> Spot:
    return Spot(part.file.name, part.document.blocks[line.place], line.offset)


def header_in(layer: Layer, section: str) -> Spot | None:
    part = layer.holder(section)
    return Spot(part.file.name, part.document.blocks[part.document.places[section][0]]) if part else None


def home_of(obj: GameObject) -> Spot:
    """An object's first header. For one that has none, the line that names it."""
    mod = obj.mod
    layers = obj.possible_layers(obj.home)
    if header := next(filter(None, (header_in(layer, obj.record.section) for layer in layers)), None):
        return header
    for user, key in mod.users(obj):
        if source := user.written(key):
            return spot_of(source)
    for layer in mod.layers if (registry := obj.mod.profile.list_name(obj.kind)) else ():
        if number := layer.key_of(registry or "", obj.name):
            return spot_of(layer.source(registry or "", number))
    return Spot(layers[0].main.name)


def file_word(home: Home) -> str:
    return "rules" if home is Home.RULES else "art"


def shortened(text: str, most: int = 60) -> str:
    """A mod's text, cut to a length that suits a message."""
    text = text.strip(" \t")
    return text if len(text) <= most else text[: most - 1] + "…"
