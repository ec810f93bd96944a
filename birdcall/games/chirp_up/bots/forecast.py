"""How many turns an Ecosystem is from winning, judged by counting the cards not yet seen."""

from collections import Counter
from itertools import combinations
from math import hypot

from birdcall.games.chirp_up.cards import BIT, DECK, ROW_CARDS, Kind, mask_of, peril_of
from birdcall.games.chirp_up.ecosystem import Ecosystem
from birdcall.games.chirp_up.match import TableView

_ROW_BITS = {habitat: mask_of(cards) for habitat, cards in ROW_CARDS.items()}

_CARDS_SEEN_A_TURN = 1.5  # the draw, and sometimes a discard worth having
_LAP_TURNS = 14.0
_RIVAL_HEAD_START = 0.7  # a rival's unseen hand already holds some of what they lack
_BEST_GOAL_SHARPNESS = 4.0


class Forecast:
    """Good for one view: it remembers its sums, which rest on that view's count of the cards."""

    def __init__(self, view: TableView) -> None:
        buried = Counter((*view.discards, *view.hold))
        laid = Counter(card for each in view.ecosystems for card in (*each.cards, *each.perils))
        self.unseen = Counter(DECK * view.options.decks) - buried - laid - Counter(view.hand)
        self._goals = list(combinations(_ROW_BITS, view.options.rows_to_win))
        self._turns: dict[tuple[int, int, int, bool], float] = {}
        self._waits: dict[int, float] = {}

        # A buried card comes back only with the next shuffle, so it counts for less until then.
        comeback = 0.8 / (1 + view.draw_size / view.options.players / _LAP_TURNS * 2)
        pool = self.unseen.total() + comeback * buried.total()
        self._mean_waits = sorted(
            (
                (
                    pool / _CARDS_SEEN_A_TURN / (self.unseen[card] + comeback * buried[card] + 0.3),
                    bit,
                )
                for card, bit in BIT.items()
            ),
            reverse=True,
        )

    def turns_to_win(self, ecosystem: Ecosystem, held: int, *, rival: bool) -> float:
        key = (ecosystem.mask, ecosystem.frozen_turns, held, rival)
        if key not in self._turns:
            estimates = []
            for habitats in self._goals:
                missing = sum(_ROW_BITS[habitat] for habitat in habitats) & ~ecosystem.mask
                if not missing:
                    return 0.0
                cures = sum(peril_of(habitat) in ecosystem.perils for habitat in habitats)
                wait = self._wait((missing | (BIT[Kind.REMEDY] if cures else 0)) & ~held)
                plays = missing.bit_count() + cures + ecosystem.frozen_turns
                estimates.append(hypot(plays, wait * (_RIVAL_HEAD_START if rival else 1)))
            # Two ways to win beat one, so the goals combine like a soft minimum.
            urgency = sum(estimate**-_BEST_GOAL_SHARPNESS for estimate in estimates)
            self._turns[key] = urgency ** (-1 / _BEST_GOAL_SHARPNESS)
        return self._turns[key]

    def _wait(self, wanted: int) -> float:
        """Turns until all have come: the rarest card's wait, half the next one's, and so on."""
        if wanted not in self._waits:
            means = [mean for mean, bit in self._mean_waits if wanted & bit]
            self._waits[wanted] = sum(mean / rank for rank, mean in enumerate(means, 1))
        return self._waits[wanted]
