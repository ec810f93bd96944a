"""Learns calls from takes, with nothing but what a player has installed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from math import inf

import numpy as np
from threadpoolctl import threadpool_limits

from birdcall.assets import AUDIO
from birdcall.errors import BirdcallError
from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.audio_files import audio_files_in, read_take
from birdcall.hearing.background import Background, shipped_background
from birdcall.hearing.cast import cast_of
from birdcall.hearing.deck import Deck, shipped_deck
from birdcall.hearing.detector import NOTES, Detector
from birdcall.hearing.fitting import Rehearsal, with_last_word
from birdcall.hearing.network import part_of, shipped_weights
from birdcall.hearing.packed_takes import PackedTakes
from birdcall.hearing.takes import Take, check_size, is_silent
from birdcall.hearing.trimming import trimmed
from birdcall.hearing.tuning import Effort, Stage, tune
from birdcall.hearing.voices import voiceprint

OnProgress = Callable[[float], object]

_LONGEST_CALL = 4 * RATE_HZ
_FULL_DECK, _LEAST_SHARE = 24, 0.1
_MANY_TAKES_A_CALL = 30
_KNOWN_BY_HEART = 0.5  # in log odds
_SAME_SOUND_ABOVE = -1.0


# For a full deck. A small one needs fewer updates.
AT_ONCE = Effort(300, 35)
THOROUGH = Effort(2600, 480, thorough=True)
IN_THE_BACKGROUND = Effort(2 * THOROUGH.updates, inf, threads=1, thorough=True)


def learn(
    takes: Iterable[Take], effort: Effort = AT_ONCE, on_progress: OnProgress = lambda share: None
) -> Deck:
    """The takes are read one at a time, and only their sound is kept."""
    packed = _packed(takes)
    if len(packed.calls) < 2:
        found = f"only {packed.calls[0]!r}" if packed.calls else "none"
        raise BirdcallError(f"a deck needs at least two calls to tell apart, and this has {found}")
    return Deck(fit_detector(packed, effort, on_progress))


def teach(deck: Deck, takes: Sequence[Take]) -> Deck:
    """The deck, also knowing these ways of making its calls. Its other calls are untouched."""
    if not takes:
        return deck
    taught = fit_detector(_packed(takes), AT_ONCE)
    return Deck(*deck.detectors, taught, calls=(*deck.calls, *taught.calls))


def _packed(takes: Iterable[Take]) -> PackedTakes:
    packed = PackedTakes.of(map(_prepared, takes))
    check_size(len(packed.calls), len(packed))
    return packed


def _prepared(take: Take) -> Take:
    if is_silent(take.samples):
        raise BirdcallError(f"the take of {take.call!r} is silent")
    return replace(take, samples=trimmed(take.samples)[-_LONGEST_CALL:])


def fit_detector(
    takes: PackedTakes,
    effort: Effort,
    on_progress: OnProgress = lambda share: None,
    *,
    strangers: Sequence[Samples] | None = None,
    background: Background | None = None,
) -> Detector:
    """`strangers` make sounds that are no call of these: by default, the shipped birds."""
    calls, share = takes.calls, float(np.clip(len(takes.calls) / _FULL_DECK, _LEAST_SHARE, 1))
    outputs, rounds = {call: number for number, call in enumerate(calls)}, min(4 + len(calls), 60)
    with threadpool_limits(1):
        strangers = _other_birds(takes) if strangers is None else strangers
        stages = [
            Stage(cast_of(takes, strangers), background or shipped_background(), outputs, rng)
            for rng in map(np.random.default_rng, range(effort.threads))
        ]
        top = {name: each.copy() for name, each in part_of(shipped_weights(), "top").items()}
        rehearsal = Rehearsal.on(stages[0], top, rounds)
        first = rehearsal.refitted(rehearsal.typical_heads(len(calls)))
        del rehearsal  # it is large
        heads = np.hstack([shipped_weights()["note_heads"], first])
        effort = replace(effort, updates=round(effort.updates * share))
        tune(top | {"heads": heads}, stages, effort, on_progress)
        voiceprints = np.stack([voiceprint(take.samples) for take in takes])
        by_heart = len(takes) < _MANY_TAKES_A_CALL * len(calls)
        tuned = Detector(calls, top, heads, takes, voiceprints, effort.thorough, by_heart)
        detector = with_last_word(tuned, stages[0], rounds * (1 + effort.thorough))
    if by_heart:
        detector.heads[-1, NOTES:] -= _KNOWN_BY_HEART
    return detector


def _other_birds(takes: PackedTakes) -> list[Samples]:
    """The shipped calls that these are not, since a game may mix the two."""
    shipped, some = shipped_deck(), np.unique(np.linspace(0, len(takes) - 1, 200, dtype=int))
    heard_as = np.max([shipped.peak_logits(takes[index].samples) for index in some], axis=0)
    own = {*takes.calls, *np.array(shipped.calls)[heard_as > _SAME_SOUND_ABOVE]}
    return [sound for call, sound in shipped_calls() if call not in own]


@cache
def shipped_calls() -> list[tuple[str, Samples]]:
    paths = audio_files_in(AUDIO / "calls")
    return [(path.stem.rpartition("-")[0], trimmed(read_take(path))) for path in paths]
