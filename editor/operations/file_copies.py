"""The art and sound files that come along with copied objects. They are pending until the save."""

from collections.abc import Iterator, Sequence

from editor.artwork.files import find_picture, is_voxel
from editor.artwork.own_files import body_files, file_keys, named_files
from editor.artwork.sounds import find_sample
from editor.assets.file_names import is_asset_name
from editor.assets.mix import Extent
from editor.errors import Refusal
from editor.games.quirks import Quirk
from editor.games.sound import sound_settings
from editor.mod.editing import set_value
from editor.mod.history import with_files
from editor.mod.model import GameObject, Mod
from editor.mod.sounds import sample_names
from editor.operations.outcome import Outcome
from editor.schema.homes import Home
from editor.schema.keys import Key
from editor.schema.kinds import Kind
from editor.wording import listing

# The keys of an art section that name a file of its own, and what follows the section's name in that file's name.
_ENDINGS = {
    "Image": "",
    "Buildup": "MK",
    "Cameo": "ICON",
    "AltCameo": "UICO",
    "CameoPCX": "ICON.PCX",
    "AltCameoPCX": "UICO.PCX",
}
_OPENED_BY_NAME = (".VXL", ".HVA")


class FileCopier:
    """Gathers files of `source` for `mod`. A name that `mod` has, loose or in an archive, is never taken."""

    def __init__(self, mod: Mod, source: Mod) -> None:
        self._mod, self._source = mod, source
        self._files: dict[str, bytes] = {}
        self._summary: list[str] = []
        self._kept: list[str] = []
        self._unreached: list[str] = []
        self._warnings: list[str] = []

    def add_object(self, original: GameObject, copy: GameObject, *, with_art: bool) -> None:
        """`with_art` says that its art section was copied too. Otherwise the files of that section stay behind."""
        if original.kind is Kind.SOUND:
            self._add_sound(original.name, copy.name)
            return
        if with_art and copy.image != original.image:
            self._rename_files(original, copy)
            copy = self._mod.get(copy.id) or copy
        with_art = with_art or original.kind.in_art or not original.sections(Home.IMAGE)
        if with_art:
            self._add(body_files(original), body_files(copy))
        for key in file_keys(original):
            if (with_art or key.home is not Home.IMAGE) and (known := copy.keys.get(key.name, key.home)):
                self._add(named_files(original, key), named_files(copy, known))

    def _add_sound(self, sound: str, name: str) -> None:
        for old, new in zip(sample_names(self._source, sound), sample_names(self._mod, name), strict=False):
            try:
                extent, bag_entry = find_sample(self._source, old)
            except Refusal:
                self._unreached.append(f"the sample {old}")
                continue
            if old == new and self._is_stock(extent):
                continue
            ending = "." + extent.label.rpartition(".")[2]
            if self._has_sample(new):
                self._kept += [] if _same(extent, find_sample(self._mod, new).extent) else [f"sample {new}"]
            elif bag_entry or ending not in sound_settings(self._mod.profile).endings:
                self._warnings.append(f"{extent.label} is not copied: this game plays no loose file of that kind.")
            else:
                self._add([old + ending], [new + ending])

    @property
    def meets_other_files(self) -> bool:
        """Whether the mod has another file under one of the names."""
        return bool(self._kept)

    def finished(self, outcome: Outcome) -> Outcome:
        """The outcome that made `mod`, with the files."""
        summary, warnings = [*outcome.summary, *dict.fromkeys(self._summary)], [*outcome.warnings, *self._warnings]
        if self._files:
            summary.append(f"The next save writes {', '.join(self._files)} into the mod's folder.")
        if self._unreached:
            summary.append(
                f"Cannot find {listing(self._unreached)} to copy. That is no loss if the game has them itself."
            )
        if self._kept:
            warnings.append(f"This mod keeps its own {listing(self._kept)}, which the copy will use as well.")
        if unseen := [name for name in self._files if self._is_unseen(name)]:
            warnings.append(f"The game does not see {listing(unseen)} loose, but only in an ECACHE archive.")
        mod = with_files(self._mod, self._files)
        return outcome._replace(mod=mod, summary=tuple(summary), warnings=tuple(dict.fromkeys(warnings)))

    def _rename_files(self, original: GameObject, copy: GameObject) -> None:
        """Name the files of a copied art section after it, as far as they can be copied."""
        for key, text in _own_names(original, copy):
            old = body_files(original) if key.name == "Image" else named_files(original, key)
            if any(_find(self._source, name) for name in old):
                renamed = set_value(self._mod, copy.id, key, text)
                after = renamed.get(copy.id) or copy
                new = body_files(after) if key.name == "Image" else named_files(after, key)
                if all(is_asset_name(name) and not renamed.archives.locate(name) for name in new):
                    self._mod = renamed
                    self._summary.append(f"Sets {key.name}={text} in [{copy.image}].")

    def _add(self, old_names: Sequence[str], new_names: Sequence[str]) -> None:
        if not (old_names and new_names) or (old_names[0] == new_names[0] and self._is_one_folder):
            return
        found = {name: extent for name in old_names if (extent := _find(self._source, name))}
        if not found and not any(self._mod.archives.locate(name) for name in new_names):
            if old_names[0] == new_names[0]:
                self._unreached.append(old_names[0])
            else:
                self._warnings.append(
                    f"Ricochet cannot find {old_names[0]}. Copy it as {new_names[0]} yourself, or nothing is drawn."
                )
        names = _paired(old_names, new_names, list(found))
        pairs = [(found[old], new) for old, new in names if not (old == new and self._is_stock(found[old]))]
        own = {new: extent for _, new in pairs if (extent := _find(self._mod, new))}
        if kept := [new for extent, new in pairs if new in own and not _same(extent, own[new])]:
            self._kept += kept  # The parts of two models do not fit together, so the rest stay behind too.
            return
        for extent, new in pairs:
            if not is_asset_name(new):
                self._warnings.append(f"{extent.label} is not copied, because no file can be called {new}.")
            elif new not in own:
                self._files.setdefault(new, extent.read())

    @property
    def _is_one_folder(self) -> bool:
        return self._mod.folder == self._source.folder

    def _is_stock(self, extent: Extent) -> bool:
        """Whether it came with the game that both mods are for."""
        archive = extent.path.name.upper()
        return all(archive in mod.profile.archives.stock for mod in (self._mod, self._source))

    def _has_sample(self, name: str) -> bool:
        try:
            return bool(find_sample(self._mod, name))
        except Refusal:
            return False

    def _is_unseen(self, name: str) -> bool:
        profile, sounds = self._mod.profile, sound_settings(self._mod.profile)
        if name.endswith(sounds.endings):
            return not sounds.loose_files
        return profile.has(Quirk.LOOSE_PICTURES_UNSEEN) and not name.endswith(_OPENED_BY_NAME)


def _own_names(original: GameObject, copy: GameObject) -> Iterator[tuple[Key, str]]:
    for name, ending in _ENDINGS.items():
        key, text = copy.keys.get(name, Home.IMAGE), copy.image + ending
        is_named = original.kind is Kind.BUILDING and not is_voxel(original) if name == "Image" else original.text(name)
        if (
            key
            and is_named
            and copy.mod.get(copy.id)
            and copy.sections(Home.IMAGE)
            and len(text) <= (key.limit or len(text))
        ):
            yield key, text


def _paired(old: Sequence[str], new: Sequence[str], found: Sequence[str]) -> list[tuple[str, str]]:
    """Each file that was found, with its new name. One of the two sprites may have a file for every theater."""
    if old[0] == new[0] or not found:
        return [(name, name) for name in found]
    pairs = [(one, other) for one, other in zip(old, new, strict=False) if one in found]
    return pairs if pairs and len(old) > 1 else [(found[0], name) for name in new]


def _find(mod: Mod, name: str) -> Extent | None:
    return mod.archives.locate(name) if name.endswith(_OPENED_BY_NAME) else find_picture(mod.archives, name)


def _same(one: Extent, other: Extent) -> bool:
    return one.size == other.size and one.read() == other.read()
