from collections import Counter
from random import Random

import pytest

from birdcall.games.birdy_call import GAME, Options, events
from birdcall.games.birdy_call.actions import Call, Hear
from birdcall.games.protocol import Level
from birdcall.referee import Referee, Snapshot
from tests.games.birdy_call.rig import BOT, PERSON, Rig


def play(levels, seed, **table):
    options = Options((BOT,) * len(levels), **table)
    referee, seen = Referee.deal(GAME, options, seed, dict(enumerate(levels))), []
    referee.observe(seen.extend)
    return referee.play_out(), seen


@pytest.mark.parametrize("take_turns", [False, True])
@pytest.mark.parametrize("level", Level)
def test_bots_finish_a_game_and_play_each_eggstra(level, take_turns):
    _, seen = play([level] * 4, 5, eggstras=True, take_turns=take_turns)
    assert len({event.card for event in seen if isinstance(event, events.EggstraPlayed)}) == 3


def test_a_better_bot_takes_more_eggs():
    eggs = Counter()
    for seed in range(24):
        levels = [list(Level)[(seat + seed) % 3] for seat in range(3)]
        eggs.update(dict(zip(levels, play(levels, seed, eggstras=True)[0].eggs, strict=True)))
    assert eggs[Level.HARD] > eggs[Level.MEDIUM] > eggs[Level.EASY]


def test_a_bot_answers_what_was_heard_after_a_human_delay():
    rig = Rig("ab", "ab", "", chairs=(PERSON, BOT, PERSON))
    referee = Referee(Snapshot(GAME, rig.state, {1: Level.HARD}, 1, 3000), source_s=lambda: 0)
    referee.act(None, Hear("a", 2500, 3000))
    referee.clock.skip(300)
    assert referee.step() == [events.Opened("a")]
    referee.clock.skip(1700)
    assert events.Calling(1, "a") in referee.step()
    assert referee.state.players[0].eggs == 1


def test_a_bot_rests_for_longer_after_a_match_than_after_an_unanswered_call():
    def rest_ms(echoed):
        rig = Rig("ab", "ac", "bc", chairs=(BOT, PERSON, PERSON))
        rig.act(0, Call("a"))
        rig.wait(1000)
        rig.say("a" if echoed else "x")
        return GAME.plan(rig.view(0), [Call("b")], Level.MEDIUM, Random(0)).delay_ms

    assert rest_ms(echoed=False) < 7000 < rest_ms(echoed=True)
