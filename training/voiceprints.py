"""Trains the network of birdcall/hearing/voices.py, on pairs of snatches from one speaker."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from tqdm import trange

from birdcall.hearing import Floats, Samples
from birdcall.hearing.arrays import Arrays
from birdcall.hearing.features import BANDS, HOP, WINDOW
from birdcall.hearing.rooms import Rooms, excerpt, through_microphone
from birdcall.hearing.trimming import levelled, trimmed
from birdcall.hearing.voices import CONTEXT_FRAMES
from training.cache import seeded
from training.optimising import descend, optimisers_for
from training.sounds import engines, noises
from training.sounds.recordings import Recordings
from training.sounds.speech import small_talk

_UPDATES = 2500
_SPEAKERS_A_BATCH = 64
_SYNTHETIC_SPEAKERS = 40
_CHANNELS = 256
_TEMPERATURE = 0.08
_SNATCH_FRAMES = 36
_SCENE_SNATCHES = 8


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.spread = torch.from_numpy(
            np.tile(80 * np.arange(1, BANDS + 1) ** -0.6, CONTEXT_FRAMES)
        )
        self.into = nn.Linear(CONTEXT_FRAMES * BANDS, _CHANNELS)
        self.layers = nn.ModuleList(nn.Linear(_CHANNELS, _CHANNELS) for _ in range(3))
        self.heed = nn.Linear(_CHANNELS, 1, bias=False)
        self.out = nn.Linear(_CHANNELS, 48)

    def forward(self, mfccs: Tensor) -> Tensor:
        mfccs[..., 0] -= mfccs[..., 0].amax(dim=1, keepdim=True)
        in_context = mfccs.unfold(1, CONTEXT_FRAMES, 1).transpose(2, 3).flatten(2)
        hidden = self.into(in_context / self.spread.float()).relu()
        for layer in self.layers:
            hidden = hidden + layer(hidden).relu()
        summary = (self.heed(hidden).softmax(dim=1).transpose(1, 2) @ hidden)[:, 0]
        return nn.functional.normalize(self.out(summary))

    @torch.no_grad()
    def weights(self) -> Arrays:
        layers = [layer for layer in self.layers if isinstance(layer, nn.Linear)]
        weights = {
            "in": (self.into.weight / self.spread).T,
            "in_bias": self.into.bias,
            "layers": torch.stack([layer.weight.T for layer in layers]),
            "layer_biases": torch.stack([layer.bias for layer in layers]),
            "heed": self.heed.weight[0],
            "out": self.out.weight.T,
            "out_bias": self.out.bias,
        }
        return {name: np.ascontiguousarray(value.half()) for name, value in weights.items()}


def fit_voiceprints(recordings: Recordings, seed: int) -> Arrays:
    torch.manual_seed(seed)
    rng = seeded("voiceprints", seed)
    speakers = _speakers(recordings, rng)
    talk = [clip for clips in speakers for clip in clips[:3]]
    rooms = Rooms(talk, noises.recorded(recordings), rng, echoes=500)
    network = Network()
    optimisers = optimisers_for(network, network.layers)
    partners = torch.arange(2 * _SPEAKERS_A_BATCH).roll(_SPEAKERS_A_BATCH)
    for update in (bar := trange(_UPDATES, desc="Training voiceprints")):
        prints = network(torch.from_numpy(_pairs(speakers, rooms, rng)))
        likeness = (prints @ prints.T).fill_diagonal_(-1)
        loss = nn.functional.cross_entropy(likeness / _TEMPERATURE, partners)
        descend(loss, optimisers, update, _UPDATES)
        bar.set_postfix(loss=loss.item(), refresh=False)
    return network.weights()


def _speakers(recordings: Recordings, rng: Generator) -> list[list[Samples]]:
    clips: dict[object, list[Samples]] = defaultdict(list)
    for each in recordings.of("train", "talk", "arabic"):
        clips[each.set, each.speaker].append(trimmed(each.read()))
    for number in range(_SYNTHETIC_SPEAKERS):
        for _ in range(12):
            clips[number].append(trimmed(engines.espeak(small_talk(rng), seeded("voice", number))))
    return list(clips.values())


def _pairs(speakers: Sequence[Sequence[Samples]], rooms: Rooms, rng: Generator) -> Floats:
    """Everyone's first snatch, then everyone's second. Warping makes more speakers of few."""
    chosen = [speakers[i] for i in rng.choice(len(speakers), _SPEAKERS_A_BATCH, replace=False)]
    warps = np.round(rng.uniform(0.85, 1.2, len(chosen)), 2).tolist()
    length = (_SNATCH_FRAMES - 1) * HOP + WINDOW
    snatches = np.stack([_snatch(clips, length, rng) for clips in chosen * 2])
    for scene in rng.permutation(len(snatches)).reshape(-1, _SCENE_SNATCHES):
        if rng.random() < 0.75:
            snatches[scene] = rooms.hear(snatches[scene].ravel(), rng).reshape(len(scene), -1)
    # A family shares one microphone; but some batches must not, or tone alone would be learnt.
    shared = int(rng.integers(2**31)) if rng.random() < 0.6 else None
    return np.stack(
        [
            through_microphone(snatch, rng if shared is None else seeded(shared), warp=warp)
            for snatch, warp in zip(snatches, warps * 2, strict=True)
        ]
    )


def _snatch(clips: Sequence[Samples], length: int, rng: Generator) -> Samples:
    return levelled(excerpt(clips[int(rng.integers(len(clips)))], length, rng))
