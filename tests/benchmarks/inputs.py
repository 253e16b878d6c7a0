"""The mods that the benchmarks run on. The real ones are measured only where the corpus is at hand."""

import re
from pathlib import Path

from editor.folders import SAMPLE_MOD
from editor.ini.document import Document
from editor.storage.opening import open_mod
from tests.conftest import CORPUS
from tests.mods import TIBERIAN_SUN

STOCK = CORPUS / "stock-ts"
LARGE = CORPUS / "ti-globotech"
LARGE_YR = CORPUS / "yr-bf"  # With the whole Phobos catalogue.
_WORD = re.compile(r"[\w.-]+")


def at_hand(*folders):
    return [folder for folder in folders if folder.is_dir()]


def multiplied(times: int, folder: Path) -> Path:
    """Writes a mod with `times` copies of every object of the stock mod (or else of the sample), all listed."""
    mod = open_mod(at_hand(STOCK, SAMPLE_MOD)[0])
    kinds = [
        kind for kind in mod.type_index.records if TIBERIAN_SUN.list_name(kind) not in ("Houses", "Sides", "Tiberiums")
    ]
    types = [obj for kind in kinds if TIBERIAN_SUN.list_name(kind) or kind == "projectile" for obj in mod.objects(kind)]
    ids = {name.lower() for obj in types for name in (obj.name, obj.image)} - {"none"}
    folder.mkdir()
    for name, layer in (("rules.ini", mod.layers[0]), ("art.ini", mod.art)):
        (folder / name).write_bytes(_multiplied_text(layer.parts[0].document, ids, times).encode("latin-1"))
    return folder


def _multiplied_text(document: Document, ids: set[str], times: int) -> str:
    def copy(text, number):
        return _WORD.sub(lambda word: f"{word[0]}_{number}" if word[0].lower() in ids else word[0], text)

    def copy_values(text, number):
        return re.sub(r"(?m)(?<==)[^;\n]*|^\[.*\]", lambda part: copy(part[0], number), text)

    parts = []
    for block in document.blocks:
        parts.append(block.text if block.text.endswith("\n") else block.text + "\n")
        listed = block.name in TIBERIAN_SUN.listed_kinds and block.name not in ("Houses", "Sides", "Tiberiums")
        for number in range(1, times):
            if listed:
                parts += [f"{key}_{number}={copy(value, number)}\n" for key, value in block.values.items()]
            elif block.name and block.name.lower() in ids:
                parts.append(copy_values(parts[-number], number))
    return "".join(parts)
