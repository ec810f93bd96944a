"""A score from 0 to 100 for an imitation, and the one tip that would raise it most."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from birdcall.birds import BIRDS
from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.deck import Deck
from birdcall.hearing.listener import call_scores
from birdcall.hearing.trimming import frame_power
from birdcall.practice.contour import FRAME_S, Contour, beats_s, contour, model_contour
from birdcall.practice.guide import GUIDE
from birdcall.practice.likeness import Likeness, likeness, pace_likeness, tapped_likeness

# The listener's log odds: from no trace of the call, to as clear as it need be.
_CLARITY_RANGE = (-7.0, 3.0)
# Any honest try earns the first share, by its rhythm and tune. The right words earn the rest.
_TRY_POINTS = 30
_WORDS_POINTS = 35
_WORDS_AND_LIKENESS_POINTS = 35
_SHORTEST_S = 0.1
_SILENT_POWER = 1e-11


@dataclass(frozen=True)
class Mark:
    score: int
    tip: str
    contour: Contour | None = None  # None if there was no voice in it


def score_take(deck: Deck, bird: str, samples: Samples) -> Mark:
    if len(samples) < _SHORTEST_S * RATE_HZ or frame_power(samples).max() < _SILENT_POWER:
        return Mark(0, "That was silent. Check that the microphone is on, and call again.")
    take = contour(samples)
    odds = {call: _log_odds(p) for call, p in call_scores(deck, samples).items() if call in BIRDS}
    rival = max((call for call in odds if call != bird), key=odds.__getitem__)
    # Sounding more like another bird counts against a call, however like its own it is too.
    behind = max(0, odds[rival] - max(odds[bird], 0))
    clarity = float(np.interp(odds[bird] - behind, _CLARITY_RANGE, (0, 1)))
    voice = max(_voice_share(samples, take), float(np.interp(odds[bird], (0, 3), (0, 1))))
    alike = likeness(take, model_contour(bird))
    words = clarity * (_WORDS_POINTS + _WORDS_AND_LIKENESS_POINTS * alike.overall)
    score = round(voice * (_TRY_POINTS * alike.overall + words))

    if voice < 0.3:
        return Mark(score, "That sounded like noise. Come closer, and call out with your voice.")
    if odds[bird] < 0 or behind:
        mistaken_for = rival if behind else None
        return Mark(score, _tip_on_words(bird, samples, alike, mistaken_for), take)
    return Mark(score, _tip_on_style(bird, alike), take)


def score_taps(bird: str, taps_s: Sequence[float]) -> Mark:
    """For someone who taps the call's beats instead of saying it."""
    beats = beats_s(bird)
    counting = f"Tap {len(beats)} times, once for each beat: {_spelled_out(bird)}."
    if len(taps_s) < 2 or taps_s[-1] <= taps_s[0]:
        return Mark(10 * len(taps_s[:1]), counting)
    # Fingers are slower than tongues: down to half speed costs nothing.
    slower_by = (taps_s[-1] - taps_s[0]) / (beats[-1] - beats[0])
    pace = pace_likeness(slower_by / float(np.clip(slower_by, 1, 2)))
    rhythm = tapped_likeness(taps_s, beats)
    count = min(len(taps_s), len(beats)) / max(len(taps_s), len(beats))
    score = round(count**3 * (35 + 45 * rhythm + 20 * pace))
    if count < 1:
        return Mark(score, counting)
    if pace < min(rhythm, 0.8):
        return Mark(score, f"Tap a little {'faster' if slower_by > 1 else 'slower'}.")
    if rhythm < 0.8:
        late = np.diff(taps_s) / slower_by - np.diff(beats)
        return Mark(score, f"Wait longer after {_syllable(bird, int(late.argmin()))}.")
    return Mark(score, "That is the rhythm exactly.")


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-9), 1 - 1e-9)
    return float(np.log(bounded / (1 - bounded)))


def _voice_share(samples: Samples, take: Contour) -> float:
    """1 for a sound that has a pitch and comes and goes: not hiss, clatter, hum or a drone."""
    pitched = take.loudness[~np.isnan(take.tune)].sum()
    quiet, loud = np.percentile(frame_power(samples) + _SILENT_POWER, (3, 99))
    return float(
        np.interp(pitched / take.loudness.sum(), (0.2, 0.5), (0, 1))
        * np.interp(pitched * FRAME_S, (0.04, 0.12), (0, 1))
        * np.interp(10 * np.log10(loud / quiet), (6, 12), (0, 1))
        * np.interp(take.duration_s, (3, 4.5), (1, 0))
    )


def _tip_on_words(bird: str, samples: Samples, alike: Likeness, mistaken_for: str | None) -> str:
    words = _spelled_out(bird)
    if mistaken_for:
        return f"That sounded like the {BIRDS[mistaken_for].species}. This one goes {words}."
    if np.mean(np.abs(samples) > 0.98) > 0.01:
        return "That was too loud for the microphone. Step back a little."
    if alike.slower_by < 0.6:
        return f"Give the whole call: {words}."
    if alike.slower_by > 1.8:
        return f"Call just once, and a little quicker: {words}."
    return f"Make every beat clear: {words}."


def _tip_on_style(bird: str, alike: Likeness) -> str:
    weakest = min(alike.pace, alike.rhythm, alike.tune)
    if weakest > 0.8:
        return "Spot on. Any bird would answer that."
    if weakest == alike.pace:
        return "A little quicker." if alike.slower_by > 1 else "Take it a little slower."
    if weakest == alike.rhythm:
        faintest = int(_by_syllable(bird, alike.louder_by).argmin())
        return f"Lean harder on {_syllable(bird, faintest)}."
    higher_by = _by_syllable(bird, alike.higher_by)
    if not higher_by.any():
        return "Sing it out, so that it has a tune."
    furthest = int(np.abs(higher_by).argmax())
    return f"Go {'lower' if higher_by[furthest] > 0 else 'higher'} on {_syllable(bird, furthest)}."


def _by_syllable(bird: str, values: np.ndarray) -> np.ndarray:
    """The mean of the known values nearest to each of the model's beats."""
    beats = beats_s(bird)
    known = np.flatnonzero(~np.isnan(values))
    nearest = np.abs(np.subtract.outer(known * FRAME_S, beats)).argmin(axis=1)
    totals = np.bincount(nearest, values[known], len(beats))
    return np.asarray(totals / np.bincount(nearest, minlength=len(beats)).clip(1))


def _syllable(bird: str, index: int) -> str:
    """Such as: the second “dee”."""
    syllables = GUIDE[bird].syllables
    quoted = f"“{syllables[index]}”"
    if syllables.count(syllables[index]) == 1:
        return quoted
    return f"the {('first', 'second', 'third')[syllables[:index].count(syllables[index])]} {quoted}"


def _spelled_out(bird: str) -> str:
    return f"“{'-'.join(GUIDE[bird].syllables)}”"
