"""Reading, indexing and writing back a rules file, against the faster of two lossless INI libraries."""

from editor.folders import SAMPLE_MOD
from editor.ini.document import Document
from editor.ini.sections import read_section
from editor.storage.opening import open_mod
from tests.benchmarks.baselines import median_ms, round_trip_with_configupdater, round_trip_with_iniparse
from tests.benchmarks.inputs import STOCK, at_hand


def round_trip(data):
    document = Document.parse(data)
    for name in document.places:
        read_section(document, name)
    return document.data


def measure():
    folder = at_hand(STOCK, SAMPLE_MOD)[0]
    data = open_mod(folder).layers[0].main.path.read_bytes()
    text = data.decode("latin-1")
    peers = (median_ms(lambda: round_trip_with_iniparse(text)), median_ms(lambda: round_trip_with_configupdater(text)))
    yield f"Read, index and write back rules, {folder.name}", median_ms(lambda: round_trip(data), 21), min(peers), 0.1
