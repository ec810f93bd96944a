"""Phones that listen and phones that touch, from samples to a match."""

import time
from dataclasses import replace

import numpy as np
import pytest

from birdcall.birds import BIRDS
from birdcall.games.birdy_call import GAME, State, events
from birdcall.games.birdy_call.state import COUNTDOWN_MS, Mock, Player
from birdcall.games.protocol import IllegalActionError
from birdcall.hearing import RATE_HZ
from birdcall.hearing.deck import shipped_deck
from birdcall.hearing.heard import Heard
from birdcall.household.setup import plain_setup
from birdcall.referee import Snapshot
from birdcall.session.birdy_call.session import BirdySession
from birdcall.session.listening import CallHeard
from birdcall.session.overheard import Overheard
from birdcall.sound import ANY_SOUND
from birdcall.sound.timeline import Played, ticks
from tests.hearing.sounds import at_a_table, bot
from tests.sound.fakes import FakeEars

HANDS = (("rooster", "towhee"), ("rooster", "crow"), ("towhee", "cuckoo"))
PIECE = RATE_HZ // 5


class Table:
    def __init__(self, phones=(0, 1, 2), hands=HANDS):
        self.now_s, self.events = 100.0, []
        setup = plain_setup("birdy-call", "beginners", 3, 0)
        for seat in phones:
            setup = setup.with_player(seat, replace(setup.players[seat], on_phone=True))
        players, options = tuple(map(Player, hands)), BirdySession.options_for(setup)
        state = State(options, 1, players, (*BIRDS,)[:1], clock_ms=COUNTDOWN_MS, started=True)
        snapshot = Snapshot(GAME, state, {}, 1, COUNTDOWN_MS)
        self.session = BirdySession(setup, snapshot, None, lambda: self.now_s)
        self.ears = FakeEars(lambda: self.now_s)
        self.session.listen(self.ears, shipped_deck)
        self.wait(0)

    def wait(self, seconds):
        self.now_s += seconds
        self.events += self.session.step()

    def stream(self, microphones):
        seats = self.session.seat_microphones
        for start in range(0, len(microphones[0]) - PIECE, PIECE):
            self.wait(PIECE / RATE_HZ)
            for seat, samples in enumerate(microphones):
                seats.feed(seat, samples[start : start + PIECE], 1000 * seat + start)
            self.wait(0)
            give_up_s = time.monotonic() + 60
            while seats.heard_until_s < self.now_s - 0.01 and time.monotonic() < give_up_s:
                time.sleep(0.002)
        self.wait(0)

    def call(self, bird, touching=None, **how):
        if touching is not None:
            self.session.touch(touching, bird)
        self.wait(0.7)
        self.session.hear(Heard(bird, self.now_s - 0.7, self.now_s, 0.9, **how))
        self.wait(0.4)

    def saw(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


@pytest.fixture
def table():
    table = Table()
    yield table
    table.session.close()


def test_a_call_and_its_echo_match_from_the_phones_alone(table):
    table.stream(at_a_table([(1, "rooster", 0.6), (0, "rooster", 2.4)], (5, -5, 0)))
    assert [(each.source, each.heard.call) for each in table.saw(CallHeard)] == [
        (1, "rooster"),
        (0, "rooster"),
    ]
    assert [match.seats for match in table.saw(events.Matched)] == [(1, 0)]


def test_a_phone_that_slips_out_of_step_does_not_echo_its_neighbour(table):
    calls = [(2, "towhee", 0.5), (1, "quail", 2.3), (0, "rooster", 4.6)]
    owner, *others = at_a_table(calls, (0, 0, 0), seconds=7.5)
    slipped = np.insert(owner, ticks(4.2), owner[: ticks(0.35)])[: len(owner)]
    table.stream([slipped, *others])
    assert [(e.source, e.heard.call) for e in table.saw(CallHeard)] == [c[:2] for c in calls]


def test_a_person_is_heard_over_another_call_of_the_games(table):
    start, sound = ticks(table.now_s + 0.5), bot("quail", 1)
    table.ears.tape.add(Played(start, start + len(sound), sound))
    [phone] = at_a_table([(0, "rooster", 0.6)], (0,))
    phone[ticks(0.5) :][: len(sound)] += sound / 2
    table.stream([phone])
    assert [each.heard.call for each in table.saw(CallHeard)] == ["rooster"]


@pytest.mark.parametrize("played", [True, False])
def test_the_games_own_call_never_counts_though_one_phone_has_it_loudest(table, played):
    if played:
        start, sound = ticks(table.now_s + 0.4), bot("rooster")
        table.ears.tape.add(Played(start, start + len(sound), sound))
    table.stream(at_a_table([(0, "rooster", 0.6)], (0, 0)))
    assert bool(table.saw(CallHeard)) != played


@pytest.mark.parametrize("faint", [False, True])
def test_a_touch_counts_with_its_call_and_never_without(table, faint):
    table.call("rooster", touching=0, faint=faint)
    table.session.touch(1, "rooster")
    table.wait(0)
    assert table.ears.claimed == {"rooster"}
    table.wait(2.6)
    assert not (table.saw(events.Matched) or table.ears.claimed)
    table.call("rooster", touching=1, faint=faint)
    assert [match.seats for match in table.saw(events.Matched)] == [(0, 1)]


def test_one_call_confirms_one_touch_and_a_faint_one_is_nothing_by_itself(table):
    table.call("towhee", faint=True)
    assert not table.saw(CallHeard)
    table.session.touch(0, "rooster")
    table.call("rooster", touching=1)
    assert [each.source for each in table.saw(CallHeard)] == [0]
    with pytest.raises(IllegalActionError, match="not in your hand"):
        table.session.touch(2, "rooster")


def test_touching_a_lit_bird_does_not_spoil_its_imitation(table):
    referee, now_ms = table.session.referee, table.session.now_ms
    referee.restore(replace(referee.state, mocks=(Mock(2, 1, "crow", now_ms, now_ms + 3000),)), ())
    table.call("crow", touching=1)
    assert table.saw(events.Mocked)


@pytest.mark.parametrize("heard_as", ["a", ANY_SOUND])
def test_the_room_does_not_repeat_a_call_that_a_seats_microphone_had(heard_as):
    overheard, owned, other = Overheard(), Heard("a", 1, 2, 1), Heard("b", 1, 2, 1)
    for heard in (replace(owned, call=heard_as, end_s=2.1), other):
        overheard.hold(heard)
    assert overheard.release(2.3, 2.2) == []
    overheard.note_owned(owned)
    assert overheard.release(2.7, 2.6) == [other]


@pytest.mark.parametrize("rival", ["rooster", "cuckoo"])
def test_help_is_offered_alike_whatever_a_hidden_hand_holds(rival):
    table = Table(phones=[1], hands=(("rooster", "towhee"), (rival, "crow"), ("towhee",)))
    table.call("rooster")
    table.call(ANY_SOUND)
    table.call(ANY_SOUND)
    assert table.session.judge.missed == []
    for _ in range(2):
        table.session.judge.note_miss(["rooster"])
    assert table.session.judge.missed == [0]
    table.session.close()
