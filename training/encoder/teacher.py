"""What the encoder should answer for each frame of a clean clip: Whisper's features, and a phone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm
from transformers import WhisperFeatureExtractor, WhisperModel

from birdcall.hearing import RATE_HZ, Floats
from birdcall.hearing.features import HOP
from birdcall.hearing.trimming import frame_power
from training.cache import seeded
from training.encoder.corpus import Clip, Kind

TEACHER = "openai/whisper-base"
CONTENT = 128
PHONES = 41  # silence, the 39 of ARPAbet, and sound that is not speech

_WINDOW_FRAMES = 1500
_GAP_FRAMES = 10


@dataclass(frozen=True)
class Answers:
    content: Floats  # (frames, CONTENT), zero in silence
    phones: Floats  # (frames, PHONES), probabilities


def answers(clips: Sequence[Clip], seed: int) -> list[Answers]:
    torch.manual_seed(seed)
    features = _whisper_features(clips, seed)
    phone_head = _fit_phone_head(clips, features)
    with torch.no_grad():
        phones = [_phones(*pair, phone_head) for pair in zip(clips, features, strict=True)]
    speaker_means = _speaker_means(clips, features, phones)

    def what_was_said(index: int) -> Tensor:
        said = features[index].float() - speaker_means[clips[index].speaker]
        return said * (1 - phones[index][:, :1])

    sample = torch.cat([what_was_said(index) for index in range(0, len(clips), 4)])
    variances, axes = torch.linalg.eigh(sample.T @ sample / len(sample))
    # Half whitened: the fine distinctions count for more, without drowning the broad ones.
    projection = (axes * variances.abs() ** -0.25)[:, -CONTENT:].flip(1)
    projection /= (sample @ projection).std()
    return [
        Answers((what_was_said(index) @ projection).half().numpy(), phones[index].half().numpy())
        for index in range(len(clips))
    ]


def _whisper_features(clips: Sequence[Clip], seed: int) -> list[Tensor]:
    """Clips share 30-second windows, as Whisper spends as long on one word as on a full window."""
    extractor = WhisperFeatureExtractor.from_pretrained(TEACHER)
    encoder = WhisperModel.from_pretrained(TEACHER, dtype=torch.bfloat16).encoder
    windows = list(_packed(clips, seed))
    outputs = []
    for window in tqdm(windows, "Asking Whisper"):
        audio = np.zeros(_WINDOW_FRAMES * HOP, np.float32)
        for index, place in window.items():
            audio[place.start * HOP : place.stop * HOP] = 0.05 * clips[index].samples
        mels = extractor(audio, sampling_rate=RATE_HZ, return_tensors="pt").input_features
        with torch.no_grad():
            outputs.append(encoder(mels.bfloat16()).last_hidden_state[0])
    position_signal = sum(output.float() for output in outputs) / len(outputs)
    features = {
        index: (output[place] - position_signal[place]).half()  # type: ignore[index]
        for window, output in zip(windows, outputs, strict=True)
        for index, place in window.items()
    }
    return [features[index] for index in range(len(clips))]


def _packed(clips: Sequence[Clip], seed: int) -> Iterator[dict[int, slice]]:
    window: dict[int, slice] = {}
    start = _GAP_FRAMES
    for index in seeded("packing", seed).permutation(len(clips)).tolist():
        frames = len(clips[index].samples) // HOP
        if start + frames > _WINDOW_FRAMES:
            yield window
            window, start = {}, _GAP_FRAMES
        window[index] = slice(start, start + frames)
        start += frames + _GAP_FRAMES
    yield window


def _silence_bias(clip: Clip) -> Tensor:
    """CTC's blank is made to mean silence, so that each phone fills its frames and is no spike."""
    level_db = 10 * np.log10(frame_power(clip.samples) + 1e-9)
    bias = torch.zeros(len(level_db), PHONES - 1)
    bias[:, 0] = torch.from_numpy(np.interp(level_db, [-40, -28, -10], [4, 0, -8]))
    return bias


def _fit_phone_head(clips: Sequence[Clip], features: Sequence[Tensor]) -> nn.Linear:
    labelled = [index for index, clip in enumerate(clips) if clip.phones]
    names = sorted({phone for index in labelled for phone in clips[index].phones})
    head = nn.Linear(features[0].shape[1], PHONES - 1)
    batches = [batch for _ in range(6) for batch in torch.randperm(len(labelled)).split(16)]
    optimiser = torch.optim.AdamW(head.parameters(), 4e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in tqdm(batches, "Aligning phones"):
        chosen = [labelled[place] for place in batch]
        logits = [head(features[i].float()) + _silence_bias(clips[i]) for i in chosen]
        loss = nn.functional.ctc_loss(
            nn.utils.rnn.pad_sequence(logits).log_softmax(-1),
            torch.tensor([1 + names.index(phone) for i in chosen for phone in clips[i].phones]),
            torch.tensor([len(each) for each in logits]),
            torch.tensor([len(clips[i].phones) for i in chosen]),
            zero_infinity=True,
        )
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return head


def _phones(clip: Clip, features: Tensor, head: nn.Linear) -> Tensor:
    if clip.kind is Kind.NOT_SPEECH:
        sounding = torch.sigmoid(-2 - _silence_bias(clip)[:, 0])
        return torch.stack([1 - sounding, *[0 * sounding] * (PHONES - 2), sounding], dim=1)
    return nn.functional.pad((head(features.float()) + _silence_bias(clip)).softmax(-1), (0, 1))


def _speaker_means(
    clips: Sequence[Clip], features: Sequence[Tensor], phones: Sequence[Tensor]
) -> dict[str, Tensor]:
    totals: dict[str, Tensor] = defaultdict(lambda: torch.zeros(features[0].shape[1]))
    frames: dict[str, float] = defaultdict(float)
    for clip, feature, phone in zip(clips, features, phones, strict=True):
        totals[clip.speaker] += (1 - phone[:, 0]) @ feature.float()
        frames[clip.speaker] += float((1 - phone[:, 0]).sum())
    return {speaker: total / frames[speaker] for speaker, total in totals.items()}
