"""Two mods, section by section. A section is compared once, however many objects read it."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from editor.compare.difference import ABSENT, Difference, Side, Status, ValueChange
from editor.compare.lists import list_differences
from editor.games.file_roles import INCLUDE_SECTIONS
from editor.mod import lookup
from editor.mod.equality import same_value
from editor.mod.layers import PARENT_KEYS
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.mod.strings import shown_title
from editor.schema.homes import Home
from editor.schema.keys import Key, unknown_key
from editor.schema.kinds import Kind

_ALWAYS_THERE = (Kind.SETTINGS, Kind.DIFFICULTY, Kind.LAND, Kind.MISSION, Kind.LIST)
_KIND_ORDER = {kind: place for place, kind in enumerate(Kind)}


class _Place(NamedTuple):
    in_art: bool
    section: str


def differences(old: Mod, new: Mod, checkpoint: Callable[[], None] = lambda: None) -> list[Difference]:
    """In the browser's order of kinds. `checkpoint` is called often, and may raise to cancel."""
    before, after = _readers(old, new, checkpoint), _readers(new, new, checkpoint)
    found = []
    for count, place in enumerate(after | before):
        if count % 4 == 0:
            checkpoint()
        if difference := _compare(place, old, before.get(place, []), new, after.get(place, [])):
            found.append(difference)
    found += [*list_differences(old, new, found), *_sound_differences(old, new)]
    return sorted(found, key=lambda difference: (_KIND_ORDER[difference.object.kind], difference.section.lower()))


def _sound_differences(old: Mod, new: Mod) -> Iterator[Difference]:
    """A mod that lacks the sound list says nothing about sounds."""
    for name in (old.sounds | new.sounds).values() if old.sounds and new.sounds else ():
        was, now = old.type((Kind.SOUND,), name), new.type((Kind.SOUND,), name)
        if was and now and _sections(was) == _sections(now):
            continue
        sides = [obj for obj in (now, was) if obj]
        sound, keys = sides[0].id, {key.name: key for obj in sides for key in obj.written_keys(Home.SOUND)}
        values = [ValueChange(sound, key, *pair) for key in keys.values() if (pair := value_change(key, was, now))]
        status = Status.CHANGED if was and now else Status.ADDED if now else Status.REMOVED
        if values or status is not Status.CHANGED:
            yield Difference(sound, sound.name, False, "", status, tuple(values))


def _readers(mod: Mod, speller: Mod, checkpoint: Callable[[], None]) -> dict[_Place, list[GameObject]]:
    """Who reads each section. An ID is filed as `speller` spells it, since the game ignores its letter case."""
    # What these do shows in other sections. The values of [Sides] mean something of their own.
    indirect = {*mod.profile.listed_kinds, *INCLUDE_SECTIONS, "Digest"} - {mod.profile.list_name(Kind.SIDE)}
    readers: dict[_Place, list[GameObject]] = {}
    for in_art, section in mod.references.sections():
        for obj in lookup.readers(mod, section, Home.ART if in_art else Home.RULES):
            spelt = speller.type_index.records[obj.kind].get(section.lower()) if obj.kind.in_art == in_art else None
            if not (obj.stray or obj.kind is Kind.LIST) or section not in indirect:
                name = spelt.id.name if spelt and not obj.stray else section
                readers.setdefault(_Place(in_art, name), []).append(obj)
        checkpoint()
    return readers


def _compare(place: _Place, old: Mod, before: list[GameObject], new: Mod, after: list[GameObject]) -> Difference | None:
    readers = sorted(after + before, key=lambda obj: obj.stray)
    was, now = _view(place, old, before, readers[0]), _view(place, new, after, readers[0])
    existed, exists = _exists(was, before), _exists(now, after)
    sections = _sections(was), _sections(now)
    if existed == exists and sections[0] == sections[1]:
        return None
    values = []
    for name in {name: None for side in reversed(sections) for section in side for name in section}:
        if name in PARENT_KEYS and any(layer.inherits for layer in (*old.layers, *new.layers)):
            continue
        reader, key = _key(place, name, readers)
        views = _view(place, old, before, reader), _view(place, new, after, reader)
        if change := value_change(key, views[0] if existed else None, views[1] if exists else None):
            bare = ObjectId(Kind.ART if place.in_art else Kind.OTHER, place.section)
            values.append(ValueChange(views[1].id if new.get(views[1].id) else bare, key, *change))
    status = Status.CHANGED if existed == exists else Status.ADDED if exists else Status.REMOVED
    if status is Status.CHANGED and not values:
        return None
    subject = before[0] if status is Status.REMOVED and before else readers[0]
    title = shown_title(subject if place.in_art else now if exists else was)
    return Difference(subject.id, place.section, place.in_art, title, status, tuple(values))


def _view(place: _Place, mod: Mod, present: list[GameObject], reader: GameObject) -> GameObject:
    """The section in one mod, read as `reader` reads it, even if in this mod nothing does."""
    if place.in_art and not reader.kind.in_art:
        return mod.blank(ObjectId(Kind.ART, place.section))
    own = next((obj for obj in present if obj.kind is reader.kind), None)
    return own or mod.blank(ObjectId(reader.kind, place.section))


def _exists(view: GameObject, readers: list[GameObject]) -> bool:
    """A type that a mere mention brought about, with no section, follows from that mention."""
    if view.kind in _ALWAYS_THERE or view.has_section:
        return True
    return any(obj.record.listed and obj.kind.in_art == view.kind.in_art for obj in readers)


def _sections(view: GameObject) -> list[Mapping[str, str]]:
    return [section for _, section in view.sections(view.home)]


def _key(place: _Place, name: str, readers: list[GameObject]) -> tuple[GameObject, Key]:
    home = Home.ART if place.in_art else Home.RULES
    for reader in readers:
        if key := reader.keys.get(name, home):
            return reader, key
        if place.in_art and (key := reader.keys.get(name, Home.IMAGE)):
            return reader, key._replace(home=home)
    return readers[0], unknown_key(name, home)


def value_change(key: Key, was: GameObject | None, now: GameObject | None) -> tuple[Side, Side] | None:
    if was and now and _texts(was, key) == _texts(now, key):
        return None
    old, new = (Side(view[key], view.text(key)) if view else ABSENT for view in (was, now))
    if old.text is None and new.text is None:
        return None
    if was and now:
        # The engine works some values out from others, such as a shell's Speed from its Range.
        follows = None not in (old.text, new.text) and same_value(key, was.as_read(key), now.as_read(key))
        if follows or same_value(key, old.value, new.value):
            return None
    return old, new


def _texts(view: GameObject, key: Key) -> list[str | None]:
    return [section.get(key.name) for section in _sections(view) if key.resets or key.name in section]
