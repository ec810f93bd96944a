"""The networks are written twice, in torch to train and in numpy to ship. They must agree."""

from importlib.util import find_spec

import numpy as np
import pytest

from birdcall.hearing import matching, voices
from birdcall.hearing.encoder import SAID, TAPS, Encoder, shipped_encoder
from birdcall.hearing.features import mel_power, to_mfccs
from birdcall.hearing.likeness import TrainedEar, ear_inputs
from tests.hearing.sounds import alone, bot

MFCCS = to_mfccs(mel_power(bot("rooster")))[:40]


@pytest.fixture
def torch(needs):
    needs(find_spec("torch") and find_spec("piper"), "the training extra")
    import torch

    torch.manual_seed(0)
    return torch


def single(weights):
    return {name: array.astype(np.float32) for name, array in weights.items()}


def test_the_shipped_encoder_computes_what_was_trained(torch):
    from training.encoder.network import Network

    network = Network(torch.from_numpy(MFCCS[None]))
    content, _, sound = (each[0].detach().numpy() for each in network(torch.tensor(MFCCS[None])))
    said, how = np.split(Encoder(single(network.weights())).encode(MFCCS), [SAID], axis=1)
    np.testing.assert_allclose(how, sound, atol=0.01)
    np.testing.assert_allclose(said @ said.T, content @ content.T, atol=0.05)


def test_the_hand_written_convolution_has_the_right_slopes(torch):
    from training.encoder.network import _LookBack

    steps = torch.randn(2, 14, 3, dtype=torch.double, requires_grad=True)
    taps = torch.randn(TAPS, 3, dtype=torch.double, requires_grad=True)
    assert torch.autograd.gradcheck(_LookBack.apply, (steps, taps, 2))


def test_the_shipped_ear_and_matcher_compute_what_was_trained(torch, monkeypatch):
    from training.ear.network import Network

    network = Network().eval()
    monkeypatch.setattr(matching, "trained_ear", lambda: TrainedEar(single(network.weights())))
    heard = shipped_encoder().encode(to_mfccs(mel_power(alone(bot("rooster")))))
    example = np.delete(heard[18:38], [4, 5, 6], axis=0)
    keys = network.example(torch.from_numpy(ear_inputs(example))[None])
    totals = network.totals(keys, network.heard(torch.from_numpy(ear_inputs(heard))))[0]
    matches = matching.Matcher([example]).feed(heard)[:, 0, 0]
    np.testing.assert_allclose(matches[9:], totals[9:].detach() / len(example), atol=0.01)


def test_the_shipped_voiceprint_computes_what_was_trained(torch, monkeypatch):
    from training.voiceprints import Network

    network = Network()
    monkeypatch.setattr(voices, "_weights", lambda: single(network.weights()))
    padded = np.pad(MFCCS, ((0, voices.CONTEXT_FRAMES - 1), (0, 0)), "edge")
    expected = network(torch.tensor(padded[None]))[0].detach().numpy()
    np.testing.assert_allclose(voices.voiceprint(MFCCS), expected, atol=0.005)


@pytest.mark.parametrize(
    ("phrase", "more", "fewer"),
    [
        ("caw caw caw", "caw caw caw caw", "caw caw"),
        ("chicka-dee-dee-dee", "chicka-dee-dee-dee-dee", "chicka-dee-dee"),
        ("fee-bee fee-bee", "fee-bee fee-bee fee-bee", "fee-bee"),
        ("cock-a-doodle-doo", None, None),
    ],
)
def test_only_a_phrase_that_ends_in_a_repeat_can_gain_or_lose_one(torch, phrase, more, fewer):
    from training.sounds.speech import repeated

    assert (repeated(phrase, 1), repeated(phrase, -1)) == (more, fewer)
