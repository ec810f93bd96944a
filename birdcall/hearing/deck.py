"""The calls that a listener knows: the shipped birds, a family's own sounds, or both."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from birdcall.assets import MODELS
from birdcall.birds import ANGRY, BIRDS
from birdcall.errors import BirdcallError
from birdcall.hearing import Floats
from birdcall.hearing.arrays import load_arrays, save_arrays
from birdcall.hearing.examples import Example
from birdcall.hearing.recogniser import (
    Recogniser,
    RecogniserStream,
    stored_takes,
    suits_this_encoder,
)

FILE_NAME = "deck.npz"

_BETWEEN_EXAMPLES = 60  # steps: too long for a match to linger from one into the next


class Deck:
    """Where several recognisers know a call, the surest of them speaks for it."""

    def __init__(self, *recognisers: Recogniser, calls: Iterable[str] | None = None) -> None:
        known = (call for each in recognisers for call in each.calls)
        self.recognisers = recognisers
        self.calls = tuple(dict.fromkeys(known if calls is None else calls))
        self._examples = {
            call: [e for each in recognisers for e in each.examples if e.call == call]
            for call in self.calls
        }

    def examples(self, call: str) -> list[Example]:
        return self._examples[call]

    def peak_logits(self, examples: Sequence[Example]) -> Floats:
        """Shape (examples, calls): how near each comes to being heard as each call."""
        stream = DeckStream(self)
        paused = (np.pad(each.vectors, ((0, _BETWEEN_EXAMPLES), (0, 0))) for each in examples)
        return np.stack([stream.feed(vectors).max(axis=0) for vectors in paused])

    def for_game(self) -> "Deck":
        """24 birds and the angry call. The shipped birds least like its own calls fill the gaps."""
        shipped = shipped_deck()
        own = [call for call in self.calls if call != ANGRY.id][: len(BIRDS)]
        spare = [call for call in BIRDS if call not in own]
        if 0 < len(own) < len(BIRDS):
            heard_as = shipped.peak_logits([e for call in own for e in self.examples(call)])
            spare.sort(key=lambda call: heard_as[:, shipped.calls.index(call)].max())
        recognisers = dict.fromkeys((*self.recognisers, *shipped.recognisers))
        return Deck(*recognisers, calls=[*[*own, *spare][: len(BIRDS)], ANGRY.id])


class DeckStream:
    def __init__(self, deck: Deck) -> None:
        self._width = len(deck.calls)
        self._routes = []  # which of each recogniser's outputs the deck uses, and where each goes
        for each in deck.recognisers:
            outputs = [output for output, call in enumerate(each.calls) if call in deck.calls]
            places = [deck.calls.index(each.calls[output]) for output in outputs]
            self._routes.append((RecogniserStream(each), outputs, places))

    def feed(self, vectors: Floats) -> Floats:
        """Log odds, of shape (steps, calls)."""
        logits = np.full((len(vectors), self._width), -np.inf, np.float32)
        for stream, outputs, places in self._routes:
            logits[:, places] = np.maximum(logits[:, places], stream.feed(vectors)[:, outputs])
        return logits


@cache
def shipped_deck() -> Deck:
    return Deck(Recogniser.from_arrays(load_arrays(MODELS / FILE_NAME)))


def load_deck(folder: Path | str) -> Deck:
    """A deck that was learnt under an earlier encoder is learnt again from its takes, once."""
    path = Path(folder, FILE_NAME)
    if not path.is_file():
        raise BirdcallError(f"there is no deck in {folder}; `birdcall learn` makes one")
    arrays = load_arrays(path)
    try:
        if suits_this_encoder(arrays):
            return Deck(Recogniser.from_arrays(arrays))
        takes = stored_takes(arrays)
    except (KeyError, TypeError, ValueError) as error:
        raise BirdcallError(f"{path} is damaged, or is not a deck") from error

    from birdcall.hearing.learning import learn  # scikit-learn takes a second to import

    deck = learn(takes)
    with suppress(OSError):  # in a read-only folder it is learnt each time
        save_deck(deck, Path(folder))
    return deck


def save_deck(deck: Deck, folder: Path) -> None:
    """For a deck as it was learnt. The earlier one stays whole until this one is."""
    (recogniser,) = deck.recognisers
    save_arrays(folder / FILE_NAME, recogniser.to_arrays())
