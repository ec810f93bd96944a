"""One game of solitaire: six piles, a stock flipped in threes, and compulsory plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from birdcall.games.chirp_up import events
from birdcall.games.chirp_up.actions import Action, Discard, Draw, Place, Use
from birdcall.games.chirp_up.cards import FACES, SPECIALS, Card, Cards, Kind, card_at, without
from birdcall.games.chirp_up.ecosystem import Ecosystem
from birdcall.games.chirp_up.table import target_rule
from birdcall.games.chirp_up.turns import LOVE_BIRD_DRAWS, LOVE_BIRD_PLACES, swap
from birdcall.games.protocol import Event, Seat

PILES = 6
WASTE = PILES  # the waste's place in `Layout.tops`
FLIP_SIZE = 3
ROWS_TO_WIN = 2

_COURTED = (Kind.HABITAT, Kind.BIRD, Kind.REMEDY)


@dataclass(frozen=True)
class Layout:
    piles: tuple[Cards, ...]  # the top of each pile is its last card
    stock: Cards
    easy: bool
    waste: Cards = ()
    hold: Cards = ()
    ecosystem: Ecosystem = Ecosystem()  # noqa: RUF009 (it is frozen)
    offer: Cards = ()  # what a Love Bird drew
    offer_plays: int = 0
    stalled: bool = False  # a Global Peril bars every play until a flip that is not forfeited

    @classmethod
    def deal(cls, deck: Cards, *, easy: bool) -> "Layout":
        ends = [size * (size + 1) // 2 for size in range(PILES + 1)]
        piles = tuple(deck[ends[pile] : ends[pile + 1]] for pile in range(PILES))
        return cls(piles, deck[ends[-1] :], easy)

    @property
    def won(self) -> bool:
        return self.ecosystem.healthy_rows >= ROWS_TO_WIN

    @property
    def tops(self) -> tuple[Card | None, ...]:
        """The exposed cards in their order of play: each pile's, then the waste's."""
        return tuple([pile[-1] if pile else None for pile in (*self.piles, self.waste)])

    @cached_property
    def due(self) -> int | None:
        """Which of the `tops` must be played now."""
        if not (self.stalled or self.offer or self.won):
            for index, card in enumerate(self.tops):
                if card and self._plays(card):
                    return index
        return None

    @cached_property
    def moves(self) -> Sequence[Action]:
        if self.offer:
            return self._offered_plays()
        if self.due is not None:
            return self._plays((*self.piles, self.waste)[self.due][-1])
        return [Draw()] if self.stock and not self.won else []

    def refusal(self, action: Action) -> str | None:
        """The rule that forbids `action`, in a player's words."""
        if action in self.moves:
            return None
        if not self.moves:
            return "This game is over."
        if not isinstance(action, Place | Use | Discard):
            return self._compulsion() if isinstance(action, Draw) else "Solitaire has no such move."
        if self.stalled:
            return "The Global Peril stops all play: keep flipping."
        if action.card not in (self.offer or self.tops):
            return self._compulsion() if self.offer else "Only an exposed card can be played."
        if self.offer and FACES[action.card].kind not in _COURTED:
            return "A Love Bird plays only Birds, Habitats and Remedies."
        if action in self._plays(action.card):
            return self._compulsion()
        return self._card_refusal(action)

    def after(self, seat: Seat, action: Action) -> tuple["Layout", list[Event]]:
        """Make one of the `moves`."""
        if not isinstance(action, Place | Use | Discard):
            return self._flip(seat)
        layout = self._lift(action.card)
        happened: list[Event]
        if isinstance(action, Place):
            layout = replace(layout, ecosystem=self.ecosystem.with_card(action.card, action.side))
            happened = [events.Placed(seat, action.card)]
            if layout.ecosystem.healthy_rows > self.ecosystem.healthy_rows:
                happened.append(events.BecameHealthy(seat, FACES[action.card].habitat))
        elif isinstance(action, Discard):
            layout = replace(layout, hold=(*self.hold, action.card))
            happened = [events.Discarded(seat, action.card)]
        else:
            layout, effects = layout._suffer(seat, action, spared=self.due)
            happened = [events.Used(seat, action), *effects]
        if layout.offer and (layout.won or not (layout.offer_plays and layout._offered_plays())):
            layout = replace(layout, waste=layout.waste + layout.offer, offer=(), offer_plays=0)
        return layout, happened

    def _plays(self, card: Card) -> Sequence[Action]:
        ecosystem, face = self.ecosystem, FACES[card]
        if card not in SPECIALS:
            if self.easy and not self.offer and card in ecosystem.cards:
                return [Discard(card)]
            return [Place(card, side) for side in ecosystem.places.get(card, ())]
        match face.kind:
            case Kind.REMEDY:
                return [Use(card, victim=peril) for peril in ecosystem.perils]
            case Kind.KLEPTOPARASITE:
                return [Use(card, victim=bird) for bird in self._bottom_birds()[:1]]
            case Kind.PERIL:
                applies = ecosystem.can_imperil(face.habitat)
            case Kind.MIGRATION:
                applies = any(self.piles)
            case _:
                applies = bool(self.stock)
        return [Use(card)] if applies else []

    def _offered_plays(self) -> list[Action]:
        cards = [card for card in dict.fromkeys(self.offer) if FACES[card].kind in _COURTED]
        return [play for card in cards for play in self._plays(card)]

    def _bottom_birds(self) -> list[Card]:
        bottom = self.ecosystem.rows[-1:]
        return [card_at(row.habitat, number) for row in bottom for number in row.numbers if number]

    def _compulsion(self) -> str:
        if self.offer:
            return "First play from the cards that the Love Bird drew."
        name = FACES[self.tops[self.due or 0] or ""].name
        return f"A card that can be played must be, leftmost first: {name} is next."

    def _card_refusal(self, action: Place | Use | Discard) -> str:
        if isinstance(action, Discard):
            return "Only Easy lets you clear a card, and only a duplicate."
        if isinstance(action, Place):
            return self.ecosystem.refusal(action.card, action.side) or self._compulsion()
        return {
            Kind.KLEPTOPARASITE: "A Kleptoparasite takes only the lowest Bird of the bottom row.",
            Kind.MIGRATION: "Migration waits while the piles are empty.",
            Kind.LOVE_BIRD: "A Love Bird waits while the stock is empty.",
            Kind.GLOBAL_PERIL: "A Global Peril waits while the stock is empty.",
        }.get(FACES[action.card].kind) or target_rule(action.card)

    def _flip(self, seat: Seat) -> tuple["Layout", list[Event]]:
        cards, forfeits = self.stock[-FLIP_SIZE:][::-1], self.ecosystem.frozen_turns
        layout = replace(
            self,
            stock=self.stock[:-FLIP_SIZE],
            waste=self.waste + cards,
            ecosystem=self.ecosystem.frozen_for(forfeits - 1) if forfeits else self.ecosystem,
            stalled=forfeits > 0,
        )
        return layout, [events.Flipped(seat, cards, forfeited=layout.stalled)]

    def _lift(self, card: Card) -> "Layout":
        if self.due is None:
            return replace(self, offer=without(self.offer, card), offer_plays=self.offer_plays - 1)
        if self.due == WASTE:
            return replace(self, waste=self.waste[:-1])
        return replace(self, piles=swap(self.piles, self.due, self.piles[self.due][:-1]))

    def _suffer(self, seat: Seat, use: Use, spared: int | None) -> tuple["Layout", list[Event]]:
        """A Special's effect. The pile that it came from has lost its top already: `spared`."""
        kind, hold = FACES[use.card].kind, (*self.hold, use.card)
        if kind is Kind.LOVE_BIRD:
            offer, stock = self.stock[-LOVE_BIRD_DRAWS:][::-1], self.stock[:-LOVE_BIRD_DRAWS]
            layout = replace(
                self, stock=stock, hold=hold, offer=offer, offer_plays=LOVE_BIRD_PLACES
            )
            return layout, [events.Saw(seat, offer)]
        if kind is Kind.MIGRATION:
            gone = tuple(pile[-1] for n, pile in enumerate(self.piles) if pile and n != spared)
            piles = tuple(pile if n == spared else pile[:-1] for n, pile in enumerate(self.piles))
            return replace(self, piles=piles, hold=hold + gone), [events.Migrated(seat, gone)]
        if kind is Kind.PERIL:
            hold = self.hold  # it stays on its row
        elif use.victim:
            hold += (use.victim,)
        struck = self.ecosystem.struck_by(use.card, use.victim)
        return replace(self, ecosystem=struck, hold=hold, stalled=kind is Kind.GLOBAL_PERIL), []
