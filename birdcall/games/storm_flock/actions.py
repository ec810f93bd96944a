"""What a player can do."""

from dataclasses import dataclass
from typing import TypeAlias

from birdcall.games.storm_flock.emblems import Card
from birdcall.games.storm_flock.groups import Group


@dataclass(frozen=True)
class Reveal:
    """Turn over the next storm. Anyone may, and so may the room."""

    number: int  # from 1 to 12


@dataclass(frozen=True)
class Play:
    """A complete win in Round 1; otherwise one card."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Pass:
    """Play nothing in Round 1."""


@dataclass(frozen=True)
class GoAlone:
    """Take up the offer of a lone attempt."""


@dataclass(frozen=True)
class Stay:
    """Turn down the offer of a lone attempt."""


@dataclass(frozen=True)
class Stop:
    """Give up a lone attempt."""


@dataclass(frozen=True)
class Ask:
    """Ask the table who holds a bird of this group, in or out of turn."""

    group: Group


@dataclass(frozen=True)
class SetHidden:
    """Hide one's hand from the table, or open it again."""

    hidden: bool


Action: TypeAlias = Reveal | Play | Pass | GoAlone | Stay | Stop | Ask | SetHidden
