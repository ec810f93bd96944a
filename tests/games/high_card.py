"""A tiny two-seat game, for testing what the real games share without any of their rules."""

import os
from dataclasses import dataclass, replace

from birdcall.games.protocol import Event, IllegalActionError, Level, Outcome, Plan
from birdcall.games.shuffle import shuffled

CARDS = tuple("ABCDEFGHIJ")
STARTS_MS = 1000
BOT_DELAY_MS = 500


@dataclass(frozen=True)
class State:
    hands: tuple[tuple[str, ...], ...]
    deck: tuple[str, ...]
    played: tuple[str, ...] = ()
    started: bool = False


@dataclass(frozen=True)
class View:
    hand: tuple[str, ...]
    played: tuple[str, ...]


@dataclass(frozen=True)
class Played(Event):
    card: str


class HighCard:
    """After a countdown, the seats take turns to play their three cards."""

    id = "high-card"
    state_type = State

    def start(self, options, seed):
        cards = shuffled(CARDS, seed)
        return State((cards[:3], cards[3:6]), cards[6:])

    def legal_actions(self, state, seat):
        return state.hands[seat] if state.started and seat == len(state.played) % 2 else ()

    def apply(self, state, seat, action):
        if action not in self.legal_actions(state, seat):
            raise IllegalActionError("Not now.")
        hands = tuple(tuple(card for card in hand if card != action) for hand in state.hands)
        return replace(state, hands=hands, played=(*state.played, action)), [Played(action)]

    def advance(self, state, now_ms):
        return replace(state, started=now_ms >= STARTS_MS), []

    def next_deadline_ms(self, state):
        return None if state.started else STARTS_MS

    def view(self, state, seat):
        return View(() if seat is None else state.hands[seat], state.played)

    def outcome(self, state):
        if not any(state.hands):
            return Outcome((state.played.index(max(state.played)) % 2,), "the highest card")
        return None

    def plan(self, view, legal, level, rng):
        return Plan(rng.choice(legal), BOT_DELAY_MS)

    def thinks_long(self, view, level):
        return level is Level.HARD


class SearchedElsewhere(HighCard):
    """Its bots play their highest card only when they think in another process."""

    def __init__(self):
        self.home = os.getpid()

    def plan(self, view, legal, level, rng):
        return Plan(min(legal) if os.getpid() == self.home else max(legal), 0)
