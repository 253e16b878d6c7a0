"""Writers for the formats that Ricochet only reads. They make every test file, and the sample mod's artwork."""

import hashlib
import re
import struct

import numpy as np
from Crypto.Cipher import Blowfish

from editor.assets.mix import blowfish_key, member_hash

MIX_FORMS = ("old", "flagged", "checksummed", "encrypted", "encrypted and checksummed")


def mix_bytes(members, form="flagged"):
    """An archive of {name: bytes}."""
    entries, body = [], b""
    for name, data in members.items():
        entries.append(struct.pack("<iII", member_hash(name), len(body), len(data)))
        body += data
    entries.sort(key=lambda entry: struct.unpack_from("<i", entry))
    index = struct.pack("<HI", len(entries), len(body)) + b"".join(entries)
    if form == "old":
        return index + body
    if "encrypted" in form:
        # Any block stands for some key, so the private half of the RSA key is not needed.
        key_block = bytes(range(1, 40)) + b"\0" + bytes(range(101, 140)) + b"\0"
        cipher = Blowfish.new(blowfish_key(key_block), Blowfish.MODE_ECB)
        index = key_block + cipher.encrypt(index + bytes(-len(index) % 8))
    flags = 2 * ("encrypted" in form) + ("checksummed" in form)
    return struct.pack("<HH", 0, flags) + index + body + (hashlib.sha1(body).digest() if flags & 1 else b"")


def pal_bytes(colours):
    """A palette of 256 rows of red, green and blue from 0 to 255."""
    return (np.asarray(colours, np.uint8) >> 2).tobytes()


def shp_bytes(frames, coded=True):
    """A sprite of equally large arrays of palette indices. Each frame is cropped to what it fills."""
    height, width = np.shape(frames[0])
    headers, body = b"", b""
    for frame in map(np.asarray, frames):
        rows, columns = np.nonzero(frame)
        if not len(rows):
            headers += bytes(24)
            continue
        part = frame[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1].astype(np.uint8)
        offset = 8 + 24 * len(frames) + len(body)
        headers += struct.pack("<4hH10xI", columns.min(), rows.min(), *part.shape[::-1], 3 if coded else 1, offset)
        body += b"".join(_coded_row(row.tobytes()) for row in part) if coded else part.tobytes()
    return struct.pack("<4H", 0, width, height, len(frames)) + headers + body


def _coded_row(row):
    code = re.sub(rb"\0{1,255}", lambda run: bytes([0, len(run[0])]), row)
    return struct.pack("<H", len(code) + 2) + code


def vxl_bytes(layers, colours=None):
    """A model of (grid, corner) layers. A grid holds palette indices by [x, y, z], 0 where it is empty."""
    table, body, infos = b"", b"", b""
    for number, (grid, corner) in enumerate(layers):
        length, width, height = grid.shape
        starts, ends, runs = [], [], b""
        for y in range(width):
            for x in range(length):
                column = _column(grid[x, y].astype(np.uint8).tobytes())
                starts.append(len(runs) if column else -1)
                runs += column
                ends.append(len(runs) - 1 if column else -1)
        table += struct.pack("<16sI8x", b"LAYER%d" % number, number)
        offsets = len(body), len(body) + 4 * len(starts), len(body) + 8 * len(starts)
        box = (*corner, *np.add(corner, grid.shape))
        infos += struct.pack("<3If48x6f4B", *offsets, 1 / 12, *box, length, width, height, 2)
        body += np.array(starts + ends, "<i4").tobytes() + runs
    header = struct.pack("<16s4I", b"Voxel Animation", 1, len(layers), len(layers), len(body))
    palette = bytes(768) if colours is None else np.asarray(colours, np.uint8).tobytes()
    return header + bytes([16, 31]) + palette + table + body + infos


def _column(colours):
    if not any(colours):
        return b""
    code = b""
    for gap, solid in re.findall(rb"(\0*)([^\0]*)", colours):
        if gap or solid:
            code += bytes([len(gap), len(solid), *(byte for colour in solid for byte in (colour, 0)), len(solid)])
    return code


def hva_bytes(matrices):
    """Placings indexed [frame, layer], each 3 × 4."""
    frames, layers = np.shape(matrices)[:2]
    names = b"".join(struct.pack("16s", b"LAYER%d" % number) for number in range(layers))
    return struct.pack("<16sII", b"", frames, layers) + names + np.asarray(matrices, "<f4").tobytes()


def csf_bytes(texts, language=0):
    """A string table of {label: text}. Every second string has the name of a sound after it."""
    data = struct.pack("<4s4Ii", b" FSC", 3, len(texts), len(texts), 0, language)
    for number, (label, text) in enumerate(texts.items()):
        code = bytes(255 - byte for byte in text.encode("utf-16-le"))
        data += struct.pack("<4sII", b" LBL", 1, len(label)) + label.encode()
        data += struct.pack("<4sI", b"WRTS" if number % 2 else b" RTS", len(code) // 2) + code
        data += (struct.pack("<I", 4) + b"beep") * (number % 2)
    return data


def pcx_bytes(indices, colours):
    """A picture of palette indices by [row, column], with 256 rows of red, green and blue."""
    height, width = np.shape(indices)
    header = struct.pack("<4B4H53xBH60x", 10, 5, 1, 8, 0, 0, width - 1, height - 1, 1, width)
    runs = (run[0] for row in np.asarray(indices, np.uint8) for run in re.finditer(rb"(?s)(.)\1{0,62}", row.tobytes()))
    code = b"".join(run if len(run) == 1 and run[0] < 0xC0 else bytes([0xC0 + len(run), run[0]]) for run in runs)
    return header + code + b"\x0c" + np.asarray(colours, np.uint8).tobytes()


def write_yuris_revenge(folder, rules, art="", language=(), conquer=()):
    """An install of Yuri's Revenge, with its inner archives nested and its rules and art loose."""
    filler = {"FILLER.DAT": b"-"}
    stems = ("CACHEMD", "CACHE", "LOCALMD", "LOCAL", "CONQUER", "CAMEOMD", "CAMEO")
    inner = {f"{stem}.MIX": mix_bytes(filler) for stem in stems} | {"CONQMD.MIX": mix_bytes(filler | dict(conquer))}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "ra2md.mix").write_bytes(mix_bytes(inner))
    (folder / "langmd.mix").write_bytes(mix_bytes(filler | dict(language)))
    (folder / "rulesmd.ini").write_text(rules)
    (folder / "artmd.ini").write_text(art)
    return folder


def write_game(folder, local=(), conquer=(), cache=()):
    """Lay out archives as a fresh install has them: encrypted, and nested in TIBSUN.MIX."""
    filler = {"FILLER.DAT": b"-"}
    inner = dict.fromkeys(("TEMPERAT.MIX", "ISOTEMP.MIX", "SIDEC01.MIX", "SIDEC02.MIX"), filler)
    for name, members in (("LOCAL.MIX", local), ("CONQUER.MIX", conquer), ("CACHE.MIX", cache)):
        inner[name] = filler | dict(members)
    nested = {name: mix_bytes(members, "encrypted") for name, members in inner.items()}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "TIBSUN.MIX").write_bytes(mix_bytes(nested, "encrypted and checksummed"))
    return folder
