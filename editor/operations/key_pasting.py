"""Works out what the keys of a posted text would change in some objects, and makes those changes."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from editor.errors import Refusal
from editor.ini.posted_text import Post, PostedSection, unquoted
from editor.mod.editing import destination, existing, hidden_by, set_values
from editor.mod.known_names import is_known_name
from editor.mod.lookup import readers
from editor.mod.model import GameObject, Mod
from editor.mod.records import ObjectId
from editor.schema.formatting import as_written, reads_as_prose, require_readable
from editor.schema.homes import Home
from editor.schema.key_set import KeySet
from editor.schema.keys import NAME_LISTS, STRINGS, Key, ValueType, unknown_key
from editor.wording import counted, listing

_HIGHEST_NUMBER = 32  # Numbered keys such as Weapon1 are recognised in the wrong letter case up to here.
_REMARK = re.compile(r"\s(?://|#|<-|←).*")
_DASH = re.compile(r"[–—](?=[0-9.])")
_CLOSING_QUOTES = '"”»`'

KeyName = tuple[str, bool]  # A key's name, and whether it is in art. Kinds differ in their rows for one key.


@dataclass
class Change:
    """One key, and what it does to the objects whose value differs."""

    text: str
    wanted: bool  # Whether it is pasted unless the user says otherwise.
    edits: list[tuple[ObjectId, Key]] = field(default_factory=list)
    before: set[str] = field(default_factory=set)  # An empty text stands for no line.
    remarks: dict[str, None] = field(default_factory=dict)


class Paste(NamedTuple):
    changes: dict[KeyName, Change]
    left_out: list[str]  # A sentence for each thing in the text that is not pasted.
    unchanged: int  # How many keys have their value already.

    @property
    def is_obvious(self) -> bool:
        """One key of one object, with nothing to say about it."""
        changes = list(self.changes.values())
        return len(changes) == 1 and len(changes[0].edits) == 1 and not changes[0].remarks and not self.left_out


def section_names(post: Post, obj: GameObject) -> list[str]:
    """The headers of the text. The first is the one that is most likely meant for this object."""
    fits: dict[str, int] = {}
    for section in post.sections:
        known = sum(bool(_keys_named(obj.keys, name)) for name in section.values)
        fits[section.name] = fits.get(section.name, 0) + known
    images = {_image_in(section) for section in post.sections if _image_in(section) != section.name.lower()}
    return sorted(
        filter(None, fits),
        key=lambda name: (name.lower() != obj.name.lower(), not fits[name], name.lower() in images, -fits[name]),
    )


def plan_paste(
    mod: Mod, post: Post, header: str, targets: Sequence[ObjectId], file: str | None, *, with_image: bool = True
) -> Paste:
    """Take the keys under `header`, those of its art section and those with no header. Nothing is changed yet."""
    own = [section for section in post.sections if section.name.lower() in ("", header.lower())]
    images = {header.lower(), *map(_image_in, own), *(existing(mod, target).image.lower() for target in targets)}
    sections = own + [each for each in post.sections if each not in own and each.name.lower() in images]
    left_out: dict[str, None] = {}
    posted = {target: _posted_values(existing(mod, target), sections, left_out) for target in targets}
    # A new Image decides which section the art keys go to.
    new_images = [
        (target, key, text)
        for target, values in posted.items()
        for key, text in values.items()
        if with_image and key.type is ValueType.IMAGE and existing(mod, target).text(key) != text
    ]
    pictured = set_values(mod, new_images, file)
    changes: dict[KeyName, Change] = {}
    names, group = set(), set(targets)
    for target, values in posted.items():
        before, after = existing(mod, target), existing(pictured, target)
        sharers = [each for each in readers(pictured, after.image, Home.ART) if each.id not in group]
        shared = listing(each.name for each in sharers if not each.stray)
        for key, text in values.items():
            obj, name = after if key.home is Home.IMAGE else before, (key.name, key.home is not Home.RULES)
            names.add(name)
            if (old := obj.text(key) or "") != text:
                change = changes.setdefault(name, Change(text, key.is_known or bool(old)))
                change.edits.append((target, key))
                change.before.add(old)
                change.remarks |= dict.fromkeys(_remarks(obj, key, text, shared, file))
    if others := [f"[{section.name}]" for section in post.sections if section not in sections]:
        left_out[f"The keys of {listing(others)}."] = None
    if post.prose:
        quoted = " ".join(f"“{line[:60]}{'…' * (len(line) > 60)}”" for line in post.prose[:4])
        left_out[f"{counted(len(post.prose), 'line')} with no key: {quoted}"] = None
    return Paste(changes, list(left_out), len(names) - len(changes))


def pasted(mod: Mod, paste: Paste, chosen: Collection[KeyName], file: str | None) -> Mod:
    """The mod with the chosen changes made. Art keys come last, as they follow the new Image."""
    edits = [(*edit, change.text) for name, change in paste.changes.items() if name in chosen for edit in change.edits]
    mod = set_values(mod, [edit for edit in edits if edit[1].home is not Home.IMAGE], file)
    return set_values(mod, [edit for edit in edits if edit[1].home is Home.IMAGE], file)


def _posted_values(obj: GameObject, sections: list[PostedSection], left_out: dict[str, None]) -> dict[Key, str]:
    """What the sections give this object. A sentence for each line that is no use to it is added to `left_out`."""
    values = {}
    for section in sections:
        found = {name: _keys_named(obj.keys, name) for name in section.values}
        in_art = section.in_art
        if in_art is None:
            sides = [keys[0].home is not Home.RULES for keys in found.values() if len(keys) == 1]
            in_art = bool(sides) and all(sides)
        for name, posted in section.values.items():
            try:
                keys = found[name] or [_uncatalogued(obj, name, in_art)]
                key = next((key for key in keys if (key.home is not Home.RULES) == in_art), keys[0])
                if key.name == name or key.name not in section.values:  # The right letter case wins.
                    values[key] = _cleaned(obj, key, posted)
            except Refusal as refusal:
                left_out[f"{name}={posted[:40]}: {refusal}"] = None
    return values


def _uncatalogued(obj: GameObject, name: str, in_art: bool) -> Key:
    home = Home.IMAGE if in_art and obj.home is Home.RULES and Home.IMAGE in obj.keys.homes else obj.home
    written = [key for key in obj.written_keys(home) if key.name.lower() == name.lower()]
    if not written and any(obj.mod.catalogue.keys_named(name, each) for each in Home) and obj.keys.homes:
        raise Refusal(f"No {obj.kind.label} has this key.")
    return written[0] if written else unknown_key(name, home)


def _cleaned(obj: GameObject, key: Key, posted: str) -> str:
    """The text to write, or a Refusal if the game would not read it as it was meant."""
    is_free_text = key.type in STRINGS and (key.name == "Name" or not key.is_known or posted.startswith("NOSTR:"))
    if not is_free_text:
        posted = unquoted(_DASH.sub("-", _REMARK.sub("", posted)).strip()).rstrip(_CLOSING_QUOTES)
    text = as_written(key, posted)
    if not text:
        raise Refusal("It has no value.")
    require_readable(key, text)
    may_be_named = key.targets and all(is_known_name(obj.mod, key, name) for name in text.split(","))
    if not is_free_text and reads_as_prose(text) and not may_be_named:
        raise Refusal("This reads as a sentence, not as a value.")
    if not (text + key.name).isascii():
        destination(obj, key)[1].document.encode(text + key.name)
    return text


def _remarks(obj: GameObject, key: Key, text: str, shared: str, file: str | None) -> list[str]:
    names = text.split(",") if key.type in NAME_LISTS else [text]
    unknown = listing(name for name in names if name and not is_known_name(obj.mod, key, name))
    remarks = (
        not key.is_known and "Not in Ricochet's catalogue.",
        unknown and f"The mod has no {unknown}.",
        shared and key.home is Home.IMAGE and f"Changes {shared} too.",
        hidden_by(obj, key, file),
    )
    return [remark for remark in remarks if remark]


def _image_in(section: PostedSection) -> str:
    return next((text for name, text in section.values.items() if name.lower() == "image"), section.name).lower()


def _keys_named(keys: KeySet, name: str) -> list[Key]:
    """The keys of this name in rules and in art, or else those that differ from it only in letter case."""
    return [key for home in Home if (key := keys.get(name, home))] or _by_folded_name(keys).get(name.lower(), [])


@lru_cache(maxsize=8)
def _by_folded_name(keys: KeySet) -> dict[str, list[Key]]:
    found: dict[str, list[Key]] = {}
    for key in keys.expanded(lambda _: _HIGHEST_NUMBER, ()):
        found.setdefault(key.name.lower(), []).append(key)
    return found
