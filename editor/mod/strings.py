"""The texts that players see, from the string tables in a mod's folder and archives."""

from functools import partial
from weakref import WeakKeyDictionary

from editor.assets.archives import Archives, LatestScan
from editor.assets.csf import ANY_LANGUAGE, Csf, read_csf
from editor.errors import Refusal
from editor.games.art import art_settings
from editor.games.profile import Profile
from editor.mod.model import GameObject, Mod

_LANGUAGE_CODES = dict(enumerate(("US", "UK", "GE", "FR", "SP", "IT", "JA", "JB", "KO", "CH")))


class Strings:
    """Every table that the engine loads, as one."""

    def __init__(self, archives: Archives, profile: Profile) -> None:
        settings = art_settings(profile)
        self.texts: dict[str, str] = {}  # By label, in lower case.
        self.faults: list[str] = []  # A message for each table that is left out.
        self._literal_prefix = settings.literal_prefix
        own: Csf | None = None
        damaged = False
        for pattern in filter(None, (settings.string_table, *_numbered(settings.further_string_tables))):
            name = pattern.replace("@@", _LANGUAGE_CODES.get(own.language if own else 0, "US"))
            try:
                table = archives.retrying(partial(_read_table, archives, name))
            except Refusal as refusal:
                self.faults.append(f"{refusal} Its texts are not shown, and labels are not checked.")
                damaged = True
                continue
            own = table if name == settings.string_table else own
            is_foreign = table and own and table.language not in (own.language, ANY_LANGUAGE)
            if is_foreign and name not in settings.any_language_tables:
                self.faults.append(
                    f"{name} is marked with another language than {settings.string_table}, so the game skips it."
                )
            elif table:
                self.texts |= table.texts
        # Only then is a label that is not found really missing.
        self.complete = own is not None and not damaged and not archives.faults

    def text(self, label: str) -> str | None:
        """The text of a label, on one line. None if no table has it."""
        if self._literal_prefix and label.startswith(self._literal_prefix):
            return label.removeprefix(self._literal_prefix)
        text = self.texts.get(label.lower())
        return text and " ".join(text.split())


_LOADED = WeakKeyDictionary[LatestScan, dict[tuple[Profile, int], Strings]]()


def strings_of(mod: Mod) -> Strings:
    """The tables are read on first use, and again once `Archives.refresh` has found a change."""
    loaded, key = _LOADED.setdefault(mod.archives.scan, {}), (mod.profile, mod.archives.changes)
    if key not in loaded:
        loaded[key] = Strings(mod.archives, mod.profile)
    return loaded[key]


def titles(obj: GameObject) -> list[str]:
    """What an object is called besides its ID: the text of its UIName, then its Name. It may lack either."""
    label = obj["UIName"] if "UIName" in obj.keys and obj.text("UIName") else None
    return list(dict.fromkeys(filter(None, (label and strings_of(obj.mod).text(label), obj.title))))


def shown_title(obj: GameObject) -> str:
    """The first of its `titles`, or nothing."""
    return next(iter(titles(obj)), "")


def _numbered(names: tuple[str, ...]) -> list[str]:
    return [name.replace("##", f"{number:02}") for name in names for number in range(100 if "##" in name else 1)]


def _read_table(archives: Archives, name: str) -> Csf | None:
    file = archives.locate(name)
    return read_csf(file.read(), file.label) if file else None
