"""The IMA ADPCM coding of AUD sounds and of the samples in a BAG file."""

IMA_STEPS = (
    *(7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107),
    *(118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876),
    *(963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358),
    *(5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086),
    *(29794, 32767),
)
_INDEX_CHANGES = (-1, -1, -1, -1, 2, 4, 6, 8)


class ImaChannel:
    """The state of one channel's decoder."""

    def __init__(self, sample: int = 0, index: int = 0) -> None:
        self.sample, self.index = sample, min(index, len(IMA_STEPS) - 1)

    def decode(self, code: bytes) -> list[int]:
        sample, index, last, samples = self.sample, self.index, len(IMA_STEPS) - 1, []
        for byte in code:
            for nibble in (byte & 15, byte >> 4):
                step = IMA_STEPS[index]
                change = (step >> 3) + (nibble & 1 and step >> 2) + (nibble & 2 and step >> 1) + (nibble & 4 and step)
                sample = max(sample - change, -32768) if nibble & 8 else min(sample + change, 32767)
                index = min(max(index + _INDEX_CHANGES[nibble & 7], 0), last)
                samples.append(sample)
        self.sample, self.index = sample, index
        return samples
