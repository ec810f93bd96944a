import numpy as np
import pytest

from birdcall.hearing.alignment import align, averaged
from birdcall.hearing.encoder import SIZE
from birdcall.hearing.matching import Matcher

PLAIN = 1
RNG = np.random.default_rng(0)
WORD, OTHER, TALK = (RNG.normal(0, 2, (steps, SIZE)).astype(np.float32) for steps in (12, 8, 200))


def plain_matches(*stretches):
    return Matcher([WORD, OTHER]).feed(np.concatenate(stretches))[:, PLAIN]


def test_an_example_matches_at_the_step_where_it_ends():
    matches = plain_matches(TALK[:30], WORD, TALK[30:60], OTHER, TALK[60:])
    assert matches.argmax(axis=0).tolist() == [41, 79]
    assert matches.max(axis=0) == pytest.approx(1, abs=0.02)


def test_a_call_three_times_as_slow_still_matches_but_one_backwards_does_not():
    assert plain_matches(np.repeat(WORD, 3, axis=0))[:, 0].max() > 0.9
    assert plain_matches(TALK, WORD[::-1], TALK)[:, 0].max() < 0.4


def test_one_example_never_runs_on_into_the_next():
    alone = Matcher([OTHER]).feed(np.concatenate([WORD, OTHER]))[-1, :, 0]
    beside = Matcher([WORD, OTHER]).feed(np.concatenate([WORD, OTHER]))[-1, :, 1]
    np.testing.assert_allclose(beside, alone, rtol=1e-4)


def test_step_by_step_gives_what_all_at_once_does():
    matcher = Matcher([WORD, OTHER])
    singly = np.concatenate([matcher.feed(step[None]) for step in TALK])
    np.testing.assert_allclose(singly, Matcher([WORD, OTHER]).feed(TALK), rtol=1e-3, atol=1e-3)


def test_a_twin_is_not_moved_by_what_the_other_hears():
    matcher = Matcher([WORD])
    twin = matcher.twin()
    np.testing.assert_array_equal(matcher.feed(WORD[::-1]), twin.feed(WORD[::-1]))


def test_an_alignment_says_where_each_step_fell():
    heard = np.concatenate([TALK[:20], WORD[:5], TALK[20:22], WORD[5:], TALK[22:40]])
    assert align(WORD, heard).steps.tolist() == [*range(20, 25), *range(27, 34)]


def test_an_average_is_at_a_middling_pace_and_leaves_out_a_stranger():
    slow, quick = np.repeat(WORD, 2, axis=0), np.delete(WORD, 5, axis=0)
    mean = averaged([slow, WORD, WORD, quick, OTHER, WORD, TALK[:30]])
    np.testing.assert_allclose(np.delete(mean, 5, axis=0), quick, atol=1e-5)
