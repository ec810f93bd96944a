"""A snatch of each example must match its partner somewhere, and nobody else anywhere."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn.functional import softplus
from tqdm import trange

from birdcall.hearing import Floats
from birdcall.hearing.arrays import Arrays
from birdcall.hearing.encoder import SLOPE
from birdcall.hearing.likeness import ear_inputs
from training.cache import seeded
from training.ear.network import Network
from training.ear.pairs import Pair, Pairs

_BATCH = 32
_SNATCH_STEPS = (9, 33)
_TUNES_ONE_IN = 8
_FALSE_MATCH_WEIGHT = 6
_JITTER = 0.2


def fit_ear(pairs: Pairs, *, updates: int, seed: int) -> Arrays:
    torch.manual_seed(seed)
    rng, network = seeded("ear", seed), Network()
    optimiser = _optimiser(network)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda update: min((update + 1) / 20, 1 - update / updates)
    )
    for update in trange(updates, desc="Training the ear", mininterval=10):
        length = int(rng.integers(*_SNATCH_STEPS))
        kind = pairs.speech if update % _TUNES_ONE_IN else pairs.tunes
        long_enough = [pair for pair in kind if len(pair.example) >= length]
        batch = [long_enough[i] for i in rng.choice(len(long_enough), _BATCH, replace=False)]
        optimiser.zero_grad()
        torch.autograd.backward(_loss(network, batch, length, rng))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
    return network.weights()


def _optimiser(network: Network) -> torch.optim.Optimizer:
    towers = (network.heard, network.example)
    corrections = [p for t in towers for p in (*t.up.parameters(), t.down.weight)]
    return torch.optim.AdamW(
        [
            {"params": corrections, "lr": 0.002, "weight_decay": 0.1},
            {"params": [p for t in towers for p in (t.direct, t.bias)], "lr": 0.0005},
            {"params": [network.hurry_cost, network.odds], "lr": 0.006},
        ],
        weight_decay=0,
    )


def _loss(network: Network, batch: Sequence[Pair], length: int, rng: Generator) -> Tensor:
    firsts = [rng.integers(len(pair.example) - length + 1) for pair in batch]
    snatches = [pair.example[at : at + length] for pair, at in zip(batch, firsts, strict=True)]
    hearings = [pair.hearings[rng.integers(len(pair.hearings))] for pair in batch]
    keys = network.example(_jittered(snatches, rng).reshape(_BATCH, length, -1))
    codes = network.heard(_jittered(hearings, rng))

    # Search everywhere without slopes; then go over only the matches that matter with them.
    with torch.no_grad():
        totals = network.totals(keys, codes).split([len(each) for each in hearings], dim=1)
    peaks = torch.stack([each.amax(dim=1) for each in totals], dim=1)
    peaks[torch.tensor([[one.may_contain(other) for one in batch] for other in batch])] = -np.inf
    false = peaks.flatten().topk(2 * _BATCH).indices
    chosen = torch.cat([torch.arange(_BATCH) * (_BATCH + 1), false])
    examples, heard = chosen // _BATCH, chosen % _BATCH
    starts = np.cumsum([0, *map(len, hearings)])
    ends = [starts[h] + totals[h][e].argmax() for e, h in zip(examples, heard, strict=True)]
    stretches = (torch.stack(ends)[:, None] + torch.arange(-3 * length - 8, 1)).clamp(min=0)
    logits = network.logits(network.totals(keys[examples], codes[stretches])[:, -1], length)
    misses, false_matches = softplus(-logits[:_BATCH]), softplus(logits[_BATCH:])
    return (misses.sum() + _FALSE_MATCH_WEIGHT * false_matches.sum()) / _BATCH


def _jittered(sounds: Sequence[Floats], rng: Generator) -> Tensor:
    vectors = np.concatenate(sounds)
    jitter = _JITTER * rng.standard_normal(vectors.shape, np.float32)
    jitter[:, SLOPE] /= 4  # a tune's slopes are small
    return torch.from_numpy(ear_inputs(vectors + jitter))
