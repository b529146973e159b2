"""The dice of `view.rng`."""

from collections.abc import Callable
from hashlib import blake2b
from random import Random
from typing import Any


def _after_seeding(name: str) -> Callable[..., Any]:
    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        if type(self) is BotRandom:
            self._become_random()
        return getattr(self, name)(*args, **kwargs)

    return method


class BotRandom(Random):
    """A Random that is seeded only when it must be, since that takes as long as a whole move.

    Most bots make a single `choice`, and a hash of the seed is enough for that.
    """

    _has_chosen = False

    def __init__(self, number: int = 0) -> None:
        self._number, self.gauss_next = number, None

    def choice(self, seq: Any) -> Any:
        if type(self) is not BotRandom or self._has_chosen or not len(seq):
            return Random.choice(self, seq)
        self._has_chosen = True
        return seq[int.from_bytes(blake2b(b"%x" % self._number, digest_size=8).digest()) % len(seq)]

    def _become_random(self) -> None:
        self.__class__ = Random  # type: ignore[assignment]
        self.seed(self._number)

    # All other methods of a Random build on these.
    random = _after_seeding("random")
    getrandbits = _after_seeding("getrandbits")
    seed = _after_seeding("seed")
    getstate = _after_seeding("getstate")
    setstate = _after_seeding("setstate")
