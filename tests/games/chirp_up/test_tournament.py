import pytest

from birdcall.errors import BirdcallError
from birdcall.games.chirp_up import Mode
from birdcall.games.chirp_up.tournament import Entrant, Tournament, Victory


def draw(names, mode=Mode.STANDARD, victory=Victory.ONE_ROUND):
    return Tournament.draw([Entrant(str(n)) for n in range(names)], mode, victory, seed=1)


@pytest.mark.parametrize("names", range(2, 17))
def test_everyone_but_the_champion_loses_exactly_once(names):
    tournament, losers = draw(names), []
    while pair := tournament.next_pair:
        assert tournament.champion is None
        assert not set(pair) & set(losers)
        seat = len(losers) % 2
        losers.append(pair[1 - seat])
        tournament = tournament.after([seat])
    assert sorted([*losers, tournament.entrants.index(tournament.champion)]) == list(range(names))


def test_a_dead_heat_is_played_again():
    tournament = draw(4, Mode.BIRD_BATTLE)
    assert tournament.after([0, 1]).next_pair == tournament.next_pair


def test_the_mode_and_the_victory_condition_combine():
    options = draw(2, Mode.SPECIAL_6, Victory.SAVE_EM_ALL).options
    assert (options.mode, options.rows_to_win, options.rounds_to_win) == (Mode.SPECIAL_6, 3, 1)
    assert draw(2, victory=Victory.TWO_ROUNDS).options.rounds_to_win == 2


@pytest.mark.parametrize("names", [1, 17])
def test_too_few_or_too_many_names_are_refused(names):
    with pytest.raises(BirdcallError, match="2 to 16"):
        draw(names)
