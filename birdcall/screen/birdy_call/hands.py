"""Cards keep their places in a hand, so that nothing moves from under an eye or a finger."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from birdcall.games.birdy_call.options import Card

_STAGGER_MS = 130


@dataclass(frozen=True)
class Held:
    card: Card
    dealt_ms: int  # when it leaves the deck, by the screen's time


class Hand:
    def __init__(self, size: int) -> None:
        self._size = size
        self.places: list[Held | None] = [None] * size

    def follow(self, cards: Sequence[Card], dealt_ms: int) -> None:
        """New cards fill the gaps that others left."""
        new = Counter(cards)
        for place, held in enumerate(self.places):
            if held and new[held.card]:
                new[held.card] -= 1
            else:
                self.places[place] = None
        for order, card in enumerate(new.elements()):
            if None not in self.places:
                self.places.append(None)
            self.places[self.places.index(None)] = Held(card, dealt_ms + order * _STAGGER_MS)
        while len(self.places) > self._size and None in self.places:
            self.places.remove(None)

    def places_of(self, card: Card) -> list[int]:
        return [place for place, held in enumerate(self.places) if held and held.card == card]
