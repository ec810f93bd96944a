"""Proves whether a solitaire deal can be won, by trying every choice with the cards face up."""

from datetime import date
from itertools import count

from birdcall.games.chirp_up.actions import Action
from birdcall.games.chirp_up.deals import DEAL_COUNT, deck_of
from birdcall.games.chirp_up.layout import Layout
from birdcall.games.shuffle import roll


def solve(layout: Layout) -> list[Action] | None:
    """A winning line, or None if no line wins."""
    tried: set[Layout] = set()
    lines: list[tuple[Layout, list[Action]]] = [(layout, [])]
    while lines:
        layout, line = lines.pop()
        while len(layout.moves) == 1:
            line.append(layout.moves[0])
            layout, _ = layout.after(0, layout.moves[0])
        if layout.won:
            return line
        if layout not in tried:
            tried.add(layout)
            lines += [(layout.after(0, move)[0], [*line, move]) for move in layout.moves]
    return None


def is_winnable(deal: int, *, easy: bool) -> bool:
    return solve(Layout.deal(deck_of(deal), easy=easy)) is not None


def pick_deal(seed: int, *, easy: bool = False, winnable_only: bool = False) -> int:
    deals = (roll(seed, "deal", attempt) % DEAL_COUNT for attempt in count())
    return next(deal for deal in deals if not winnable_only or is_winnable(deal, easy=easy))


def daily_deal(day: date) -> int:
    """The same in every home, and winnable with or without Easy."""
    deals = (roll("daily", day.isoformat(), attempt) % DEAL_COUNT for attempt in count())
    return next(d for d in deals if is_winnable(d, easy=False) and is_winnable(d, easy=True))
