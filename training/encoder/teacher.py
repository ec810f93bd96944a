"""What the encoder should answer for each frame of a clean clip: Whisper's features and a phone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm
from transformers import WhisperFeatureExtractor, WhisperModel

from birdcall.hearing import RATE_HZ, Floats
from birdcall.hearing.features import HOP
from birdcall.hearing.trimming import frame_power
from training.cache import seeded
from training.encoder.corpus import Clip
from training.encoder.phones import frame_phones

TEACHER = "openai/whisper-base"
CONTENT = 128

_WINDOW_FRAMES = 1500
_GAP_FRAMES = 10
_SOUNDING_POWER = 0.01


@dataclass(frozen=True)
class Answers:
    content: Floats  # (frames, CONTENT), zero in silence
    phones: Floats  # (frames, PHONES), probabilities


def answers(clips: Sequence[Clip], seed: int) -> list[Answers]:
    torch.manual_seed(seed)
    features = _whisper_features(clips, seed)
    sounding = [torch.from_numpy(frame_power(clip.samples) > _SOUNDING_POWER) for clip in clips]
    speaker_means = _speaker_means(clips, features, sounding)

    def what_was_said(index: int) -> Tensor:
        return features[index].float() - speaker_means[clips[index].speaker]

    sample = torch.cat([what_was_said(i)[sounding[i]] for i in range(0, len(clips), 4)])
    variances, axes = torch.linalg.eigh(sample.T @ sample / len(sample))
    # Half whitened: the fine distinctions count for more, without drowning the broad ones.
    projection = (axes * variances.abs() ** -0.25)[:, -CONTENT:].flip(1)
    contents = [
        CONTENT**0.5 * torch.nn.functional.normalize(what_was_said(index) @ projection)
        for index in range(len(clips))
    ]
    return [
        Answers((content * (1 - phones[:, :1])).half().numpy(), phones.half().numpy())
        for content, phones in zip(contents, frame_phones(clips, contents), strict=True)
    ]


def _whisper_features(clips: Sequence[Clip], seed: int) -> list[Tensor]:
    """Clips share 30-second windows, as Whisper spends as long on one word as on a full window."""
    extractor = WhisperFeatureExtractor.from_pretrained(TEACHER)
    encoder = WhisperModel.from_pretrained(TEACHER).encoder
    windows = list(_packed(clips, seed))
    outputs = []
    for window in tqdm(windows, "Asking Whisper"):
        audio = np.zeros(_WINDOW_FRAMES * HOP, np.float32)
        for index, place in window.items():
            audio[place.start * HOP : place.stop * HOP] = 0.05 * clips[index].samples
        mels = extractor(audio, sampling_rate=RATE_HZ, return_tensors="pt").input_features
        with torch.no_grad():
            outputs.append(encoder(mels).last_hidden_state[0])
    position_signal = sum(outputs) / len(outputs)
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


def _speaker_means(
    clips: Sequence[Clip], features: Sequence[Tensor], sounding: Sequence[Tensor]
) -> dict[str, Tensor]:
    spoken: dict[str, list[Tensor]] = defaultdict(list)
    for clip, feature, frames in zip(clips, features, sounding, strict=True):
        spoken[clip.speaker].append(feature[frames])
    return {speaker: torch.cat(parts).float().mean(0) for speaker, parts in spoken.items()}
