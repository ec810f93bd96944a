import json
from random import Random

import pytest

from benchmarks.storm_flock import play
from birdcall.cli import main
from birdcall.games.protocol import Level
from birdcall.games.storm_flock import GAME
from birdcall.games.storm_flock.actions import Ask, GoAlone, Pass, Play, Stay, Stop
from birdcall.games.storm_flock.groups import Group
from birdcall.games.storm_flock.state import Options
from tests.games.storm_flock.tables import at_offer, at_round_2, table, take_turns

ASK_FOREST = Ask(Group(habitat="Forest"))


def choice(state, level=Level.MEDIUM):
    view, legal = GAME.view(state, state.turn), GAME.legal_actions(state, state.turn)
    return GAME.plan(view, legal, level, Random(0)).action


@pytest.mark.parametrize("level", Level)
def test_a_bot_takes_a_win_that_it_holds_and_otherwise_passes(level):
    assert choice(table("AK LA", "AZ"), level) == Play(("LA",))
    assert choice(table("AK CT", "AZ"), level) == Pass()


def test_a_bot_asks_and_then_does_its_share():
    state = at_round_2(table("KY AL", "ME", "MD", "VT"))
    assert choice(state) == ASK_FOREST
    assert choice(take_turns(state, ASK_FOREST)) == Play(("AL",))


def test_a_bot_keeps_its_good_birds_when_the_storm_is_lost_or_already_won():
    hopeless = take_turns(at_round_2(table("ME NM KY", "AK", "AZ")), ASK_FOREST)
    won = take_turns(at_round_2(table("AL", "MD", "VT", "ME NM KY")), "AL", "MD", "VT")
    assert choice(hopeless) == choice(won) == Play(("KY",))


@pytest.mark.parametrize(("others", "card"), [(("AL", "MD"), "ME"), (("AL", "AK"), "KY")])
def test_a_bot_learns_of_hidden_hands_only_by_asking(others, card):
    state = at_round_2(table("ME KY", *others, hidden=frozenset({1, 2})))
    assert choice(state) == ASK_FOREST
    assert choice(take_turns(state, ASK_FOREST)) == Play((card,))


def test_a_bot_goes_alone_only_when_the_flock_cannot_win():
    assert choice(at_offer(table("AL ME MD", "VT", "PA"))) == Stay()
    assert choice(at_offer(table("AL ME MD", "AK", "AZ"))) == GoAlone()


def test_alone_a_bot_digs_with_spare_birds_and_stops_when_there_is_no_hope():
    draw = "AK AZ CA CO DE FL GA HI"
    digging = take_turns(at_offer(table("AL ME KY", "IL", "IN", draw=draw)), GoAlone())
    assert choice(digging) == Play(("KY",))
    assert choice(take_turns(at_offer(table("AL ME KY", "IL", "IN")), GoAlone())) == Stop()


def test_the_modes_get_harder_and_the_team_beats_its_share():
    easy, standard, hard = (
        play(Options(4, mode), Level.MEDIUM, games=60, seed=7)
        for mode in ("easy", "standard", "hard")
    )
    assert easy["victory"] > standard["victory"] > hard["victory"]
    assert 0.25 <= hard["victory"] / 60 <= 0.65
    assert standard["team"] / (standard["team"] + standard["personal"]) >= 0.45


@pytest.mark.parametrize("players", range(2, 7))
def test_bots_finish_in_silent_mode(players):
    totals = play(Options(players, silent=True), Level.HARD, games=1, seed=7)
    assert totals["personal"] + totals["team"] > 0


def test_simulate_prints_the_three_piles_and_the_winners(capsys):
    main(["simulate", "storm-flock", "--mode", "hard", "--games", "10", "--seed", "7", "--json"])
    games = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert {game["personal"] + game["team"] + game["lost"] for game in games} == {12}
    outcomes = {(game["lost"] <= 5, tuple(game["winners"])) for game in games}
    assert outcomes == {(True, (0, 1, 2, 3)), (False, ())}
