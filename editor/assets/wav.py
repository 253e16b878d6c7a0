"""WAV sounds, which miniaudio decodes."""

from editor.assets.aud import Audio, checked_audio, damaged, require_length


def read_wav(data: bytes, name: str) -> Audio:
    import miniaudio  # It imports numpy, which the checks do without.

    try:
        header = miniaudio.wav_get_info(data)
        require_length(header.num_frames * header.nchannels, name)
        if not header.num_frames or header.nchannels > 2:
            raise damaged(name)
        sound = miniaudio.wav_read_s16(data)
    except miniaudio.MiniaudioError as error:
        raise damaged(name) from error
    return checked_audio(sound.samples, sound.nchannels, sound.sample_rate, name)
