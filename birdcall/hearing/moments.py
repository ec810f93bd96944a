"""Every 40 ms, the odds that each call has just ended, and where it lay if it did."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.deck import Deck, DeckStream, untuned_notes
from birdcall.hearing.detector import CLEAR, ENDED, LAG_S, LENGTH, TWO_VOICES
from birdcall.hearing.features import HOP, WINDOW, mel_power, to_mfccs
from birdcall.hearing.heard import Heard
from birdcall.hearing.network import STEP, STEP_S, shipped_trunk
from birdcall.hearing.voices import Voice

# In log odds. docs/hearing.md says how they were chosen.
_ENDED_ABOVE = 0.0
_CLEAR_ABOVE, _CLEAR_ALONE_ABOVE = -0.5, -1.5
_TWO_VOICES_ABOVE, _TALK_DOUBT_A_DB = -0.6, 0.3

_ALONE_DB, _HUSHED_DB = 10, 22  # how far a call rises above what came before it
_MEMORY, _STRETCH, _STRETCHES = 5 * RATE_HZ, round(0.35 * RATE_HZ), 5
_MOST_AT_ONCE = 100 * STEP
_SECOND_HEARING = 75 * STEP + WINDOW - HOP
_FLUSH = np.zeros(20 * STEP, np.float32)


@dataclass(frozen=True)
class Moment:
    """One step's log odds, with the seconds that led up to it."""

    step: int  # how many have been heard, with this one
    logits: Floats
    notes: Floats  # (calls, NOTES)
    samples: Samples

    def has_ended(self, index: int) -> bool:
        return bool(self.notes[index, ENDED] > _ENDED_ABOVE)

    def length_s(self, index: int) -> float:
        return round(float(np.clip(np.exp(self.notes[index, LENGTH]), 0.1, 3)), 2)

    def rise_db(self, index: int) -> float:
        """How much louder a call that has just ended was than what came before it."""
        # Two stretches, in case the call began earlier than it seems.
        return float(self._rises_db(index)[-2:].max())

    def hush_db(self, index: int) -> float:
        """Likewise, but against the loudest of the last second or so: talk has pauses."""
        return float(self._rises_db(index)[:-1].min())

    def _rises_db(self, index: int) -> Floats:
        length = round((self.length_s(index) + LAG_S) * RATE_HZ)
        before = self.samples[: -length - 2 * STEP][-_STRETCHES * _STRETCH :]
        powers = before.reshape(_STRETCHES, -1).var(axis=1) + 1e-14
        return np.asarray(10 * np.log10((self.samples[-length:].var() + 1e-14) / powers))


class Moments:
    """Takes samples in blocks of any size, and gives the same moments whatever the size."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._pasts: dict[int, Floats] = {}
        self._odds = DeckStream(deck)
        self._heard = np.zeros(_MEMORY, np.float32)
        self._waiting = np.zeros(0, np.float32)
        self._steps = 0
        self._fed_s = 0.0

    def feed(self, samples: Samples) -> Iterator[Moment]:
        self._fed_s += len(samples) / RATE_HZ
        return self._advance(samples)

    def flush(self) -> Iterator[Moment]:
        return self._advance(_FLUSH)

    def all_of(self, samples: Samples | Iterable[Samples]) -> Iterator[Moment]:
        for block in [samples] if isinstance(samples, np.ndarray) else samples:
            yield from self.feed(block)
        yield from self.flush()

    def describe(self, moment: Moment, index: int, *, alone: bool = False) -> Heard:
        """Where the call lay, and whose it was. It is `alone` if no other bird is being called."""
        call, notes = self._deck.calls[index], moment.notes[index]
        length_s = moment.length_s(index)
        voice = Voice.of(moment.samples[-round((length_s + LAG_S) * RATE_HZ) : -STEP])
        end_s = moment.step * STEP_S - LAG_S
        start_s, end_s = np.clip([end_s - length_s, end_s], 0, self._fed_s).tolist()
        # Any other voice, even talk in the background, sounds much like a second making this call.
        alone = alone and moment.rise_db(index) > _ALONE_DB
        two_voices = alone and self._is_two_voices(moment, index)
        clear = bool(notes[CLEAR] > (_CLEAR_ALONE_ABOVE if alone else _CLEAR_ABOVE))
        return Heard(
            call,
            start_s,
            end_s,
            chance(moment.logits[index]),
            self._deck.player(call, voice.timbre),
            voice,
            clear=clear and not two_voices,
            two_voices=two_voices,
        )

    def _is_two_voices(self, moment: Moment, index: int) -> bool:
        needed = _TWO_VOICES_ABOVE + _TALK_DOUBT_A_DB * max(0, _HUSHED_DB - moment.hush_db(index))

        def sound_like_two(notes: Floats) -> bool:
            return bool(notes[TWO_VOICES] - notes[CLEAR] > needed)

        # To a deck that knows its takes by heart, any new take may sound like two of them.
        biased = self._deck.knows_by_heart(self._deck.calls[index])
        return sound_like_two(moment.notes[index]) and (
            not biased or sound_like_two(untuned_notes(moment.samples[-_SECOND_HEARING:]))
        )

    def _advance(self, samples: Samples) -> Iterator[Moment]:
        self._waiting = np.concatenate([self._waiting, samples], dtype=np.float32)
        while count := min(len(self._waiting), _MOST_AT_ONCE) // STEP * STEP:
            self._heard = np.concatenate([self._heard[-_MEMORY:], self._waiting[:count]])
            self._waiting = self._waiting[count:]
            mfccs = to_mfccs(mel_power(self._heard[-count - (WINDOW - HOP) :]))
            logits, notes = self._odds.feed(shipped_trunk().hear(mfccs, self._pasts))
            for place, (own_logits, own_notes) in enumerate(zip(logits, notes, strict=True), 1):
                self._steps += 1
                recent = self._heard[place * STEP :][:_MEMORY]
                yield Moment(self._steps, own_logits, own_notes, recent)


def chance(log_odds: float) -> float:
    return float(np.exp(-np.logaddexp(0, -float(log_odds))))
