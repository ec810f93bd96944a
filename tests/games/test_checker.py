from collections import Counter
from dataclasses import replace

import pytest

from tests.games.checker import Adapter, check_random_play
from tests.games.high_card import HighCard, Played, View


def hidden_from(state, seat):
    others = [hand for holder, hand in enumerate(state.hands) if holder != seat]
    return [card for pile in (*others, state.deck) for card in pile]


def reshuffle_hidden(state, seat, rng):
    cards = hidden_from(state, seat)
    rng.shuffle(cards)
    hands = tuple(
        hand if holder == seat else tuple(cards.pop() for _ in hand)
        for holder, hand in enumerate(state.hands)
    )
    return replace(state, hands=hands, deck=tuple(cards))


def check(game):
    adapter = Adapter(
        game,
        inventory=lambda state: Counter([*hidden_from(state, None), *state.played]),
        reshuffle_hidden=reshuffle_hidden,
        secrets=hidden_from,
        most_steps=100,
    )
    return check_random_play(adapter, None, players=2, seed=1, inspect_share=1)


class LosesACard(HighCard):
    def apply(self, state, seat, action):
        return super().apply(replace(state, deck=state.deck[1:]), seat, action)


class ShowsTheDeck(HighCard):
    def view(self, state, seat):
        return View(state.deck[:1], state.played)


class AnnouncesTheDeck(HighCard):
    def apply(self, state, seat, action):
        return super().apply(state, seat, action)[0], [Played(state.deck[0])]


class OffersTheDeck(HighCard):
    def legal_actions(self, state, seat):
        return state.deck[:1]


class NeverEnds(HighCard):
    def apply(self, state, seat, action):
        return state, []


class Freezes(HighCard):
    def outcome(self, state):
        return None


class KeepsAList(HighCard):
    def start(self, options, seed):
        return replace(super().start(options, seed), played=[])


def test_a_sound_game_passes():
    assert len(check(HighCard()).played) == 6


@pytest.mark.parametrize(
    ("faulty", "complaint"),
    [
        (LosesACard, "made or lost"),
        (ShowsTheDeck, "view of seat .* leaks"),
        (AnnouncesTheDeck, "Played.* leaks"),
        (OffersTheDeck, "legal actions of seat 0 leak"),
        (NeverEnds, "did not end"),
        (Freezes, "stuck"),
        (KeepsAList, "snapshot differs"),
    ],
)
def test_a_planted_fault_is_caught(faulty, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check(faulty())
