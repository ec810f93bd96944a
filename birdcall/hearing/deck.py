"""The calls that a listener knows: the shipped birds, a family's own sounds, or both."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from birdcall.assets import MODELS
from birdcall.birds import ANGRY, BIRDS
from birdcall.errors import BirdcallError
from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.arrays import load_arrays
from birdcall.hearing.detector import NOTES, Detector, top_outputs
from birdcall.hearing.features import mel_power, to_mfccs
from birdcall.hearing.network import part_of, shipped_trunk, shipped_weights
from birdcall.hearing.takes import Take

FILE_NAME = "deck.npz"

_SPEAKING_LEVEL = 0.05


class Deck:
    """Where several detectors know a call, the surest of them speaks for it."""

    def __init__(self, *detectors: Detector, calls: Iterable[str] | None = None) -> None:
        known = (call for each in detectors for call in each.calls)
        self.detectors = detectors
        self.calls = tuple(dict.fromkeys(known if calls is None else calls))

    def knows_by_heart(self, call: str) -> bool:
        return any(each.by_heart for each in self.detectors if call in each.calls)

    def takes(self, most: int) -> Iterator[Take]:
        """The first few of each call, one at a time, at a sounding level of one."""
        counts = Counter[str]()
        for detector in self.detectors:
            for index, row in enumerate(detector.takes.rows):
                counts[row.call] += 1
                if counts[row.call] <= most:
                    yield detector.takes[index]

    def player(self, call: str, voiceprint: Floats) -> str | None:
        return next(filter(None, (each.player(call, voiceprint) for each in self.detectors)), None)

    def peak_logits(self, sound: Samples) -> Floats:
        """How near a levelled sound, made in quiet, comes to being heard as each call."""
        peaks: Floats = DeckStream(self).feed(heard_in_quiet(sound))[0].max(axis=0)
        return peaks

    def for_game(self) -> "Deck":
        """24 birds and the angry call. The shipped birds least like its own calls fill the gaps."""
        shipped = shipped_deck()
        own = [call for call in self.calls if call != ANGRY.id][: len(BIRDS)]
        spare = [call for call in BIRDS if call not in own]
        if len(own) < len(BIRDS) and (takes := list(self.takes(3))):
            heard_as = np.max([shipped.peak_logits(take.samples) for take in takes], axis=0)
            spare.sort(key=lambda call: heard_as[shipped.calls.index(call)])
        detectors = dict.fromkeys((*self.detectors, *shipped.detectors))
        return Deck(*detectors, calls=[*[*own, *spare][: len(BIRDS)], ANGRY.id])


class DeckStream:
    def __init__(self, deck: Deck) -> None:
        self._width = len(deck.calls)
        self._routes = []  # which of each detector's outputs the deck uses, and where each goes
        for each in deck.detectors:
            used = [call for call in each.calls if call in deck.calls]
            outputs = [NOTES + each.calls.index(call) for call in used]
            self._routes.append((each, outputs, [deck.calls.index(call) for call in used]))
        self._pasts: list[dict[int, Floats]] = [{} for _ in self._routes]

    def feed(self, middle: Floats) -> tuple[Floats, Floats]:
        """Log odds of shape (steps, ..., calls), and NOTES notes for each of those."""
        logits = np.full((*middle.shape[:-1], self._width), -np.inf, np.float32)
        notes = np.zeros((*logits.shape, NOTES), np.float32)
        for (detector, outputs, places), pasts in zip(self._routes, self._pasts, strict=True):
            said = detector.outputs(middle, pasts)
            surer = said[..., outputs] > logits[..., places]
            logits[..., places] = np.where(surer, said[..., outputs], logits[..., places])
            noted = np.where(surer[..., None], said[..., None, :NOTES], notes[..., places, :])
            notes[..., places, :] = noted
        return logits, notes


def heard_in_quiet(sound: Samples) -> Floats:
    """The trunk's steps, for a levelled sound."""
    return shipped_trunk().hear(to_mfccs(mel_power(np.pad(_SPEAKING_LEVEL * sound, RATE_HZ // 2))))


def untuned_notes(samples: Samples) -> Floats:
    """What the top that decks start from says of the last step."""
    weights, middle = shipped_weights(), shipped_trunk().hear(to_mfccs(mel_power(samples)))
    notes: Floats = top_outputs(part_of(weights, "top"), weights["note_heads"], middle)[-1]
    return notes


@cache
def shipped_deck() -> Deck:
    if not (detector := Detector.from_arrays(load_arrays(MODELS / FILE_NAME))):
        raise BirdcallError(f"the files in {MODELS} do not belong together; install Birdcall again")
    return Deck(detector)
