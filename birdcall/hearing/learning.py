"""Learns calls from a few takes, in seconds, with nothing but what a player has installed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from birdcall.assets import AUDIO
from birdcall.errors import BirdcallError
from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.audio_files import audio_files_in, read_take
from birdcall.hearing.background import shipped_background
from birdcall.hearing.deck import Deck, shipped_deck
from birdcall.hearing.examples import Example
from birdcall.hearing.fitting import fit_recogniser
from birdcall.hearing.recogniser import Recogniser
from birdcall.hearing.rehearsal import Rehearsal
from birdcall.hearing.rooms import Rooms
from birdcall.hearing.takes import Take, check_size, is_silent
from birdcall.hearing.trimming import trimmed

_LONGEST_CALL = 4 * RATE_HZ
_EXAMPLES_A_PLAYER = 2
_BACKGROUND_STEPS = 50_000
# The log odds of each call as the other, added. A take has quirks that an average of many lacks,
# so even two takes of the same words can score low.
_TOO_ALIKE_TAKES, _TOO_ALIKE_AVERAGES = -4.0, 0.0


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
    return Deck(*deck.recognisers, taught, calls=(*deck.calls, *taught.calls))


def too_alike(deck: Deck) -> Iterator[tuple[str, str]]:
    """Pairs of calls that the listener will often take for each other."""
    heard_as = deck.peak_logits([deck.examples(call)[0] for call in deck.calls])
    taught = any(each.player for call in deck.calls for each in deck.examples(call))
    limit = _TOO_ALIKE_TAKES if taught else _TOO_ALIKE_AVERAGES
    for one, other in np.argwhere(np.triu(heard_as + heard_as.T > limit, 1)):
        yield deck.calls[one], deck.calls[other]


def examples_of(takes: Sequence[Take]) -> list[Example]:
    """For each call: what is typical of it, whole and shortened, and each player's latest takes."""
    calls: dict[str, list[Example]] = defaultdict(list)
    for take in takes:
        if take.extra_repeats <= 0:
            calls[take.call].append(Example.of(take))
    return [example for heard in calls.values() for example in _worth_keeping(heard)]


def _worth_keeping(examples: Sequence[Example]) -> Iterator[Example]:
    for shortened in (False, True):
        alike = [each for each in examples if each.shortened == shortened]
        if alike and not (len(alike) == 1 and alike[0].player):
            yield Example.typical_of(alike)
    for player in dict.fromkeys(each.player for each in examples if each.player):
        yield from [each for each in examples if each.player == player][-_EXAMPLES_A_PLAYER:]


def _recogniser(raw_takes: Sequence[Take]) -> Recogniser:
    calls = list(dict.fromkeys(take.call for take in raw_takes))
    check_size(len(calls), len(raw_takes))
    takes = tuple(_prepared(take) for take in raw_takes)
    examples = examples_of(takes)
    rng = np.random.default_rng(0)
    birds = _shipped_calls()
    # Backwards, the calls make the murmur of a room without being calls.
    murmur = [take.samples[::-1] for take in (*birds, *takes[:200])]
    rooms = Rooms(murmur, [], rng, echoes=100)
    rehearsal = Rehearsal(takes, _unlike(examples, birds), rooms, rng)
    tape = rehearsal.tape(min(150 + 25 * len(calls), 2000))
    return fit_recogniser(examples, tape, shipped_background()[:_BACKGROUND_STEPS], takes)


def _prepared(take: Take) -> Take:
    if is_silent(take.samples):
        raise BirdcallError(f"the take of {take.call!r} is silent")
    return replace(take, samples=trimmed(take.samples)[-_LONGEST_CALL:])


def _shipped_calls() -> list[Take]:
    paths = audio_files_in(AUDIO / "calls")
    return [Take(path.stem.rpartition("-")[0], None, trimmed(read_take(path))) for path in paths]


def _unlike(examples: Sequence[Example], birds: Sequence[Take]) -> list[Samples]:
    """The shipped calls that these are not, since a game may mix the two."""
    heard_as = zip(shipped_deck().calls, shipped_deck().peak_logits(examples).T, strict=True)
    own = {each.call for each in examples} | {call for call, odds in heard_as if odds.max() > -1}
    return [bird.samples for bird in birds if bird.call not in own]
