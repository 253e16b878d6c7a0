"""Finds and decodes the samples that a sound plays."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from editor.artwork.files import find_picture
from editor.artwork.missing import loose_file_message, not_found_message
from editor.assets.archives import ArchiveOrder
from editor.assets.aud import read_aud
from editor.assets.audio import Audio
from editor.assets.bag import BagEntry, read_bag_sample, read_index
from editor.assets.common_audio import read_common_audio
from editor.assets.mix import Extent
from editor.errors import Refusal
from editor.games.sound import SoundSettings, sound_settings
from editor.mod.model import Mod
from editor.mod.sounds import sample_names


class Sample(NamedTuple):
    extent: Extent
    entry: BagEntry | None = None  # Only a sample in a BAG file has one.


def load_sound(mod: Mod, sound: str, turn: int = 0) -> Audio:
    """Decode one of a sound's samples, or raise Refusal. Each `turn` takes the next."""
    if mod.sounds and sound.lower() not in mod.sounds:
        raise Refusal(f"{sound} is not in [SoundList], so it does not play.")
    names = sample_names(mod, sound)
    if not names:
        raise Refusal(f"No section [{sound}] lists a sample under Sounds.")
    return mod.archives.retrying(lambda: _decoded(find_sample(mod, names[turn % len(names)])))


def find_sample(mod: Mod, name: str) -> Sample:
    """Raises Refusal if no file holds it."""
    settings, archives = sound_settings(mod.profile), mod.archives
    files = [name + ending for ending in settings.endings]
    for file in files:
        # A loose file that the game would not see is still found, as a picture is.
        if extent := archives.locate(file) if settings.loose_files else find_picture(archives, file):
            return Sample(extent)
    for stem in _bag_names(settings):
        index = archives.locate(f"{stem}.IDX")
        if index and (entry := _index_in(index).get(name)) and (bag := archives.locate(f"{stem}.BAG")):
            start, limit = bag.start + entry.offset, min(bag.limit, bag.start + bag.size)
            return Sample(replace(bag, label=f"{bag.label}/{name}", start=start, size=entry.size, limit=limit), entry)
    raise Refusal(not_found_message(f"The sample {name}" if settings.bags else files[-1]))


def why_silent(mod: Mod, sound: str) -> str | None:
    """Why the game does not find a sample of a listed sound. None unless the game's own sounds are there to search."""
    settings, archives = sound_settings(mod.profile), mod.archives
    if not (archives.game_present and archives.locate(settings.stock_archive)):
        return None
    names = sample_names(mod, sound)
    try:
        labels = [archives.retrying(partial(find_sample, mod, name)).extent.label for name in names]
    except Refusal as refusal:
        return str(refusal)
    if not settings.loose_files and labels and "/" not in labels[0]:
        return loose_file_message(labels[0])
    return None


@lru_cache(maxsize=16)
def _bag_names(settings: SoundSettings) -> list[str]:
    return ArchiveOrder(settings.bags).names()


@lru_cache(maxsize=16)
def _index_in(extent: Extent) -> dict[str, BagEntry]:
    return read_index(extent.read(), extent.label)


@lru_cache(maxsize=32)
def _decoded(sample: Sample) -> Audio:
    extent = sample.extent
    if sample.entry:
        return read_bag_sample(extent.read(), sample.entry, extent.label)
    return (read_aud if extent.label.endswith(".AUD") else read_common_audio)(extent.read(), extent.label)
