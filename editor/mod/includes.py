"""Which files a layer is merged from, and in what order: a file's base files and its includes."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from editor.games.file_roles import ModFile, Role
from editor.games.profile import Profile
from editor.ini.document import Document
from editor.ini.sections import CLIENT, PLAIN, read_section
from editor.mod.graphs import depth_first
from editor.mod.parts import Part

_INCLUDE_DEPTH_LIMIT = 64


class IncludeFault(Enum):
    MISSING = "does not exist"
    OUTSIDE = "is outside the game folder"
    UNREADABLE = "cannot be read as an INI file"
    CYCLE = "includes this file in turn"


class BrokenInclude(NamedTuple):
    file: str
    section: str
    key: str
    target: str
    fault: IncludeFault


def with_bases(files: Mapping[str, ModFile], name: str) -> list[ModFile]:
    """A file, after those that it is based on."""
    found = [files[name]]
    while (base := files.get(found[-1].based_on or "")) and base not in found:
        found.append(base)
    return found[::-1]


class Merging:
    """Expands files into the parts of a layer, following their includes."""

    def __init__(
        self,
        files: Mapping[str, ModFile],
        documents: Mapping[str, Document],
        includes: Mapping[str, str | IncludeFault],
        profile: Profile,
    ) -> None:
        self._files, self._documents, self._includes, self._profile = files, documents, includes, profile
        self.broken: list[BrokenInclude] = []

    def parts(self, mains: Sequence[ModFile]) -> tuple[Part, ...]:
        expanded: dict[str, list[str]] = {}
        if self._profile.syntax.queues_includes:
            orders = [self._queued(main.name) for main in mains]
        elif self._profile.syntax.includes_once:
            orders = [self._each_once(main.name) for main in mains]
        else:
            orders = [self._expand(main.name, (), expanded) for main in mains]
        return tuple(part for order in orders for name in order for part in self._over_bases(name))

    def _over_bases(self, name: str) -> list[Part]:
        file, syntax = self._files[name], self._profile.syntax
        if file.preprocessed or file.role is Role.GAME_OPTION:
            syntax = CLIENT
        elif syntax.hashed and file.role in (Role.ARTFS, Role.SOUND01):
            syntax = PLAIN  # Even the original parser merges these files into the loaded data line by line.
        return [Part(each, self._documents[each.name], syntax) for each in with_bases(self._files, name)]

    def _queued(self, main: str) -> list[str]:
        """All the lists merge into one, which is worked through as it grows."""
        order, done = {main: None}, set()
        waiting = dict(self._entries(main, self._profile.includes))
        while waiting:
            key = next(iter(waiting))
            name = waiting.pop(key)
            done.add(key)
            if name not in order:
                order[name] = None
                # A key that the list has passed is not come to again, and one that is waiting is replaced.
                waiting |= {key: file for key, file in self._entries(name, self._profile.includes) if key not in done}
        return list(order)

    def _each_once(self, main: str) -> list[str]:
        return [
            main,
            *depth_first(main, lambda name: [file for _, file in self._entries(name, self._profile.includes)]),
        ]

    def _expand(self, name: str, above: tuple[str, ...], expanded: dict[str, list[str]]) -> list[str]:
        if name not in expanded:
            trail = (*above, name)
            before = self._entries(name, self._profile.fills_from, trail)[::-1]
            after = self._entries(name, self._profile.includes, trail)
            order = [file for _, listed in before for file in self._expand(listed, trail, expanded)]
            order += [name, *(file for _, listed in after for file in self._expand(listed, trail, expanded))]
            expanded[name] = list(dict.fromkeys(reversed(order)))[::-1]  # Read twice, a file counts the last time.
        return expanded[name]

    def _entries(self, name: str, sections: tuple[str, ...], trail: tuple[str, ...] = ()) -> list[tuple[str, str]]:
        """The key and the file of each entry in a file's lists. Including a file of `trail` would never end."""
        entries = []
        for section in sections:
            parts = self._over_bases(name)
            lines = {
                key: (part, target)
                for part in parts
                for key, target in read_section(part.document, section, part.syntax).items()
            }
            for key, (part, target) in lines.items():
                found = self._includes.get(target.lower(), IncludeFault.MISSING)
                if found in trail or len(trail) > _INCLUDE_DEPTH_LIMIT:
                    found = IncludeFault.CYCLE
                if isinstance(found, IncludeFault):
                    self.broken.append(BrokenInclude(part.file.name, section, key, target, found))
                else:
                    entries.append((key, found))
        return entries
