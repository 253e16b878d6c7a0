"""Which keys a form lists, under which headings."""

from collections.abc import Callable, Collection

from editor.mod.comments import commented_keys
from editor.mod.conditions import applies
from editor.mod.model import GameObject
from editor.schema.homes import Home
from editor.schema.keys import NO_EFFECT, Key

Entry = str | Key  # A heading, or a key.


def outline(
    obj: GameObject, text: str, kept: Collection[Key], wanted: Callable[[Key], bool], *, everything: bool
) -> tuple[list[Entry], int]:
    """The entries to list, and the number of keys left out.

    Keys in `kept` are listed even if they are not set. Those that `wanted` refuses are never listed.
    """
    if is_registry(obj):
        return [], 0
    # Keys go by name here, since hashing a thousand of them would be most of the cost of a selection.
    written: dict[str, dict[Home, Key]] = {}
    for key in (*(key for home in obj.homes for key in obj.written_keys(home)), *commented_keys(obj), *kept):
        written.setdefault(key.name, {}).setdefault(key.home, key)
    keys = obj.all_keys()
    known = {key for key in keys if key.name in written}
    listed = {key: None for by_home in written.values() for key in by_home.values()}
    keys += [key for key in listed if key not in known]
    if text := text.strip().lower():
        shown = _matching(obj, keys, text)
    elif everything:
        shown = keys
    else:
        shown = [
            key
            for key in keys
            if (key.name in written and key in listed) or ("main" in key.flags and applies(obj, key))
        ]
    more, shown = len(keys) - len(shown), list(filter(wanted, shown))
    groups: dict[str, dict[str, list[Key]]] = {}
    for key in (
        shown
        if text
        else sorted(shown, key=lambda key: (key.group == NO_EFFECT, key.home is not obj.home, not key.is_known))
    ):
        group = groups.setdefault(key.group if key.home is obj.home else f"{key.group} · art", {})
        group.setdefault(key.added_by, []).append(key)
    entries: list[Entry] = []
    for heading, by_extension in groups.items():
        for extension, members in by_extension.items():
            entries += [f"{heading} · {extension}" if extension else heading, *members]
    return entries, more


def is_registry(obj: GameObject) -> bool:
    return obj.name in obj.mod.profile.listed_kinds and obj.home is Home.RULES and not obj.keys.homes


def _matching(obj: GameObject, keys: list[Key], text: str) -> list[Key]:
    """The best match first: by name, then by group, then by value or help."""
    values = {name: value for home in Home for _, section in obj.sections(home) for name, value in section.items()}
    ranked = []
    for key in keys:
        name = key.name.lower()
        if text in name:
            ranked.append((0 if name == text else 1 if name.startswith(text) else 2, key))
        elif text in key.group.lower():
            ranked.append((3, key))
        elif text in f"{values.get(key.name, '')}\n{key.help if len(text) > 3 else ''}".lower():
            ranked.append((4, key))
    return [key for _, key in sorted(ranked, key=lambda pair: pair[0])]
