"""The two lower levels, which play by rules of thumb and never look ahead."""

from collections.abc import Sequence
from random import Random

from birdcall.games.chirp_up.actions import (
    Action,
    Bring,
    Discard,
    Draw,
    Keep,
    Place,
    TakeDiscard,
    Use,
)
from birdcall.games.chirp_up.cards import FACES, HELPFUL, SPECIALS, Card, Kind
from birdcall.games.chirp_up.match import TableView

_OVERLOOKS = 0.3  # how often the lowest level misses a card that it could place
_WORTH_ATTACKING = 3  # cards in a rival's fullest rows
_POOR = -20.0  # worse than any discard
_NEVER = -100.0


def dabble(view: TableView, moves: Sequence[Action], rng: Random) -> Action | None:
    """Usually places a card if it can. Otherwise it does anything that is not self-harm."""
    habits = _Habits(view)
    sensible = [move for move in moves if habits.appeal(move) > _NEVER]
    if view.seat not in view.waiting_for:
        return rng.choice(sensible) if sensible and rng.random() < 0.1 else None
    places = [move for move in sensible if isinstance(move, Place)]
    if places and rng.random() > _OVERLOOKS:
        return rng.choice(places)
    return Draw() if Draw() in moves else rng.choice(sensible)


def follow(view: TableView, moves: Sequence[Action], rng: Random) -> Action | None:
    """Builds its fullest rows, attacks the leader, and throws away what it has already."""
    appeals = list(map(_Habits(view).appeal, moves))
    best = max(appeals)
    if view.seat not in view.waiting_for and best <= 0:
        return None
    return rng.choice([move for move, appeal in zip(moves, appeals, strict=True) if appeal == best])


class _Habits:
    def __init__(self, view: TableView) -> None:
        assert view.seat is not None
        self._view = view
        self._team = view.seat % len(view.ecosystems)
        self._home = view.ecosystems[self._team]
        self._aims: dict[tuple[Card, int], float] = {}

    def appeal(self, move: Action) -> float:
        match move:
            case Use():
                aim = move.card, move.target  # any victim will do, and there are many
                if aim not in self._aims:
                    self._aims[aim] = self._use_appeal(move)
                return self._aims[aim]
            case Discard():
                return -self._worth(move.card)
            case Place(card):
                return 10 + self._row_size(card)
            case TakeDiscard():
                return 2 if self._view.discards[-1] in self._home.places else -1
            case Keep(card):
                return self._worth(card)
            case Bring(Kind.MIGRATION):
                return _POOR  # it would lie unspent, and be weighed again before every turn
            case Draw() | Bring():
                return 1
        return _NEVER

    def _row_size(self, card: Card) -> int:
        row = self._home.row(FACES[card].habitat)
        return len(row.numbers) if row else 0

    def _worth(self, card: Card) -> float:
        if card in SPECIALS:
            return 2
        if card in self._home.cards or self._view.hand.count(card) > 1:
            return 0
        return 3 + self._row_size(card)

    def _use_appeal(self, use: Use) -> float:
        kind, team = FACES[use.card].kind, use.target % len(self._view.ecosystems)
        if (kind in HELPFUL) != (team == self._team):
            return _NEVER
        if kind is Kind.REMEDY:
            return 20
        if kind is Kind.LOVE_BIRD:
            return 9 if use.target == self._view.seat else _POOR
        if kind is Kind.MIGRATION:
            own = use.target == self._view.seat
            return 3 if own and all(self._worth(card) < 3 for card in self._view.hand) else _POOR
        lead = self._view.ecosystems[team].fullest(self._view.options.rows_to_win)
        return 3 + lead / 4 if lead >= _WORTH_ATTACKING else _POOR
