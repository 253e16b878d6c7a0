import random
from contextlib import suppress

import numpy as np
import pytest

from editor.assets.csf import read_csf
from editor.assets.pcx import read_pcx
from editor.errors import Refusal
from tests.assets.writers import csf_bytes, pcx_bytes

TABLE = csf_bytes({"Name:A": "Größe 坦克", "Name:B": "Two", "Name:C": ""}, language=9)
COLOURS = np.arange(768).reshape(256, 3) % 251
INDICES = np.arange(48 * 60).reshape(48, 60) // 7 % 256
PICTURE = pcx_bytes(INDICES, COLOURS)


def test_a_table_gives_its_language_and_texts():
    assert read_csf(TABLE, "A.CSF") == (9, {"name:a": "Größe 坦克", "name:b": "Two", "name:c": ""})


def test_a_table_cut_anywhere_is_refused():
    for length in range(len(TABLE)):
        with pytest.raises(Refusal, match=r"A\.CSF"):
            read_csf(TABLE[:length], "A.CSF")


def test_the_table_of_yuris_revenge(corpus):
    assert read_csf((corpus / "stock-yr/ra2md.csf").read_bytes(), "").texts["name:htnk"] == "犀牛坦克"


def test_a_pcx_is_opaque_and_in_its_own_colours():
    pixels = read_pcx(PICTURE, "A.PCX", (60, 48)).pixels
    assert (pixels[..., :3] == COLOURS[INDICES]).all()
    assert (pixels[..., 3] == 255).all()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (pcx_bytes(INDICES[:40], COLOURS), "must be 60 × 48"),
        (PICTURE[:65] + b"\3" + PICTURE[66:], "256 colours"),
        (PICTURE[:-300], "cut off"),
    ],
    ids=["size", "colours", "cut"],
)
def test_a_pcx_that_the_game_cannot_use_is_refused(data, words):
    with pytest.raises(Refusal, match=words):
        read_pcx(data, "A.PCX", (60, 48))


def test_a_changed_byte_is_read_or_refused():
    chance, read = random.Random(1), 0
    for whole, reader in [(TABLE, read_csf), (PICTURE, lambda data, name: read_pcx(data, name, (60, 48)))] * 200:
        data = bytearray(whole)
        data[chance.randrange(100)] = chance.randrange(256)
        with suppress(Refusal):
            reader(bytes(data), "A")
            read += 1
    assert 0 < read < 400
