"""Who is paid, by what the listener can tell of their voices."""

import pytest

from birdcall.games.birdy_call import GAME, Chair, events
from birdcall.games.birdy_call.actions import PlayEggstra
from birdcall.games.birdy_call.options import MOCKINGBIRD
from birdcall.hearing.heard import Heard
from birdcall.referee import Referee, Snapshot
from birdcall.session.birdy_call.callers import Callers
from birdcall.session.birdy_call.judge import Judge
from tests.games.birdy_call.rig import BOT, PERSON, Rig
from tests.session.voices import ANN, BOB, CY, DEE, HELPER, prints, voice

CALL_S = 0.9
NEARLY_ANN = voice(ann=3, helper=4)
ROLL = {0: prints(ANN), 1: prints(BOB, HELPER), 2: prints(CY), 3: prints(DEE)}


class Room:
    """Ann and Bob hold "a"; Cy and Dee hold "b". Bob alone holds "c", and Ann alone "d"."""

    def __init__(self, roll=None, hands=("adM", "ac", "b", "b"), chairs=None):
        state = Rig(*hands, chairs=chairs, eggs=[1] * 4).state
        self.referee = Referee(Snapshot(GAME, state, {}, 1, 3000), source_s=lambda: 0)
        self.judge = Judge(self.referee, Callers(roll or {}))
        self.events = []
        self.referee.observe(self.events.extend)

    def call(self, voice, bird="a", gap_s=0.1, *, clear=True, sure=0.9, **more):
        start_s = self.referee.clock.now_ms() / 1000 + gap_s
        self.referee.clock.skip(round(1000 * (gap_s + CALL_S)))
        self.judge.hear(Heard(bird, start_s, start_s + CALL_S, sure, None, voice, clear, **more))

    def saw(self, kind):
        return any(isinstance(event, kind) for event in self.events)


@pytest.mark.parametrize("gap_s", [0.1, 1.2, 3])
def test_one_voice_twice_never_pays_and_the_table_is_told(gap_s):
    room = Room()
    for _ in range(4):
        room.call(ANN, gap_s=gap_s)
    assert room.saw(events.Repeated)
    assert not room.saw(events.Matched)


@pytest.mark.parametrize("repeats", [1, 8])
def test_a_quick_echo_pays_though_the_voices_are_rather_alike(repeats):
    room = Room()
    for _ in range(repeats):
        room.call(ANN)
    room.call(voice(ann=2, bob=4), gap_s=0)
    assert room.saw(events.Matched)


def test_one_odd_call_in_a_chant_does_not_make_the_next_an_echo():
    room = Room()
    for each in (ANN, ANN, voice(ann=3, bob=4), voice(ann=3, cy=4)):
        room.call(each)
    assert not room.saw(events.Matched)


@pytest.mark.parametrize("roll", [None, ROLL])
@pytest.mark.parametrize("unclear", [0, 1])
def test_when_the_listener_cannot_tell_it_pays(roll, unclear):
    room = Room(roll)
    for number in range(2):
        room.call((ANN, NEARLY_ANN)[number], clear=number != unclear)
    assert room.saw(events.Matched)


@pytest.mark.parametrize(("second", "clear"), [(NEARLY_ANN, True), (ANN, False)])
def test_it_tells_a_rough_likeness_in_the_clear_and_a_close_one_anywhere(second, clear):
    room = Room()
    room.call(ANN, clear=clear)
    room.call(second, clear=clear)
    assert (room.saw(events.Repeated), room.saw(events.Matched)) == (True, False)


@pytest.mark.parametrize(
    ("first", "gap_s", "second", "pays"),
    [(0.6, 1, 0.6, True), (0.9, 3, 0.9, True), (0.6, 3, 0.9, False), (0.9, 3, 0.6, False)],
)
def test_a_doubtful_call_pays_only_with_a_prompt_one(first, gap_s, second, pays):
    room = Room()
    room.call(ANN, sure=first)
    room.call(BOB, gap_s=gap_s, sure=second)
    assert (room.saw(events.Matched), room.saw(events.Repeated)) == (pays, False)
    room.call(ANN)
    assert room.saw(events.Matched)


@pytest.mark.parametrize(("sure", "pays"), [(0.9, False), (0.97, True)])
def test_a_call_under_other_voices_must_be_surer_to_wait_for_a_late_echo(sure, pays):
    room = Room()
    room.call(ANN, sure=sure, clear=False)
    room.call(BOB, gap_s=3)
    assert room.saw(events.Matched) == pays


def test_both_holders_at_the_same_moment_are_paid():
    room = Room(ROLL)
    room.call(voice(ann=1, bob=1), clear=False, two_voices=True)
    assert room.saw(events.Matched)


@pytest.mark.parametrize(("roll", "pays"), [(None, True), (ROLL, False)])
def test_after_a_roll_call_two_others_at_the_same_moment_win_the_holders_nothing(roll, pays):
    room = Room(roll)
    room.call(voice(cy=1, dee=1), clear=False, two_voices=True)
    assert room.saw(events.Matched) == pays


def test_one_voice_again_is_not_paid_for_sounding_like_two():
    room = Room()
    room.call(ANN)
    room.call(ANN, clear=False, two_voices=True)
    assert not room.saw(events.Matched)


@pytest.mark.parametrize(
    ("roll", "first", "second", "pays"),
    [
        (None, CY, DEE, True),
        (ROLL, CY, DEE, False),
        (ROLL, ANN, CY, False),
        (ROLL, ANN, BOB, True),
        (ROLL, HELPER, ANN, True),
        (ROLL, BOB, HELPER, False),
        ({0: prints(ANN)}, ANN, DEE, True),
    ],
)
def test_after_a_roll_call_a_match_needs_the_two_holders(roll, first, second, pays):
    room = Room(roll)
    room.call(first)
    room.call(second)
    assert room.saw(events.Matched) == pays


@pytest.mark.parametrize("roll", [None, ROLL])
@pytest.mark.parametrize(("caller", "pays"), [(ANN, True), (BOB, False)])
def test_the_mockingbird_is_not_paid_by_its_victims_own_call(roll, caller, pays):
    room = Room(roll)
    room.call(BOB, "c")
    room.referee.act(0, PlayEggstra(MOCKINGBIRD, victim=1))
    room.call(caller, room.referee.state.mocks[0].bird)
    assert (room.saw(events.Mocked), room.saw(events.WrongVoice)) == (pays, not pays)


@pytest.mark.parametrize("victim", [BOT, Chair(microphone=True)])
def test_a_voice_in_the_room_is_not_learnt_for_a_seat_that_is_not_there(victim):
    room = Room(chairs=(PERSON, victim, PERSON, PERSON))
    room.call(ANN, "c")
    room.referee.act(0, PlayEggstra(MOCKINGBIRD, victim=1))
    room.call(ANN, room.referee.state.mocks[0].bird)
    assert room.saw(events.Mocked)


def test_a_mocker_who_goes_on_calling_is_not_learnt_as_the_victim():
    room = Room(hands=("dMM", "c", "b", "b"))
    for _ in range(2):
        room.referee.act(0, PlayEggstra(MOCKINGBIRD, victim=1))
        room.call(ANN, "c")
        room.call(ANN, "c")
    assert not room.saw(events.WrongVoice)


@pytest.mark.parametrize(
    ("caller", "bird", "clear", "learns"),
    [
        (voice(ann=3, helper=1), "d", True, True),
        (voice(ann=3, helper=1), "d", False, False),
        (voice(ann=3, helper=1), "a", True, False),
        (CY, "d", True, False),
    ],
)
def test_a_voice_is_learnt_only_from_a_sure_call_of_a_bird_in_one_hand(caller, bird, clear, learns):
    room = Room(ROLL)
    room.call(caller, bird, clear=clear)
    assert (room.judge.callers.roll != ROLL) == learns


def test_leniency_goes_only_to_birds_that_can_pay():
    room = Room()
    room.call(ANN)
    assert room.judge.favoured() == ({"a", "b"}, {"a"})
