"""Solitaire and Bird Battle: one layout a seat, each from its own copy of the same deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from birdcall.games.chirp_up import events
from birdcall.games.chirp_up.actions import Action, Undo
from birdcall.games.chirp_up.cards import Card, Cards
from birdcall.games.chirp_up.deals import deck_of
from birdcall.games.chirp_up.ecosystem import Ecosystem
from birdcall.games.chirp_up.layout import ROWS_TO_WIN, Layout
from birdcall.games.chirp_up.match import NOTHING_TO_UNDO
from birdcall.games.chirp_up.options import Options
from birdcall.games.chirp_up.solver import pick_deal
from birdcall.games.chirp_up.turns import swap
from birdcall.games.protocol import Event, IllegalActionError, Outcome, Seat

FINISHED = "made two Healthy rows"


@dataclass(frozen=True)
class LayoutView:
    pile_sizes: tuple[int, ...]
    tops: tuple[Card | None, ...]  # each pile's, then the waste's
    due: int | None  # which of the tops must be played
    stock_size: int
    waste: Cards
    hold: Cards
    ecosystem: Ecosystem
    offer: Cards
    offer_plays: int
    stalled: bool


@dataclass(frozen=True)
class Progress:
    cards: int  # in the fullest two rows, out of 12
    stock_size: int
    finished: bool


@dataclass(frozen=True)
class RaceView:
    """A rival's layout would give away one's own next cards, so only the room sees them all."""

    seat: Seat | None
    easy: bool
    unhurried: bool
    layouts: tuple[LayoutView | None, ...]
    progress: tuple[Progress, ...]


@dataclass(frozen=True)
class Race:
    options: Options
    deal: int
    layouts: tuple[Layout, ...]
    trails: tuple[tuple[Layout, ...], ...]  # what each seat can go back to

    @classmethod
    def start(cls, options: Options, seed: int) -> "Race":
        deal = options.deal
        if deal is None:
            deal = pick_deal(seed, easy=options.easy, winnable_only=options.winnable_only)
        layout = Layout.deal(deck_of(deal), easy=options.easy)
        return cls(options, deal, (layout,) * options.players, ((),) * options.players)

    @property
    def outcome(self) -> Outcome | None:
        for seat, layout in enumerate(self.layouts):
            if not layout.moves and layout.won:
                return Outcome((seat,), FINISHED)
        if any(layout.moves for layout in self.layouts):
            return None
        if len(self.layouts) == 1:
            return Outcome((), "the stock ran out")
        cards = [layout.ecosystem.fullest(ROWS_TO_WIN) for layout in self.layouts]
        fullest = tuple(seat for seat, count in enumerate(cards) if count == max(cards))
        return Outcome(fullest, "had the fullest two rows")

    def legal_actions(self, seat: Seat | None) -> Sequence[Action]:
        if seat is None or self.outcome:
            return []
        moves = self.layouts[seat].moves
        return [*moves, Undo()] if self.trails[seat] else moves

    def apply(self, seat: Seat | None, action: Action) -> tuple["Race", Sequence[Event]]:
        if seat is None or self.outcome:
            raise IllegalActionError("The game is over." if self.outcome else "Choose a layout.")
        before, trail = self.layouts[seat], self.trails[seat]
        happened: list[Event]
        if isinstance(action, Undo):
            if not trail:
                raise IllegalActionError(NOTHING_TO_UNDO)
            after, happened, trail = trail[-1], [events.Undone(seat)], trail[:-1]
        elif rule := before.refusal(action):
            raise IllegalActionError(rule)
        else:
            after, happened = before.after(seat, action)
            trail = (*trail, before) if _face_down(after) == _face_down(before) else ()
        if len(self.layouts) > 1:
            happened = [replace(event, only_for=frozenset({seat})) for event in happened]
        if not after.moves:
            happened.append(events.Finished(seat, after.won))
        layouts, trails = swap(self.layouts, seat, after), swap(self.trails, seat, trail)
        return Race(self.options, self.deal, layouts, trails), happened

    def view(self, seat: Seat | None) -> RaceView:
        return RaceView(
            seat,
            self.options.easy,
            self.options.unhurried,
            tuple(
                _seen(layout) if seat in (None, owner) else None
                for owner, layout in enumerate(self.layouts)
            ),
            tuple(
                Progress(each.ecosystem.fullest(ROWS_TO_WIN), len(each.stock), not each.moves)
                for each in self.layouts
            ),
        )


def _face_down(layout: Layout) -> int:
    return len(layout.stock) + sum(len(pile) - 1 for pile in layout.piles if pile)


def _seen(layout: Layout) -> LayoutView:
    return LayoutView(
        pile_sizes=tuple(map(len, layout.piles)),
        tops=layout.tops,
        due=layout.due,
        stock_size=len(layout.stock),
        waste=layout.waste,
        hold=layout.hold,
        ecosystem=layout.ecosystem,
        offer=layout.offer,
        offer_plays=layout.offer_plays,
        stalled=layout.stalled,
    )
