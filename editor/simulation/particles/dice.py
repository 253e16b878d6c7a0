"""The random draws of particles."""

from random import Random


class Dice:
    """Free draws from a seed. A range of 0 raises ZeroDivisionError, just where the game crashes."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def below(self, size: int) -> int:
        return self._random.getrandbits(32) % abs(size)

    def signed(self, size: int) -> int:
        return self.below(size) * (1 - 2 * self._random.getrandbits(1))

    def fraction(self) -> float:
        return self._random.random()
