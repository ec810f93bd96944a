from dataclasses import replace

import numpy as np
import pytest

from birdcall.birds import ANGRY, BIRDS
from birdcall.hearing import RATE_HZ
from birdcall.hearing.deck import Deck, shipped_deck
from birdcall.hearing.detector import TWO_VOICES
from birdcall.hearing.heard import Heard
from birdcall.hearing.listener import Listener, _runs_on, best_guess
from birdcall.hearing.rooms import convolved, echo, excerpt
from birdcall.hearing.voices import SAME_ABOVE
from tests.hearing.sounds import (
    ESPEAK,
    UNHEARD_VOICES,
    alone,
    bot,
    calls_in,
    heard_in,
    hiss,
    hoot,
    pause,
    spoken,
)

TALK = (
    "Could you pass the biscuits, please? I think it is your turn, and I have three cards left. "
    "We went to the park on Sunday, but it rained all afternoon, so we came home early."
)


@pytest.fixture
def espeak(needs):
    needs(ESPEAK, "espeak-ng")


def test_the_shipped_deck_is_the_printed_one():
    assert len(BIRDS) == 24
    assert shipped_deck().calls == (*BIRDS, ANGRY.id)


@pytest.mark.parametrize("bird", [*BIRDS.values(), ANGRY], ids=lambda bird: bird.id)
def test_a_call_read_as_printed_is_understood_in_voices_kept_out_of_training(espeak, bird):
    for voice in UNHEARD_VOICES:
        assert calls_in(alone(spoken(bird.call, voice))) == [bird.id], voice


def test_every_bots_call_is_its_own_bird():
    for call in shipped_deck().calls:
        for voice in range(3):
            assert calls_in(alone(bot(call, voice))) == [call]


def test_a_call_is_stamped_when_it_was_made():
    (heard,) = heard_in(pause(2), bot("rooster"), pause(1))
    assert heard.start_s == pytest.approx(2, abs=0.15)
    assert heard.end_s == pytest.approx(2 + len(bot("rooster")) / RATE_HZ, abs=0.2)


def test_a_call_that_fills_its_recording_is_heard_within_it():
    (heard,) = heard_in(bot("towhee"))
    assert 0 <= heard.start_s < heard.end_s <= len(bot("towhee")) / RATE_HZ


@pytest.mark.parametrize("block", [37, 160, 640, 5000])
def test_the_size_of_the_microphones_blocks_changes_nothing(block):
    sound = np.concatenate([alone(bot("turkey")), alone(bot("cuckoo"))])
    listener = Listener(shipped_deck())
    heard = [h for at in range(0, len(sound), block) for h in listener.feed(sound[at : at + block])]
    assert [(h.call, h.start_s) for h in heard] == [(h.call, h.start_s) for h in heard_in(sound)]
    assert len(heard) == 2


def test_talk_silence_and_hiss_are_no_call(espeak):
    talk = [spoken(TALK, voice) for voice in UNHEARD_VOICES]
    assert calls_in(*talk, pause(3), hiss(3), hiss(3, 0.5)) == []


def test_a_call_needs_no_silence_around_it(espeak):
    assert calls_in(spoken("I have got"), bot("barred-owl"), spoken("right here")) == ["barred-owl"]


def test_a_call_is_heard_across_a_room_with_talk(espeak):
    rng = np.random.default_rng(1)
    call = convolved(np.pad(spoken("drink your tea", "en+f2"), RATE_HZ), echo(rng))
    talk = sum(
        convolved(spoken(TALK, voice, 170), echo(rng))[-len(call) :] for voice in UNHEARD_VOICES
    )
    assert calls_in(call + 0.18 * talk) == ["towhee"]


def test_two_overlapping_calls_are_both_heard():
    first, second = bot("rooster"), bot("chickadee", 1)
    both = np.pad(first, (0, len(second)))
    both[len(first) * 2 // 3 :][: len(second)] += second
    assert calls_in(alone(both)) == ["rooster", "chickadee"]


@pytest.mark.parametrize(
    ("text", "call"),
    [("quack quack quack", "mallard"), ("chicka-dee-dee", "chickadee"), ("gobble", "turkey")],
)
def test_one_repeat_more_or_fewer_is_still_one_call(espeak, text, call):
    assert calls_in(alone(spoken(text))) == [call]


@pytest.mark.parametrize(("end_s", "runs_on"), [(2.4, True), (2.7, False)])
def test_a_report_that_ends_too_soon_for_an_echo_is_the_same_call(end_s, runs_on):
    first, second = Heard("quail", 1.3, 2, 0.99), Heard("quail", 2, end_s, 0.9)
    assert _runs_on(second, first, sure=True) == runs_on


def test_a_child_may_read_a_call_word_by_word(espeak):
    words = (np.concatenate([spoken(word), pause(0.2)]) for word in ("drink", "your", "tea"))
    assert calls_in(pause(0.5), *words, pause(0.5)) == ["towhee"]


def test_a_hooted_cuckoo_is_a_cuckoo():
    two_notes = [hoot(520, 520, seconds=0.16), pause(0.1), hoot(415, 415, seconds=0.25), pause(0.3)]
    assert calls_in(pause(0.5), *two_notes, *two_notes) == ["cuckoo"]


def test_each_repeat_of_a_chant_is_heard_in_one_voice_and_an_echo_in_another(espeak):
    chant = [spoken("gobble gobble", "en+f2", speed) for speed in (140, 150)]
    first, again, echoed = heard_in(
        alone(chant[0]), chant[1], pause(0.2), spoken("gobble gobble", "en-us+m3"), pause(0.5)
    )
    assert first.voice.likeness(again.voice) > SAME_ABOVE > again.voice.likeness(echoed.voice)
    assert first.clear and again.clear


def test_a_held_bird_takes_less_convincing_and_an_open_one_least():
    call = alone(bot("towhee"))
    noise = hiss(len(call) / RATE_HZ, 1)

    def loudest_noise_heard_through(held, open):
        heard, drowned = 0.0, 2.0
        for _ in range(12):
            level, listener = (heard + drowned) / 2, Listener(shipped_deck())
            listener.favour(held, open)
            if "towhee" in calls_in(call + level * noise, listener=listener):
                heard = level
            else:
                drowned = level
        return heard

    plain, held = loudest_noise_heard_through([], []), loudest_noise_heard_through(["towhee"], [])
    assert 0 < plain < held < loudest_noise_heard_through(["towhee"], ["towhee"])


@pytest.mark.parametrize("sound", [pause(0), pause(0.01), pause(2), hiss(2)])
def test_there_is_always_a_best_guess_however_poor(sound):
    guess = best_guess(shipped_deck(), sound)
    assert guess.call in shipped_deck().calls
    assert guess.confidence < 0.1


def test_a_crow_with_no_words_is_a_rooster():
    notes = [hoot(380, 430, seconds=0.16), pause(0.06), hoot(450, 520, seconds=0.18), pause(0.05)]
    crow = np.concatenate([*notes, *notes[2:], hoot(540, 570, 570, 560, 420, seconds=0.95)])
    assert calls_in(alone(0.1 * np.tanh(30 * (crow + 0.03)))) == ["rooster"]


def test_two_voices_making_one_call_together_are_often_told_from_one(espeak):
    def told(*voices):
        count = 0
        for bird in BIRDS.values():
            sounds = [np.pad(spoken(bird.call, v), (900 * n, 0)) for n, v in enumerate(voices)]
            together = sum(np.pad(each, (0, 3 * RATE_HZ - len(each))) for each in sounds)
            count += any(heard.two_voices for heard in heard_in(pause(1), together))
        return count

    assert told("en-us+m3") == 0
    assert told("en-us+m3", "en+f2") >= 6


def test_a_deck_that_knows_its_takes_by_heart_is_not_believed_alone_about_two_voices():
    def told(by_heart):
        [birds] = shipped_deck().detectors
        heads = birds.heads.copy()
        heads[-1, TWO_VOICES] += 20
        deck = Deck(replace(birds, heads=heads, by_heart=by_heart))
        calls = [heard for bird in BIRDS for heard in heard_in(alone(bot(bird)), deck=deck)]
        return sum(heard.two_voices for heard in calls)

    assert told(by_heart=False) > 20
    assert told(by_heart=True) <= 2


def test_talk_behind_a_call_is_seldom_taken_for_a_second_voice_making_it(espeak):
    rng = np.random.default_rng(2)
    talk = sum(
        convolved(spoken(TALK, voice, 170), echo(rng))[: 7 * RATE_HZ] for voice in UNHEARD_VOICES
    )
    heard = []
    for bird in [*BIRDS] * 4:
        call = convolved(np.pad(bot(bird), RATE_HZ), echo(rng))
        heard += heard_in(call + 0.14 * excerpt(talk, len(call), rng))
    assert len(heard) > 80
    assert sum(each.two_voices for each in heard) <= 0.08 * len(heard)
