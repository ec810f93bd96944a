"""Whose phone gets a seat: from game to game, after a save, and after a removal."""

from contextlib import ExitStack, closing

import pytest

from birdcall.household.players import Player
from birdcall.household.setup import plain_setup
from birdcall.screen import routes
from tests.phones.rig import Phone, gather_at
from tests.phones.test_television import listening, seated
from tests.screen.harness import Harness


def tap(app, *names):
    for name in names:
        app.click(name)


@pytest.fixture
def phones(app, living_room):
    """Ana and Ben are playing Chirp Up with a bot."""
    url = gather_at(app, "chirp-up", "standard", players=3, bots=1)
    phones = [Phone.joining(living_room, url, name) for name in ("Ana", "Ben")]
    phones[0].ticket("draw")
    return phones


@pytest.fixture
def next_launch(app, living_room, home, phones):
    """Call it to quit, start Birdcall again, resume the game and open the phones' panel."""

    def launch():
        app.ctx.shut_down()
        later = launches.enter_context(closing(Harness(home)))
        living_room.meanwhile = later.step
        later.click("resume")
        assert not listening()
        later.click("phones")
        return later

    with ExitStack() as launches:
        yield launch


def test_guests_keep_their_seats_and_secrets_by_way_of_the_menu(app, living_room, phones):
    ana, ben = phones
    tap(app, "pause", "leave")
    living_room.until(lambda: "hand" not in ana.picture)
    ben.hang_up()  # asleep while the host chooses
    app.wait(20_000, step_ms=10_000)
    app.click("birdy-call")
    assert app.text.count("On a phone") == 2
    app.click("play")
    app.step(4000)
    assert seated(app.scene.setup) == ["Ana*", "Ben*", "Hoot?"]
    assert {card for seat in app.scene.view.seats for card in seat.hand} == {None}
    assert ben.returning().picture["seat"] == 1


def test_a_deal_that_skips_the_seats_screen_keeps_a_guests_hand_on_their_phone(app, phones):
    setup = plain_setup("chirp-up", "standard", 2, 0).with_player(1, Player("Ana"))
    app.ctx.go(routes.Deal(setup))
    app.step()
    assert seated(app.scene.setup) == ["Player 1", "Ana*"]


def test_a_late_guest_brings_their_own_helps_to_a_seat(app, living_room, phones):
    regulars, party = app.ctx.household.regulars, app.ctx.party
    regulars.update(lambda known: known.greeting(Player("Cy", longer_timers=True)))
    Phone.joining(living_room, party.url, "Cy")
    party.give_seat(2, *party.waiting)
    assert party.setup.players[2].longer_timers
    assert regulars.value.called("Cy").longer_timers


def test_putting_phones_away_stops_the_server_and_seats_people_at_the_screen(app, phones):
    tap(app, "pause", "leave", "storm-flock", "phones", "put-away")
    assert not listening()
    assert seated(app.scene.setup)[:2] == ["Ana", "Ben"]


def test_after_a_restart_only_their_own_phone_takes_a_seat_back(living_room, phones, next_launch):
    ana, ben = phones
    hands, later = (ana.picture["hand"], ben.picture["hand"]), next_launch()
    other, bens_new = (Phone.joining(living_room, ana.url, name) for name in ("ana", "Ben"))
    later.step()
    assert not {"hand", "seat"} & {*other.picture, *bens_new.picture}
    assert ana.returning().picture["hand"] == hands[0]
    living_room.until(lambda: other.told("closed"))
    tap(later, "person-3", "give-own")
    assert living_room.until(lambda: bens_new.picture.get("hand")) == hands[1]
    assert ben.returning().told("closed") == ["stranger"]


def test_a_name_taken_in_another_lobby_gives_no_hand_in_a_saved_game(app, living_room, phones):
    ana, _ = phones
    hand = ana.picture["hand"]
    tap(app, "pause", "leave", "storm-flock", "phones", "put-away", "phones")
    other = Phone.joining(living_room, ana.url, "Ana")
    app.leave()
    app.click("resume")
    living_room.until(lambda: "under way" in other.picture["room"]["note"])
    assert not any("hand" in picture for picture in other.told("whole"))
    assert ana.returning().picture["hand"] == hand


def test_a_removal_outlasts_a_save_and_a_restart(app, living_room, phones, next_launch):
    ana, _ = phones
    tap(app, "pause", "phones", "person-0", "remove")
    later = next_launch()
    assert ana.returning().told("closed") == ["stranger"]
    again = Phone.joining(living_room, ana.url, "Ana")
    assert (again.picture["room"]["people"], again.picture["moves"]) == ([], [])
    later.leave()
    tap(later, "storm-flock", "play")
    assert not any(player.on_phone for player in later.scene.setup.players)


def test_after_a_removal_in_the_lobby_the_link_lets_nobody_in_unasked(app, living_room):
    tap(app, "storm-flock", "phones")
    url = app.scene.party.url
    Phone.joining(living_room, url, "Ana")
    app.click("person-0")
    Phone.joining(living_room, url, "Ana")
    Phone.joining(living_room, url, "Cy")
    assert not app.scene.party.people
    tap(app, "person-4", "answer-0", "play")
    assert [player.name for player in app.scene.setup.players if player.on_phone] == ["Cy"]


def test_a_regular_is_the_same_person_in_lower_case_and_under_a_new_name(app, living_room):
    regulars, zoe = app.ctx.household.regulars, Player("Zoë", id="Zed", longer_timers=True)
    regulars.update(lambda known: known.greeting(zoe))
    phone = Phone.joining(living_room, gather_at(app, "chirp-up", "standard", 2, 1), "zoë")
    phone.ticket("draw")
    assert app.scene.setup.players[0].off_phone() == zoe
    phone.play("rename", "Zoey")
    assert [(person.name, person.id) for person in regulars.value.people] == [("Zoey", "Zed")]
    assert app.scene.setup.players[0].id == "Zed"


def test_a_guest_who_is_forgotten_loses_their_pass(app, home, phones):
    tap(app, "pause", "leave", "storm-flock", "seat-0", "forget", "answer-1")
    assert phones[0].returning().told("closed") == ["stranger"]
    assert not [path for path in home.rglob("*.json") if '"Ana"' in path.read_text()]


def test_a_late_guests_hand_is_hidden_in_storm_flock(app, living_room):
    url = gather_at(app, "storm-flock", "standard", players=3, bots=2, hands="open")
    Phone.joining(living_room, url, "Ana").ticket("reveal")
    session = app.scene.session
    Phone.joining(living_room, url, "Cy")
    tap(app, "pause", "phones", "person-2", "give-0")
    assert [hand is None for hand in session.view(None).hands] == [True, False, True]
