from dataclasses import replace

import pytest

from birdcall.games.birdy_call import events
from birdcall.games.birdy_call.actions import (
    Call,
    LayDown,
    Name,
    Noise,
    PlayEggstra,
    PutForward,
    Squawk,
    TakeBack,
)
from birdcall.games.birdy_call.options import MOCKINGBIRD, ROBIN, SWAN
from birdcall.games.protocol import IllegalActionError
from tests.games.birdy_call.rig import BOT, PERSON, SECRET, Rig

PATIENT, EXEMPT = replace(PERSON, patience=2), replace(PERSON, exempt=True)


def mocking(victim=None, **table):
    rig = Rig("Mb", "Mb", "a", "a", **{"eggs": [0, 1, 3, 0]} | table)
    rig.act(0, PlayEggstra(MOCKINGBIRD, victim))
    return rig


def test_a_mockingbird_lights_a_bird_of_the_leader_who_pays_for_its_imitation():
    rig = mocking()
    assert (rig.view().mocks[0].victim, rig.view().mocks[0].bird) == (2, "a")
    rig.say("a", after_ms=3000, late_ms=500)
    assert (rig.eggs, rig.hand(2)) == ([1, 1, 2, 0], "a")
    assert rig.view().seats[0].laid == (MOCKINGBIRD,)


def test_a_slow_mocker_gets_nothing_and_no_match_on_that_bird_counts_meanwhile():
    rig = mocking()
    rig.wait(3001)
    rig.match("a")
    rig.wait_for(events.MockFailed)
    assert (rig.eggs, rig.hand(0)) == ([0, 1, 3, 0], "b")


def test_a_patient_mocker_has_longer():
    rig = mocking(chairs=(PATIENT, PERSON, PERSON, PERSON))
    rig.say("a", after_ms=5900)
    assert rig.eggs[0] == 1


def test_a_picked_victim_with_no_eggs_pays_nothing():
    rig = mocking(victim=3)
    rig.say("a")
    assert (rig.saw(events.Mocked), rig.eggs) == ([events.Mocked(0, 3, "a", 0)], [0, 1, 3, 0])


def test_people_cannot_imitate_for_a_bot():
    rig = mocking(chairs=(BOT, PERSON, PERSON, PERSON))
    rig.say("a")
    assert rig.eggs[0] == 0
    rig.act(0, Call("a"))
    rig.wait(1000)
    assert rig.eggs[0] == 1


def test_two_mockingbirds_against_each_other_cancel_and_are_both_spent():
    rig = mocking(victim=1)
    rig.act(1, PlayEggstra(MOCKINGBIRD, 0))
    assert (rig.view().mocks, rig.hand(0), rig.hand(1)) == ((), "b", "b")


def test_a_secret_mockingbird_is_put_forward_as_the_answer():
    rig = Rig("Mb", "ab", "", deck="c", chairs=(SECRET, BOT, BOT), eggs=[0, 2, 0])
    rig.act(1, Call("a"))
    rig.wait(1000)
    rig.act(0, PutForward(MOCKINGBIRD, "a"))
    rig.say("a")
    assert (rig.eggs, rig.hand(0), rig.hand(1)) == ([1, 1, 0], "bc", "ab")


def test_two_secret_mockingbirds_on_one_call_cancel():
    rig = Rig("M", "M", "ab", "b", chairs=(SECRET,) * 4, eggs=[1] * 4)
    rig.say("a")
    rig.act(0, PutForward(MOCKINGBIRD, "a"))
    rig.act(1, PutForward(MOCKINGBIRD, "a"))
    rig.say("a")
    assert (rig.eggs, rig.hand(0), rig.hand(1)) == ([1] * 4, "", "")


def test_nobody_loses_an_egg_on_a_guess_about_whose_voice_it_was():
    rig = Rig("M", "a", "a", chairs=(SECRET, PERSON, SECRET), eggs=[0, 2, 2])
    rig.say("a")
    rig.act(0, PutForward(MOCKINGBIRD, "a"))
    rig.say("a", after_ms=1000)
    assert rig.eggs == [0, 2, 2]
    rig.act(2, PutForward("a", "a"))
    assert rig.eggs == [1, 2, 1]


def hushing(**table):
    rig = Rig("Sab", "aR", "b", "", **{"eggs": [5, 5, 5, 1]} | table)
    rig.act(0, PlayEggstra(SWAN))
    return rig


def lay_down(rig, *seats):
    for seat in seats:
        rig.wait(1000)
        rig.act(seat, LayDown())


def test_the_slowest_to_a_swan_returns_two_eggs_and_the_swan_turns_face_down():
    rig = hushing()
    lay_down(rig, 3, 1)
    assert rig.view().swan.count == 8
    lay_down(rig, 2)
    assert (rig.eggs, rig.view().supply) == ([5, 5, 3, 1], 16)
    assert (rig.view().swan, rig.view().seats[0].laid) == (None, (None,))


def test_when_the_count_runs_out_those_still_holding_pay_instead_and_no_more_than_they_have():
    rig = hushing()
    lay_down(rig, 1)
    rig.wait(8999)
    assert rig.view().swan
    rig.wait(1)
    assert rig.eggs == [5, 5, 3, 0]


@pytest.mark.parametrize(("named", "eggs"), [((1, 3), [5, 3, 5, 0]), ((), [5, 5, 5, 1])])
def test_noise_that_lasts_to_zero_fines_whom_the_table_names(named, eggs):
    rig = hushing()
    rig.act(None, Noise(True))
    lay_down(rig, 1, 3, 2)
    rig.wait(7000)
    with pytest.raises(IllegalActionError):
        rig.act(None, Name((0,)))
    rig.act(None, Name(named))
    assert rig.eggs == eggs


def test_a_table_that_names_nobody_in_time_plays_on():
    rig = hushing()
    rig.act(None, Noise(True))
    lay_down(rig, 1, 2, 3)
    rig.wait_for(events.SwanEnded)
    assert rig.eggs == [5, 5, 5, 1]


def test_matching_and_other_eggstras_wait_for_a_swan():
    rig = Rig("Sab", "aR", "b", eggs=[5, 5, 5])
    rig.say("a")
    rig.act(0, PlayEggstra(SWAN))
    rig.match("b")
    with pytest.raises(IllegalActionError, match="waits"):
        rig.act(1, PlayEggstra(ROBIN))
    rig.wait_for(events.SwanEnded)
    rig.say("a", after_ms=3000)
    assert [match.bird for match in rig.saw(events.Matched)] == ["a"]


def test_a_swan_passes_an_exempt_seat_by_and_allows_for_a_patient_one():
    rig = hushing(chairs=(PERSON, PERSON, PATIENT, EXEMPT))
    assert (rig.view().swan.holding, rig.view().swan.count_ms) == ((1, 2), 2000)
    rig.wait(1000)
    lay_down(rig, 1, 2)
    assert rig.eggs == [5, 3, 5, 1]


def test_hands_free_an_eggstra_plays_itself_and_the_table_names_the_last_to_hush():
    rig = Rig("Sa", "a", "", eggs=[5, 5, 5], hands_free=True)
    rig.wait(4999)
    assert not rig.view().swan
    rig.wait_for(events.EggstraPlayed)
    rig.wait(3000)
    assert rig.view().swan.nameable == (1, 2)
    rig.act(None, Name((2,)))
    assert rig.eggs == [5, 5, 3]


def robbing(**table):
    rig = Rig("Ra", "a", "", **{"eggs": [0, 2, 1]} | table)
    rig.act(0, PlayEggstra(ROBIN))
    return rig


def test_a_robin_lurks_face_up_and_an_unnoticed_theft_stands():
    rig = robbing()
    rig.wait(1999)
    assert (rig.view().robins, rig.view().thefts) == ((0,), ())
    rig.wait(6001)
    assert rig.saw(events.EggCreeps) == [events.EggCreeps(0, 1)]
    rig.wait_for(events.Robbed)
    assert (rig.eggs, rig.hand(0)) == ([1, 1, 1], "a")
    assert not rig.saw(events.Calling)


@pytest.mark.parametrize(
    ("victim", "began_ms", "kept"), [(PERSON, 3000, 2), (PERSON, 3001, 1), (PATIENT, 6000, 2)]
)
def test_an_angry_call_that_began_in_time_sends_the_egg_back(victim, began_ms, kept):
    rig = robbing(chairs=(PERSON, victim, PERSON))
    rig.wait_for(events.EggCreeps)
    rig.say("angry", after_ms=began_ms, late_ms=300)
    rig.wait(5000)
    assert rig.eggs[1] == kept


def test_a_false_alarm_leaves_the_table_defenceless_for_three_seconds():
    rig = robbing()
    rig.wait(rig.state.thefts[0].since_ms - rig.state.now_ms - 900)
    rig.say("angry")
    rig.say("angry", after_ms=500)
    assert rig.view().defenceless
    assert rig.view().thefts
    rig.say("angry", after_ms=1700)
    assert rig.saw(events.RobinFoiled) == [events.RobinFoiled(0, 1, caught=True)]


@pytest.mark.parametrize(("objector", "kept"), [(1, 2), (2, 1)])
def test_only_the_victims_phone_can_object(objector, kept):
    rig = robbing(chairs=(SECRET,) * 3)
    rig.wait_for(events.EggCreeps)
    rig.act(objector, Squawk())
    rig.wait(5000)
    assert rig.eggs[1] == kept


def test_a_robin_reaches_any_nest_with_eggs_but_an_exempt_one():
    assert robbing(chairs=(PERSON, EXEMPT, PERSON)).state.thefts[0].victim == 2
    with pytest.raises(IllegalActionError, match="no egg"):
        robbing(eggs=[4, 0, 0])


def test_a_robin_that_finds_the_nest_empty_is_spent():
    rig = Rig("RRa", "a", "", eggs=[0, 1, 0])
    rig.act(0, PlayEggstra(ROBIN))
    rig.act(0, PlayEggstra(ROBIN))
    rig.wait(15_000)
    assert (rig.eggs, rig.hand(0)) == ([1, 0, 0], "a")


def test_the_host_can_reverse_each_eggstras_verdict():
    robbed, hushed, unheard = robbing(), hushing(), mocking()
    for rig in (robbed, hushed, unheard):
        rig.wait(15_000)
        rig.act(None, TakeBack())
    assert (robbed.eggs, hushed.eggs, unheard.eggs) == ([0, 2, 1], [5, 5, 5, 1], [1, 1, 2, 0])
