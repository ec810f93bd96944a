import numpy as np
import pytest

from birdcall.hearing import RATE_HZ, features
from birdcall.hearing.trimming import sounding_span
from tests.hearing.sounds import bot, hiss, hoot, pause


def test_the_mfccs_are_librosas():
    import librosa

    samples = bot("rooster")
    power = librosa.feature.melspectrogram(
        y=samples,
        sr=RATE_HZ,
        n_fft=features.WINDOW,
        hop_length=features.HOP,
        center=False,
        n_mels=features.BANDS,
        fmin=features.LOWEST_HZ,
        fmax=features.HIGHEST_HZ,
        htk=True,
        norm=None,
    )
    floor = power.max(axis=0) * librosa.db_to_power(-features.FRAME_RANGE_DB) + features.FLOOR_POWER
    decibels = librosa.power_to_db(power + floor, top_db=None)
    expected = librosa.feature.mfcc(S=decibels, n_mfcc=features.BANDS)
    np.testing.assert_allclose(
        features.to_mfccs(features.mel_power(samples)).T, expected, atol=0.02
    )


@pytest.mark.parametrize("pitch_hz", [90, 300, 800, 1500, 2900])
def test_pitch_is_tracked_from_a_low_voice_to_a_whistle(pitch_hz):
    track = features.pitch_track(hoot(pitch_hz, pitch_hz))
    np.testing.assert_allclose(track[3:-3], pitch_hz, rtol=0.02)


@pytest.mark.parametrize("sound", [pause(0.5), hiss(0.5), pause(0)])
def test_silence_and_hiss_have_no_pitch(sound):
    track = features.pitch_track(sound)
    assert len(track) == len(features.log_mel(sound))
    assert np.isnan(track).all()


def test_trimming_leaves_out_the_click_of_a_record_button():
    take = np.concatenate([hiss(0.02, 0.1), pause(1.48), hoot(400, 500), pause(1)])
    span = sounding_span(take + hiss(3.1, 0.001))
    assert (span.start / RATE_HZ, span.stop / RATE_HZ) == pytest.approx((1.5, 2.1), abs=0.05)
