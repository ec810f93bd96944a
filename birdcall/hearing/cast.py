"""Who calls in a made-up scrum."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle

import numpy as np
from numpy.random import Generator

from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.packed_takes import PackedTakes
from birdcall.hearing.rooms import echo, one_of
from birdcall.hearing.takes import Take
from birdcall.hearing.voicing import Voicing, voiced

_FRESH_SHARE = 0.4
_ROOMS, _POOL = 120, 400
_POOL_SAMPLES = 600 * RATE_HZ  # so that long takes need no more memory
_FULL_DECK = 14  # calls; a smaller deck is filled out with strangers, as it is in a game


@dataclass
class Cast:
    """Voicing is slow, so each one waits in a pool to be used two or three times."""

    any_take: Callable[[Generator], Take]  # with an empty `call`, a stranger's
    same_call: Callable[[Take, Generator], Take]
    echoes: Sequence[Samples]
    pool_size: int
    talk_share: float = 0  # how often a turn is only a few words of talk
    _pool: list[Voicing] = field(default_factory=list)

    def anyone(self, rng: Generator) -> Voicing:
        if len(self._pool) < self.pool_size:
            self._pool.append(voiced(self.any_take(rng), self.echoes, rng))
            return self._pool[-1]
        place = int(rng.integers(self.pool_size))
        if rng.random() < _FRESH_SHARE:
            self._pool[place] = voiced(self.any_take(rng), self.echoes, rng)
        return self._pool[place]

    def another(self, voicing: Voicing, rng: Generator) -> Voicing:
        """The same call in another voice."""
        return voiced(self.same_call(voicing.take, rng), self.echoes, rng)


def cast_of(takes: PackedTakes, strangers: Sequence[Samples]) -> Cast:
    """A deck's own calls in turn, among sounds that are none of them."""
    indices = defaultdict(list)
    for index, row in enumerate(takes.rows):
        indices[row.call].append(index)
    calls = cycle(indices)
    others_share = (1 - float(np.clip(len(indices) / _FULL_DECK, 0.3, 0.85))) / 2

    def making(call: str, rng: Generator) -> Take:
        return takes[one_of(indices[call], rng)]

    def any_take(rng: Generator) -> Take:
        if strangers and rng.random() < others_share:
            return Take("", None, one_of(strangers, rng))
        return making(next(calls), rng)

    pool = min(_POOL, _POOL_SAMPLES * len(takes) // len(takes.sounds))
    return Cast(any_take, lambda take, rng: making(take.call, rng), _echoes(), pool, others_share)


@cache
def _echoes() -> list[Samples]:
    rng = np.random.default_rng(0)
    return [echo(rng) for _ in range(_ROOMS)]
