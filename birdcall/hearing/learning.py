"""Learns calls from a few takes, in seconds, with nothing but what a player has installed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from birdcall.assets import AUDIO
from birdcall.errors import BirdcallError
from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.alignment import align
from birdcall.hearing.audio_files import audio_files_in, read_take
from birdcall.hearing.background import shipped_background
from birdcall.hearing.deck import Deck, shipped_deck
from birdcall.hearing.fitting import Effort, fit_classifier
from birdcall.hearing.recogniser import Example, Recogniser
from birdcall.hearing.rehearsal import Rehearsal
from birdcall.hearing.rooms import Rooms
from birdcall.hearing.takes import Take, check_size, is_silent
from birdcall.hearing.trimming import trimmed

_LONGEST_CALL = 4 * RATE_HZ
_EXAMPLES_A_PLAYER = 2
_TOO_ALIKE = 0.72


def learn(takes: Sequence[Take]) -> Deck:
    calls = sorted({take.call for take in takes})
    if len(calls) < 2:
        found = f"only {calls[0]!r}" if calls else "none"
        raise BirdcallError(f"a deck needs at least two calls to tell apart, and this has {found}")
    return Deck(_recogniser(takes))


def teach(deck: Deck, takes: Sequence[Take]) -> Deck:
    """The deck, also knowing these players' own ways of making its calls."""
    if not takes:
        return deck
    taught = _recogniser(takes)
    return Deck(*deck.recognisers, taught, calls=(*deck.calls, *taught.classifier.calls))


def too_alike(deck: Deck) -> Iterator[tuple[str, str]]:
    """Pairs of calls that the listener will often take for each other."""
    for one, other in combinations(deck.calls, 2):
        pairs = zip(deck.examples(one)[:3], deck.examples(other), strict=False)
        if any(_likeness(*pair) > _TOO_ALIKE for pair in pairs):
            yield one, other


def examples_of(takes: Sequence[Take], *, each: int) -> tuple[Example, ...]:
    """The first few takes of each call by each player, and of each shortened form."""
    groups: dict[tuple[str, str | None, int], list[Take]] = defaultdict(list)
    for take in takes:
        if take.extra_repeats <= 0:
            groups[take.call, take.player, take.extra_repeats].append(take)
    return tuple(Example.of(take) for group in groups.values() for take in group[:each])


def _recogniser(raw_takes: Sequence[Take]) -> Recogniser:
    calls = list(dict.fromkeys(take.call for take in raw_takes))
    check_size(len(calls), len(raw_takes))
    takes = tuple(_prepared(take) for take in raw_takes)
    examples = examples_of(takes, each=_EXAMPLES_A_PLAYER)
    rng = np.random.default_rng(0)
    birds = _shipped_calls()
    # Backwards, the calls make the murmur of a room without being calls.
    murmur = [take.samples[::-1] for take in (*birds, *takes[:200])]
    rooms = Rooms(murmur, [], rng, echoes=100)
    rehearsal = Rehearsal(takes, _unlike(examples, birds), rooms, rng)
    effort = Effort(min(600 + 50 * len(calls), 4000), rounds=8, hidden=128, background_share=0.15)
    classifier = fit_classifier(
        calls, rehearsal.tape(effort.marks), shipped_background(), effort, rng
    )
    return Recogniser(classifier, examples, takes)


def _prepared(take: Take) -> Take:
    if is_silent(take.samples):
        raise BirdcallError(f"the take of {take.call!r} is silent")
    return replace(take, samples=trimmed(take.samples)[-_LONGEST_CALL:])


def _shipped_calls() -> list[Take]:
    paths = audio_files_in(AUDIO / "calls")
    return [Take(path.stem.rpartition("-")[0], None, trimmed(read_take(path))) for path in paths]


def _unlike(examples: Sequence[Example], birds: Sequence[Take]) -> list[Samples]:
    """The shipped calls that these are not, since a game may mix the two."""
    heard_as = shipped_deck().peak_logits(examples)
    own = {each.call for each in examples} | {call for call in heard_as if heard_as[call] > 0}
    return [bird.samples for bird in birds if bird.call not in own]


def _likeness(one: Example, other: Example) -> float:
    return min(align(a.vectors, b.vectors).likeness for a, b in ((one, other), (other, one)))
