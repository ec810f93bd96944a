"""A first launch, playing alone, small children, and what is cheered."""

from dataclasses import replace

import pytest

from birdcall.games.birdy_call import events
from birdcall.games.birdy_call.actions import Call, PlayEggstra
from birdcall.games.birdy_call.options import SWAN
from birdcall.hearing.heard import Heard
from birdcall.screen.birdy_call.guide import GuidedTable
from birdcall.screen.birdy_call.highlights import Highlights
from birdcall.screen.birdy_call.hints import STUCK_MS
from birdcall.screen.launch import is_first_launch
from birdcall.screen.scenes.welcome import Welcome
from birdcall.sound import Advice, Status
from tests.games.birdy_call.rig import Rig
from tests.screen.birdy_call.staging import OTHER_PAIR, PAIR, card_target, deal, setup_for, stage
from tests.session.voices import ANN, BOB


def test_a_first_launch_leads_through_the_roll_call_and_a_lesson_to_a_game(app, home):
    assert is_first_launch(home)
    app.open(Welcome(app.ctx))
    app.key("2")
    app.key("return")
    for voice in (ANN, ANN, ANN, BOB, BOB, BOB):
        app.step(1500)
        app.hear("towhee", voice=voice, clear=True)
    app.step()
    assert isinstance(app.scene, GuidedTable)
    assert "Player 1, say “quack quack”." in app.text
    while lesson := app.scene.session.lesson:
        for voice in (ANN, BOB):
            app.step(1000)
            app.hear(lesson.birds[0], voice=voice, clear=True)
    app.click("coach-next")
    assert (app.scene.setup.guided, app.scene.setup.people) == (False, (0, 1))
    assert not is_first_launch(home)


def test_a_skipped_welcome_is_not_shown_again(app, home):
    app.open(Welcome(app.ctx))
    app.click("skip")
    assert not is_first_launch(home)


def test_alone_with_no_microphone_it_is_said_once_and_taps_are_taught(app):
    app.sound.ears.set_status(Status.MISSING, "There is no microphone.")
    app.open(Welcome(app.ctx))
    app.key("1")
    app.key("return")
    app.step()
    assert "no microphone" in app.text and "Tap your Mallard." in app.text
    app.step(20_000)
    stage(app, setup_for(bots=2))
    assert "microphone" not in app.text


def test_a_muted_microphone_is_mentioned_once(app):
    app.sound.ears.advice = Advice.MUTED
    stage(app, setup_for())
    assert "pure silence" in app.text
    app.step(30_000)
    assert "pure silence" not in app.text


def test_prompts_speak_to_the_one_person_at_the_table(app):
    table = stage(app, setup_for(bots=2), [SWAN])
    assert "Mute Swan" in app.text
    table.act(1, Call(OTHER_PAIR))
    app.step(1000)
    assert "Not yours" in app.text
    table.act(1, Call(PAIR))
    app.step(1000)
    assert "Yours! Say it" in app.text
    app.click(card_target(table, 0, PAIR))
    app.step(1000)
    assert table.view.seats[0].eggs == 4
    referee = table.session.referee
    swanned = replace(referee.state.players[2], hand=(SWAN,))
    referee.state = replace(referee.state, players=(*referee.state.players[:2], swanned))
    table.act(2, PlayEggstra(SWAN))
    app.step()
    assert "Tap your cards, or press 1" in app.text


def test_a_wrong_card_is_shown_for_what_it_was(app):
    table = stage(app, setup_for(bots=2))
    table.act(1, Call(PAIR))
    app.step(1500)
    app.click("card-0-3")
    app.step(800)
    assert "Wrong card!" in app.text.splitlines()


def test_little_birds_is_finished_by_copying_what_the_game_says(app):
    table, said = deal(app, setup_for(2, mode="little-birds")), app.sound.speakers.calls
    app.wait(24_000, step_ms=1500)
    assert set(said) == {card for seat in table.view.seats for card in seat.hand}
    assert table.view.supply == 10
    while not table.session.outcome:
        assert table.session.now_ms < 180_000
        said.clear()
        app.step(1500)
        for bird in said[:1]:
            app.step(1000)  # to hear it out
            for _ in table.holders(bird):  # each child whose card lights up
                app.step(1500)
                app.hear(bird)
    assert table.session.outcome.eggs == (5, 5)
    app.wait(6000, step_ms=1500)
    assert (app.scene.ending.headline, app.scene.result.winners) == ("Everyone wins!", (0, 1))


def test_a_hand_is_read_out_on_request_and_always_for_whoever_needs_it(app):
    setup = setup_for(6, mode="beginners")
    table = stage(app, setup.with_player(1, replace(setup.players[1], cards_read_out=True)))
    app.click("seat-5")
    app.wait(24_000, step_ms=3000)
    assert app.sound.speakers.calls[:8] == [*table.view.seats[1].hand, *table.view.seats[5].hand]


@pytest.mark.parametrize("source", [None, 0], ids=["the room's", "a seat's"])
def test_a_card_read_out_is_no_call_even_if_a_microphone_lets_it_through(app, source):
    def hear_after(ms):
        app.step(ms)
        now_s = app.ctx.clock_s()
        app.scene.session.hear(Heard(PAIR, now_s - 0.6, now_s, 0.99), source)
        app.step()

    table = stage(app, setup_for())
    app.click(card_target(table, 0, PAIR))
    hear_after(700)
    assert not table.view.openings
    hear_after(1500)
    assert table.view.openings


def test_a_stuck_table_is_shown_a_pair(app):
    stage(app, setup_for(bots=1, names=("Ada", "Ben")))
    assert "Try it" not in app.text
    app.step(STUCK_MS)
    assert "Try it, Ada and Ben!" in app.text


def test_a_change_of_lead_and_a_streak_are_cheered():
    view = Rig("a", "b", "c", "d", eggs=(1, 0, 0, 0)).view()
    highlights = Highlights(view)
    cheers = [
        highlights.follow(events.Matched("x", seats), view, "ABCD")
        for seats in ((1, 2), (1, 3), (1, 2), (0, 3))
    ]
    assert cheers == ["", "B takes the lead!", "3 in a row for B!", ""]


def test_a_familys_cards_show_their_animals_or_their_choice(app):
    app.ctx.household.choose_picture("Biscuit", "cat")
    own = ("Our dog", "Cows", "Biscuit", "Doorbell")
    birds = (*own, *deal(app, setup_for()).session.options.birds[4:])
    table = deal(app, setup_for(mode="little-birds", birds=birds))
    assert table.session.options.birds[:4] == own
    assert [*map(table.faces.art, own[:3])] == ["animals/dog", "animals/cow", "animals/cat"]
