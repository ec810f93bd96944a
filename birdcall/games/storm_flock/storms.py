"""A storm and its three ways to win. Each way's wording is made from its condition."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from birdcall.games.storm_flock.emblems import EMBLEMS, Card, cards_of
from birdcall.games.storm_flock.groups import Group, describe

MODES = ("standard", "easy", "hard")


@dataclass(frozen=True)
class Storm:
    id: str  # also names its picture
    name: str
    modes: tuple[str, ...]
    solo: str
    flock: str
    mixed: tuple[Group, ...]  # a bird of any of these groups counts
    leader: Group | None = None  # if given, one bird of the mixed flock must be of this group
    different: str | None = None  # a class or "year", which no two of the mixed flock may share

    @property
    def groups(self) -> tuple[Group, ...]:
        return (self.leader, *self.mixed) if self.leader else self.mixed

    def ways(self, players: int) -> "Ways":
        return _ways(self, 2 if players == 2 else 3)


class WayKind(StrEnum):
    SOLO = "solo"
    SPECIES = "species"
    MIXED = "mixed"


@dataclass(frozen=True)
class Way:
    """One way to beat a storm: `size` cards that fit together."""

    kind: WayKind
    wording: str
    size: int
    members: frozenset[Card]
    leaders: frozenset[Card] | None = None
    different: str | None = None

    def counts(self, card: Card) -> bool:
        return card in self.members or card in (self.leaders or ())

    def fits(self, cards: Sequence[Card]) -> bool:
        """Whether every one of these cards has a place in one flock, complete or not."""
        if len(cards) > self.size or self._clash(cards):
            return False
        outsiders = [card for card in cards if card not in self.members]
        if self.leaders is None:
            return not outsiders
        if outsiders:
            return len(outsiders) == 1 and outsiders[0] in self.leaders
        return len(cards) < self.size or not self.leaders.isdisjoint(cards)

    def best(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """The most of these cards that fit together, the earlier ones for choice."""
        counting = [card for card in cards if self.counts(card)]
        for size in range(min(self.size, len(counting)), 0, -1):
            for flock in combinations(counting, size):
                if self.fits(flock):
                    return flock
        return ()

    def met_by(self, cards: Iterable[Card]) -> bool:
        return len(self.best(cards)) == self.size

    def helped_by(self, card: Card, laid: Sequence[Card]) -> bool:
        return self.counts(card) and len(self.best((*laid, card))) > len(self.best(laid))

    def _clash(self, cards: Sequence[Card]) -> bool:
        name = self.different
        return name is not None and len({getattr(EMBLEMS[c], name) for c in cards}) < len(cards)


class Ways(NamedTuple):
    solo: Way
    species: Way
    mixed: Way


@lru_cache(maxsize=512)
def _ways(storm: Storm, size: int) -> Ways:
    return Ways(
        Way(WayKind.SOLO, f"1 {storm.solo}", 1, cards_of(storm.solo)),
        Way(WayKind.SPECIES, f"{size} {_plural(storm.flock)}", size, cards_of(storm.flock)),
        Way(
            WayKind.MIXED,
            _mixed_wording(storm, size),
            size,
            frozenset().union(*(group.cards for group in storm.mixed)),
            storm.leader.cards if storm.leader else None,
            storm.different,
        ),
    )


def _mixed_wording(storm: Storm, size: int) -> str:
    followers = size - 1 if storm.leader else size
    wording = f"{followers} {describe(storm.mixed, plural=followers > 1)}"
    if storm.leader:
        wording = f"1 {describe([storm.leader], plural=False)} and {wording}"
    if storm.different:
        wording += f", no {storm.different.title()} twice"
    return wording


def _plural(species: str) -> str:
    return species + ("es" if species.endswith(("ch", "sh")) else "s")
