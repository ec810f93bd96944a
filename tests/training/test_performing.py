from importlib.util import find_spec

import numpy as np
import pytest

from birdcall.hearing.features import pitch_track
from tests.hearing.sounds import bot, hiss


@pytest.fixture
def childlike(needs):
    needs(find_spec("parselmouth"), "the training extra")
    from training.sounds.performing import childlike

    return lambda samples, slower: childlike(samples, slower, np.random.default_rng(0))


@pytest.mark.parametrize("slower", [1, 2.2])
def test_a_childlike_take_is_high_and_as_slow_as_was_asked(childlike, slower):
    child = childlike(bot("rooster"), slower)
    assert len(child) == pytest.approx(slower * len(bot("rooster")), rel=0.03)
    assert np.nanmedian(pitch_track(child)) > 200


def test_a_whisper_with_no_pitch_can_be_made_childlike(childlike):
    child = childlike(hiss(0.5), 2)
    assert np.isfinite(child).all()
    assert child.any()
