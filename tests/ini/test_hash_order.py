"""Which repeat the retail game finds, against a second, literal model of its hash, sort and search."""

import random
import struct
import zlib

import pytest

from editor.ini.document import Document
from editor.ini.editing import append_entry, set_value
from editor.ini.hash_order import name_hash
from editor.ini.sections import HASHED, read_section
from editor.schema.kinds import Kind
from tests.mods import mod_from_text


def hashed(name):
    data = name.encode()
    length, rest = len(data), len(data) % 4
    if rest:
        data += bytes([rest] + [data[length - rest]] * (3 - rest))
    return struct.unpack("i", struct.pack("I", zlib.crc32(data)))[0]


def sort(items, low, high):
    count = high - low + 1
    if count <= 8:
        while high > low:
            largest = low
            for place in range(low + 1, high + 1):
                if items[place][0] > items[largest][0]:
                    largest = place
            items[largest], items[high] = items[high], items[largest]
            high -= 1
        return
    items[low], items[low + count // 2] = items[low + count // 2], items[low]
    up, down, pivot = low, high + 1, items[low][0]
    while True:
        up = next((place for place in range(up + 1, high + 1) if items[place][0] > pivot), max(up, high) + 1)
        down = next((place for place in range(down - 1, low, -1) if items[place][0] < pivot), low)
        if down < up:
            break
        items[up], items[down] = items[down], items[up]
    items[low], items[down] = items[down], items[low]
    sort(items, low, down - 1)
    sort(items, up, high)


def found(pairs, name):
    items = [(hashed(key), value) for key, value in pairs]
    sort(items, 0, len(items) - 1)
    while (probe := items[len(items) // 2])[0] != hashed(name):
        items = items[: len(items) // 2] if probe[0] > hashed(name) else items[len(items) // 2 + 1 :]
    return probe[1]


def random_pairs(seed):
    draw = random.Random(seed)
    names = ["".join(draw.choices("abXY01", k=draw.randint(1, 7))) for _ in range(draw.randint(1, 40))]
    return [(draw.choice(names), f"V{number}") for number in range(draw.randint(2, 60))]


def test_the_hash_of_known_names():
    assert [name_hash(name) % 2**32 for name in (b"RULES.INI", b"ART.INI")] == [0xF025A96C, 0xF91B2C8B]


def test_repeated_keys_and_the_list_that_they_make():
    for pairs in map(random_pairs, range(150)):
        mod = mod_from_text(
            "[VehicleTypes]\n" + "".join(f"{key}={value}\nEmpty=\n" for key, value in pairs), engine="retail"
        )
        assert [tank.name for tank in mod.objects(Kind.VEHICLE)] == [found(pairs, key) for key in dict(pairs)]


def test_repeated_sections_among_empty_ones():
    for pairs in map(random_pairs, range(150)):
        document = Document.parse("".join(f"[{name}]\nX={value}\n[{name}]\nX=\n" for name, value in pairs).encode())
        for name in dict(pairs):
            assert read_section(document, name, HASHED) == {"X": found(pairs, name)}


@pytest.mark.parametrize("seed", range(12))
def test_a_new_entry_ends_a_repeated_list_on_every_engine(seed):
    others = "".join(f"[{name}]\nX=1\n" for name, _ in random_pairs(seed))
    document = append_entry(Document.parse(f"[L]\n0=A\n{others}[L]\n1=B\n".encode()), "L", "NEW")
    assert [*read_section(document, "L").values()] == ["A", "B", "NEW"]
    assert [*read_section(document, "L", HASHED).values()][-1] == "NEW"


def test_setting_a_value_that_is_there_keeps_every_block():
    document = Document.parse(b"[A]\nX=1 ;c\nX = 1\n")
    assert set_value(document, "A", "X", "1").blocks == document.blocks
