import numpy as np
import pytest
import soundfile

from birdcall.assets import AUDIO
from birdcall.hearing.audio_files import read_take
from birdcall.hearing.deck import shipped_deck
from birdcall.hearing.listener import Listener
from birdcall.sound import Channel, Effect, SoundSystem, Speakers, Status, Volumes
from tests.sound.fakes import FakeSpeakers
from tests.sound.live import eventually, in_a_room
from tests.sound.signals import hiss, whistle
from training.effects import write_effects


def test_with_no_device_sound_is_silent_and_captioned():
    sound = SoundSystem.open()
    assert sound.speakers.play_call("mallard") > 0.3
    assert sound.speakers.captions() == ["“quack quack”"]
    assert not sound.speakers.working
    sound.close()


def test_captions_outlast_their_sounds_and_keep_a_quiz_secret():
    now_s = [0.0]
    speakers = Speakers(lambda: now_s[0])
    length_s = speakers.play_effect("match")
    speakers.play_effect(Effect.TAP)
    speakers.play_call("turkey", caption="")
    now_s[0] = length_s + 1
    assert speakers.captions() == ["A chime: a match"]
    assert not speakers.busy()
    now_s[0] += 1
    assert speakers.captions() == []


def test_bots_call_a_family_sound_from_its_take():
    speakers = FakeSpeakers()
    speakers.own_calls = {"Doorbell": whistle(length_s=0.5)}
    assert speakers.play_call("Doorbell") == 0.5
    assert speakers.captions() == ["“Doorbell”"]


@in_a_room()
def test_each_channel_has_its_own_volume_and_can_be_stopped(room, sound):
    room.plug_in("ear", hears="headphones")
    sound.speakers.volumes = Volumes(effects=0, calls=0.5)
    ears, speakers = sound.ears, sound.speakers
    ears.tape = type(speakers.tape)()  # an outsider's ear, which cancels nothing
    ears.start()
    eventually(lambda: ears.status is Status.LISTENING and speakers.working)
    take = ears.record_take()
    speakers.play(hiss(3, level=0.3), channel=Channel.EFFECTS)
    speakers.play(whistle(length_s=3, swoops=1))
    eventually(lambda: ears.level_db > -30)
    speakers.stop(Channel.CLIPS)
    samples = take.result(timeout=10)
    assert 0.02 < np.abs(samples).max() < 0.3 / 4 + 0.005
    assert np.count_nonzero(np.abs(samples) > 0.001) < 2 * 16000


@pytest.mark.parametrize("level", [1, 0.1])
def test_hearing_takes_no_effect_for_a_call_even_uncancelled(level):
    effects = [np.pad(read_take(AUDIO / "effects" / f"{e}.ogg"), (0, 8000)) for e in Effect]
    sound = level * np.concatenate(effects)
    listener = Listener(shipped_deck())
    listener.favour(listener.deck.calls, ())
    assert listener.feed(sound + hiss(len(sound) / 16000, level=3e-4)) == []


def test_the_shipped_effects_are_what_the_recipe_makes(tmp_path):
    write_effects(tmp_path)
    shipped = sorted((AUDIO / "effects").iterdir())

    assert {path.stem for path in shipped} == set(Effect)
    assert sum(path.stat().st_size for path in shipped) < 400_000
    for path in shipped:
        ours, theirs = soundfile.read(path)[0], soundfile.read(tmp_path / path.name)[0]
        length = min(len(ours), len(theirs))
        assert np.corrcoef(ours[:length], theirs[:length])[0, 1] > 0.9
