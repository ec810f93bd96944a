"""Shuffling whose order never changes, so that saves and deal codes outlive a Python release."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def roll(*seed: int | str) -> int:
    """A 64-bit number fixed by the seed's parts, such as `roll(state.seed, "robin", turn)`."""
    return int.from_bytes(blake2b(" ".join(map(str, seed)).encode(), digest_size=8).digest())


def shuffled(items: Iterable[T], *seed: int | str) -> tuple[T, ...]:
    ranked = sorted(enumerate(items), key=lambda pair: roll(*seed, pair[0]))
    return tuple(item for _, item in ranked)
