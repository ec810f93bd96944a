"""Turns a flatly spoken call into one that a player performs."""

from collections.abc import Sequence

import numpy as np
import parselmouth
from numpy.random import Generator
from parselmouth.praat import call, run

from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.trimming import levelled
from training.sounds.singing import Note, joined

_SHORTEST = RATE_HZ // 8  # Praat needs a few periods to find a pitch


def performed(samples: Samples, rng: Generator, *, keep_timing: bool = False) -> Samples:
    """A child's, a falsetto, sung, growled or shouted; and drawn out, unless timing is kept."""
    style = rng.choice(["child", "falsetto", "sung", "growled", "shouted", "lively"])
    low_hz, high_hz = {
        "child": (230, 360),
        "falsetto": (330, 620),
        "sung": (150, 520),
        "growled": (75, 170),
        "shouted": (190, 430),
        "lively": (95, 280),
    }[style]
    stretch = 1.0 if keep_timing or rng.random() < 0.5 else rng.uniform(1.2, 2.2)
    voice = _repitched(samples, rng.uniform(low_hz, high_hz), style == "sung", stretch, rng)
    if style == "growled":
        voice = _roughened(voice, rng)
    if style == "shouted" or rng.random() < 0.15:
        voice = _strained(voice, rng)
    return levelled(voice)


def sung_on(
    notes: Sequence[Note], key_hz: float, syllables: Sequence[Samples], rng: Generator
) -> Samples:
    """A tune on one to three of these syllables, each drawn out or clipped to its note."""
    chosen = rng.integers(len(syllables), size=rng.choice([1, 1, 2, 3]))
    voice = joined(notes, [_as_note(syllables[rng.choice(chosen)], n, key_hz, rng) for n in notes])
    return levelled(_strained(voice, rng)) if rng.random() < 0.3 else voice


def _as_note(syllable: Samples, note: Note, key_hz: float, rng: Generator) -> Samples:
    count, spoken_s = round(note.length_s * RATE_HZ), len(syllable) / RATE_HZ
    sound = _for_praat(np.pad(syllable, (0, count // 2)), rng)  # Praat at most trebles a sound
    manipulation = call(sound, "To Manipulation", 0.01, 75, 600)
    tune = call("Create PitchTier", "tune", 0, sound.duration)
    pitches_hz = note.pitches_hz(key_hz, 8 + round(4 * note.quaver_hz * note.length_s), rng)
    for place, pitch_hz in enumerate(pitches_hz.tolist()):
        call(tune, "Add point", spoken_s * place / (len(pitches_hz) - 1), pitch_hz)
    call([tune, manipulation], "Replace pitch tier")
    pace = call("Create DurationTier", "pace", 0, sound.duration)
    call(pace, "Add point", 0, note.length_s / spoken_s)
    call([pace, manipulation], "Replace duration tier")
    voice = call(manipulation, "Get resynthesis (overlap-add)").values[0, :count]
    edges = np.minimum(np.arange(len(voice)), np.arange(len(voice))[::-1]) / 200
    return np.asarray(voice * edges.clip(max=1) * (1 + 0.6 * note.shake(len(voice))), np.float32)


def _for_praat(samples: Samples, rng: Generator) -> parselmouth.Sound:
    run(f"random_initializeWithSeedUnsafelyButPredictably: {rng.integers(2**31)}")
    padded = np.pad(samples, (0, max(0, _SHORTEST - len(samples))))
    return parselmouth.Sound(padded.astype(np.float64) / 20, RATE_HZ)


def _repitched(
    samples: Samples, pitch_hz: float, sung: bool, stretch: float, rng: Generator
) -> Samples:
    sound = _for_praat(samples, rng)
    manipulation = call(sound, "To Manipulation", 0.02, 75, 600)
    tier = call(manipulation, "Extract pitch tier")
    if call(tier, "Get number of points"):
        rate, phase = rng.uniform(2, 9), rng.uniform(0, 6)
        if sung:
            note = f"round(4 * sin(floor(x / {rng.uniform(0.15, 0.4)}) * {rate} + {phase}))"
            tune = f"2 ^ (({note} + {rng.uniform(0, 0.6)} * sin(35 * x)) / 12)"
        else:
            own = f"(self / {call(tier, 'Get mean (points)', 0, 0)}) ^ {rng.uniform(0.3, 1.4)}"
            tune = f"{own} * 2 ^ ({rng.uniform(0, 0.4)} * sin({rate} * x + {phase}))"
        call(tier, "Formula", f"max(55, min(900, {pitch_hz} * {tune}))")
        call([tier, manipulation], "Replace pitch tier")
    if stretch > 1:
        pace = call("Create DurationTier", "pace", 0, sound.duration)
        lingers_at = rng.choice([rng.uniform(0.2, 0.8), 0.8])  # most often on the last vowel
        for place, factor in ((-0.3, 1), (0, stretch * 1.25), (0.3, 1)):
            call(pace, "Add point", (lingers_at + place) * sound.duration, factor)
        call([pace, manipulation], "Replace duration tier")
    voice: Samples = call(manipulation, "Get resynthesis (overlap-add)").values[0]
    return (voice if stretch > 1 else voice[: len(samples)]).astype(np.float32)


def _roughened(samples: Samples, rng: Generator) -> Samples:
    """A growl: the folds flap slowly and unevenly, and breath gets through."""
    flap_hz = rng.uniform(25, 75) * (1 + 2 * rng.standard_normal(len(samples)))
    flutter = 1 + rng.uniform(0.4, 1) * np.sin(2 * np.pi * np.cumsum(flap_hz) / RATE_HZ)
    breath = np.repeat(rng.standard_normal(len(samples) // 24 + 1), 24)[: len(samples)]
    rough: Samples = (samples * (flutter + rng.uniform(0.1, 0.7) * breath)).astype(np.float32)
    return rough


def _strained(samples: Samples, rng: Generator) -> Samples:
    """A shout is brighter and more even than speech."""
    bright = levelled(samples - rng.uniform(0.5, 0.95) * np.roll(samples, 1))
    strained: Samples = np.tanh(bright * rng.uniform(0.2, 1.0))
    return strained
