"""Levels, advice, takes and any-sound, from blocks that the test makes."""

import numpy as np
import pytest

from benchmarks.simulated_room import SimulatedRoom, Television
from birdcall.hearing import RATE_HZ
from birdcall.hearing.deck import shipped_deck
from birdcall.hearing.listener import Listener
from birdcall.hearing.trimming import trimmed
from birdcall.sound import Advice
from birdcall.sound.timeline import ticks
from birdcall.sound.utterances import LONGEST_S
from tests.sound.live import call
from tests.sound.signals import hiss, rattle, whistle


def advice_after(room, listener=None):
    room.listen(listener)
    return room.pipeline.meter.advice(fell_back=False, rate_hz=RATE_HZ)


@pytest.mark.parametrize("hiss_db", [-200, -40, -18])
def test_a_call_with_a_pause_in_it_is_one_sound(hiss_db):
    room = SimulatedRoom(Television(hiss_db=hiss_db), 3.5)
    end_s = room.say(
        1, trimmed(np.concatenate([whistle(), np.zeros(4000, "f4"), whistle()])[8000:])
    )
    room.listen()
    (sound,) = room.sounds
    assert (sound.start, sound.end) == pytest.approx((ticks(1), ticks(end_s)), abs=ticks(0.25))
    assert len(sound.samples) > sound.end - sound.start


def test_a_click_is_no_sound_and_a_drone_is_cut_short():
    room = SimulatedRoom(Television(rt60_s=0), 9)
    room.say(1, hiss(0.03, level=1))
    room.say(3, hiss(6, level=1))
    room.listen()
    assert room.sounds[0].start == pytest.approx(ticks(3), abs=400)
    assert room.sounds[0].end - room.sounds[0].start <= ticks(LONGEST_S + 0.02)


def test_a_sound_that_was_a_call_is_told_from_one_that_was_not():
    room = SimulatedRoom(Television(), 5)
    room.say(1, trimmed(call("rooster")))
    room.say(3.2, trimmed(rattle()))
    room.listen(Listener(shipped_deck()))
    assert [room.pipeline.was_a_call(sound) for sound in room.sounds] == [True, False]


def test_levels_are_metered_without_the_games_own_sound():
    room = SimulatedRoom(Television(), 6)
    room.play(0.3, call("rooster"))
    room.play(2.5, call("turkey"))
    room.say(4.8, trimmed(whistle()))
    room.listen()
    assert max(room.meter.between(2.5, 4.5)) < max(room.meter.between(4.8, 6)) - 25


@pytest.mark.parametrize(("hiss_db", "advice"), [(-35, None), (0, Advice.NOISY)])
def test_only_a_loud_room_gets_advice(hiss_db, advice):
    room = SimulatedRoom(Television(hiss_db=hiss_db), 6)
    room.say(4, trimmed(call("cuckoo")))
    assert advice_after(room) is advice


def test_a_room_that_is_loud_with_calls_gets_no_advice():
    room = SimulatedRoom(Television(hiss_db=0), 6)
    room.say(4, trimmed(call("rooster")), level=0.15)
    assert advice_after(room, Listener(shipped_deck())) is None
