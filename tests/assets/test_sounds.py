import struct
import zlib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.assets.aud import read_aud
from editor.assets.audio import MAX_SAMPLES
from editor.assets.bag import read_bag_sample, read_index
from editor.assets.common_audio import read_common_audio
from editor.assets.mix import Extent, open_mix
from editor.errors import Refusal
from tests.assets.sound_writers import aud_bytes, bag_bytes, coded_aud_bytes, wav_bytes

TONES = Path(__file__).parent / "sounds"
IMA = coded_aud_bytes(99, 2, (b"\x77", 4), (b"\x0f", 4))
WESTWOOD = coded_aud_bytes(1, 0, (bytes([0, 0b11100100, 64, 0xF0, 129, 200, 255, 128 + 33, 128 + 63, 193]), 12))
INDEX, BAG = bag_bytes({"pair": (struct.pack("<hBxhBx", 100, 0, -100, 0) + b"\x07\0\0\0\x0f\0\0\0", 9, 16)})


def from_bag(index, name):
    return [read_bag_sample(BAG, entry, name) for entry in read_index(index, name).values()]


def test_a_real_aud_decodes_to_its_known_checksum(corpus):
    mix = open_mix(Extent.of_file(corpus / "ti-globotech/MIX/ecache05.mix"))
    samples = read_aud(mix.find("14-I000.AUD").read(), "").samples
    assert (len(samples), zlib.crc32(samples.tobytes())) == (9088, 0xAF7A5C1E)


def test_ima_carries_its_state_across_chunks():
    assert list(read_aud(IMA, "").samples) == [11, 41, -22, -13]


def test_ima_bytes_alternate_between_channels():
    audio = read_aud(coded_aud_bytes(99, 3, (b"\x77\xff", 8)), "")
    assert (list(audio.samples), audio.channels) == ([11, -11, 41, -41], 2)


def test_each_mode_of_westwoods_coding():
    levels = [(sample >> 8) + 128 for sample in read_aud(WESTWOOD, "").samples]
    assert levels == [126, 125, 125, 126, 117, 125, 200, 255, 255, 254, 254, 254]


def test_a_rate_near_22050_plays_as_that():
    assert [read_aud(aud_bytes([1], rate), "").rate for rate in (22222, 11025)] == [22050, 11025]


def test_a_bags_blocks_open_with_a_sample_for_each_channel():
    assert list(from_bag(INDEX, "")[0].samples[:4]) == [100, -100, 111, -111]


@pytest.mark.parametrize("name", ["TONE.OGG", "TONE.FLAC"])
def test_a_compressed_tone(name):
    audio = read_common_audio((TONES / name.lower()).read_bytes(), name)
    assert (audio.channels, audio.rate, max(audio.samples)) == (1, 8000, pytest.approx(8000, rel=0.2))
    assert len(audio.samples) == 800


def test_a_damaged_ogg_never_reaches_the_decoder():
    data = (TONES / "tone.ogg").read_bytes()
    for place in range(0, len(data), 13):
        for broken in (data[:place], data[:place] + bytes([data[place] ^ 0x40]) + data[place + 1 :]):
            with pytest.raises(Refusal, match="damaged"):
                read_common_audio(broken, "BAD.OGG")


def test_an_mp3():
    silent_frame = b"\xff\xfb\x90\xc4".ljust(417, b"\0")
    audio = read_common_audio(silent_frame * 12, "HUSH.MP3")
    assert (audio.channels, audio.rate, len(audio.samples)) == (1, 44100, 12 * 1152)


def test_a_wav():
    assert list(read_common_audio(wav_bytes([5, -5, 7]), "").samples) == [5, -5, 7]


@pytest.mark.parametrize(("read", "write"), [(read_aud, aud_bytes), (read_common_audio, wav_bytes)])
def test_a_sound_past_the_limit_is_refused(read, write):
    with pytest.raises(Refusal, match="longer than the limit"):
        read(write([0] * (MAX_SAMPLES + 1)), "LONG")


@pytest.mark.parametrize("data", [b"", b"no sound at all", IMA[:-1], aud_bytes([]), aud_bytes([1], rate=0)])
@pytest.mark.parametrize("read", [read_aud, read_common_audio, read_index])
def test_a_damaged_file_is_refused(read, data):
    with pytest.raises(Refusal, match="BAD is cut off or damaged"):
        read(data, "BAD")


@settings(max_examples=400)
@given(
    st.sampled_from(
        [(read_aud, IMA), (read_aud, WESTWOOD), (read_common_audio, wav_bytes(range(20))), (from_bag, INDEX)]
    ),
    st.lists(st.tuples(st.integers(0, 99), st.integers(0, 255)), min_size=1, max_size=3),
)
def test_changed_bytes_give_whole_frames_or_a_refusal(case, changes):
    read, data = case[0], bytearray(case[1])
    for place, byte in changes:
        data[place % len(data)] = byte
    with suppress(Refusal):
        result = read(bytes(data), "")
        for audio in result if isinstance(result, list) else [result]:
            assert audio.seconds > 0
            assert len(audio.samples) % audio.channels == 0
