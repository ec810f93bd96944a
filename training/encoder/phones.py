"""Which phone each frame belongs to, learnt from sentences whose phones are known but not timed."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from birdcall.hearing.features import pitch_track
from birdcall.hearing.trimming import frame_power
from training.encoder.corpus import Clip, Kind

_VOWELS = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW"
_VOICED = "B D DH G JH L M N NG R V W Y Z ZH"
_UNVOICED = "CH F HH K P S SH T TH"
_NAMES = f"{_VOWELS} {_VOICED} {_UNVOICED}".split()
_FIRST_VOICED, _FIRST_UNVOICED = (1 + 2 * _NAMES.index(name) for name in ("B", "CH"))

PHONES = 2 + 2 * len(_NAMES)  # silence, each phone's two halves, and sound that is not speech


def frame_phones(clips: Sequence[Clip], features: Sequence[Tensor]) -> list[Tensor]:
    """For each clip, probabilities of shape (frames, PHONES)."""
    hints = [_hints(clip) for clip in clips]
    head = _fit_head(clips, features, hints).eval()
    phones = []
    for clip, feature, hint in zip(clips, features, hints, strict=True):
        if clip.kind is Kind.NOT_SPEECH:
            sounding = torch.sigmoid(-2 - hint[:, :1])
            phones.append(torch.hstack([1 - sounding, 0 * hint[:, 1:], sounding]))
        else:
            logits = head(feature.float()).detach() + hint / 2
            phones.append(nn.functional.pad(logits.softmax(-1), (0, 1)))
    return phones


def _hints(clip: Clip) -> Tensor:
    """What loudness and voicing say. Without it, CTC lets a consonant swallow its vowel."""
    level_db = 10 * np.log10(frame_power(clip.samples) + 1e-9)
    voiced = ~np.isnan(pitch_track(clip.samples)[1:])
    hints = np.zeros((len(level_db), PHONES - 1), np.float32)
    hints[:, 0] = np.interp(level_db, [-40, -28, -10], [4, 0, -8])  # CTC's blank is silence
    hints[:, 1:_FIRST_VOICED] = np.interp(level_db, [-20, -8, 2], [-4, -1, 1.5])[:, None]
    hints[~voiced, 1:_FIRST_VOICED] -= 1.5
    hints[voiced, _FIRST_UNVOICED:] = np.interp(level_db[voiced], [-15, 0], [-1, -5])[:, None]
    return torch.from_numpy(hints)


def _fit_head(
    clips: Sequence[Clip], features: Sequence[Tensor], hints: Sequence[Tensor]
) -> nn.Module:
    labelled = [index for index, clip in enumerate(clips) if clip.phones]
    head = nn.Sequential(
        nn.Linear(features[0].shape[1], 384), nn.ReLU(), nn.Linear(384, PHONES - 1)
    )
    batches = [batch for _ in range(5) for batch in torch.randperm(len(labelled)).split(16)]
    optimiser = torch.optim.AdamW(head.parameters(), 4e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in tqdm(batches, "Aligning phones"):
        chosen = [labelled[place] for place in batch]
        lengths = [len(hints[index]) for index in chosen]
        logits = head(torch.cat([features[index].float() for index in chosen]))
        guesses = logits.log_softmax(-1)
        # Dividing by how common each phone is stops the common ones from spreading.
        rarity = -0.7 * guesses.detach().exp().mean(0).log()
        rarity[0] = rarity.median()  # but silence is rightly common
        scores = guesses.detach() + rarity + torch.cat([hints[index] for index in chosen])
        halves = [_halves(clips[index].phones) for index in chosen]
        loss = -(_aligned(scores, lengths, halves) * guesses).sum(-1).mean()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return head


def _aligned(scores: Tensor, lengths: list[int], labels: list[Tensor]) -> Tensor:
    """Each frame's share of each label, over all the ways of laying the labels on the frames."""
    scores.requires_grad_()
    loss = nn.functional.ctc_loss(
        nn.utils.rnn.pad_sequence(list(scores.log_softmax(-1).split(lengths))),
        torch.cat(labels),
        torch.tensor(lengths),
        torch.tensor([len(each) for each in labels]),
        reduction="sum",
        zero_infinity=True,
    )
    return scores.detach().softmax(-1) - torch.autograd.grad(loss, scores)[0]


def _halves(phones: Sequence[str]) -> Tensor:
    return torch.tensor([2 * _NAMES.index(phone) + half for phone in phones for half in (1, 2)])
