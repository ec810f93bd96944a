from dataclasses import replace

import pytest

from birdcall import people
from birdcall.household import Household
from birdcall.household.evening import EVENING_GAP_S
from birdcall.household.players import Player
from birdcall.household.setup import plain_setup
from birdcall.screen import routes
from birdcall.screen.birdy_call.roll_call import RollCallScene
from birdcall.screen.birdy_call.scene import BirdyScene
from birdcall.session.birdy_call.roll_call import callers_at, remembered
from birdcall.sound import Status
from birdcall.storage import Store
from tests.session.voices import ANN, BOB, CY, HELPER, prints

SETUP = plain_setup("birdy-call", "beginners", players=3, bots=1)


@pytest.fixture
def roll_call(app):
    app.ctx.go(routes.Play(SETUP))
    app.step()
    assert isinstance(app.scene, RollCallScene)
    return app


def answer(app, *voices, clear=True):
    for voice in voices:
        app.step(1500)
        app.hear("towhee", voice=voice, clear=clear)
    app.step()


def known(app):
    return remembered(Household(Store())).voices


def test_each_person_answers_once_and_is_remembered(roll_call):
    app = roll_call
    answer(app, ANN, ANN, ANN)
    assert "Player 2" in app.text
    answer(app, BOB, BOB, BOB)
    assert app.scene.session.judge.callers.roll == {0: prints(ANN), 1: prints(BOB)}
    assert known(app) == {"Player 1": prints(ANN), "Player 2": prints(BOB)}
    app.ctx.go(routes.Play(SETUP))
    assert isinstance(app.scene, BirdyScene)


def test_a_call_in_doubt_or_in_another_voice_is_not_learnt(roll_call):
    answer(roll_call, CY, CY, CY, clear=False)
    answer(roll_call, CY, ANN, ANN, ANN, ANN, BOB, BOB, BOB)
    assert known(roll_call) == {"Player 1": prints(ANN), "Player 2": prints(BOB)}


def test_a_seat_may_have_a_helpers_voice_too(roll_call):
    roll_call.click("helper")
    answer(roll_call, ANN, ANN, ANN, HELPER, HELPER, HELPER)
    assert known(roll_call) == {"Player 1": prints(ANN, HELPER)}


def test_once_skipped_it_is_not_asked_again_at_a_rematch(roll_call):
    roll_call.click("skip-all")
    roll_call.step()
    roll_call.ctx.go(routes.Play(roll_call.scene.setup))
    assert isinstance(roll_call.scene, BirdyScene)
    assert known(roll_call) == {}


def test_with_no_microphone_the_game_just_begins(roll_call):
    roll_call.sound.ears.set_status(Status.MISSING)
    roll_call.step()
    assert isinstance(roll_call.scene, BirdyScene)


def test_a_voice_can_be_deleted(roll_call):
    app = roll_call
    answer(app, ANN, ANN, ANN, BOB, BOB, BOB)
    app.ctx.scenes.to_menu()
    app.ctx.go(routes.Voices())
    app.step()
    for target in ("recordings", "delete-0", "answer-1"):
        app.click(target)
    assert list(known(app)) == ["Player 2"]


def test_voices_from_another_network_are_asked_for_again(roll_call):
    answer(roll_call, ANN, ANN, ANN, BOB, BOB, BOB)
    roll_call.ctx.household.roll_call.update(lambda roll: replace(roll, network="another"))
    roll_call.ctx.go(routes.Play(SETUP))
    assert isinstance(roll_call.scene, RollCallScene)


def test_a_new_player_1_is_not_taken_for_the_one_who_was_since_named(roll_call):
    app, household = roll_call, roll_call.ctx.household
    answer(app, ANN, ANN, ANN, BOB, BOB, BOB)
    people.rename(household, SETUP.players[0], "Ann")
    app.ctx.go(routes.Play(SETUP))
    app.step()
    answer(app, CY, CY, CY)
    assert app.scene.session.judge.callers.roll == {0: prints(CY), 1: prints(BOB)}
    assert known(app)["Player 1"] == prints(ANN)


def test_on_another_evening_only_those_with_no_name_are_asked_again(roll_call):
    app, household = roll_call, roll_call.ctx.household
    answer(app, ANN, ANN, ANN, BOB, BOB, BOB)
    app.ctx.scenes.to_menu()
    app.step()
    people.rename(household, SETUP.players[0], "Ann")
    household.roll_call.update(lambda it: replace(it, heard_at_s=it.heard_at_s - EVENING_GAP_S))
    app.step()
    assert known(app) == {"Player 1": prints(ANN)}
    ann = household.regulars.value.called("Ann")
    app.ctx.go(routes.Play(replace(SETUP, players=(ann, *SETUP.players[1:]))))
    app.step()
    answer(app, CY, CY, CY)
    assert app.scene.session.judge.callers.roll == {0: prints(ANN), 1: prints(CY)}


def test_a_voice_does_not_pass_to_the_next_person_in_its_seat(roll_call):
    app = roll_call
    answer(app, ANN, ANN, ANN, BOB, BOB, BOB)
    app.ctx.household.roll_call.update(lambda roll: roll.knowing({"Cy": prints(CY)}))
    app.scene.session.seat(0, Player("Cy"))
    assert app.scene.session.judge.callers.roll == {0: prints(CY), 1: prints(BOB)}
    app.ctx.scenes.to_menu()
    app.step()
    assert known(app)["Cy"] == prints(CY)


@pytest.mark.parametrize(
    ("phones", "listening", "asked"),
    [("abc", "", []), ("bc", "", [0, 1, 2]), ("bc", "b", [0, 2]), ("bc", "bc", [])],
)
def test_guests_are_asked_only_if_their_voices_could_decide_a_match(phones, listening, asked):
    players = [Player(n, on_phone=n in phones, phone=n * (n in phones)) for n in "abc"]
    callers = callers_at(replace(SETUP, players=tuple(players)), list(listening))
    assert [*map(players.index, callers)] == asked
