"""A household's takes, and the decks learnt from them.

The takes are the record. What was learnt is only a cache beside them, so it can always be rebuilt.
"""

import hashlib
import shutil
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import partial
from typing import TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from birdcall.birds import BIRDS
from birdcall.errors import BirdcallError
from birdcall.hearing import Samples
from birdcall.hearing.deck import Deck, shipped_deck
from birdcall.hearing.deck_file import load_deck, save_deck
from birdcall.hearing.takes import StoredTake, Take, TakeFolder, check_size
from birdcall.household.lent_decks import LentDecks
from birdcall.household.players import PersonId
from birdcall.storage import Store

AnyTake: TypeAlias = StoredTake | Take

_PLAYBACK_PEAK = 0.7


class Shelf:
    """One folder of takes, filed by call and by person's id.

    One thread asks for changes, the store's makes them, and any other may learn from them.
    """

    def __init__(self, store: Store, name: str) -> None:
        self.folder = store.home / name
        self._store = store
        self._takes = TakeFolder(self.folder)
        self._cache = self.folder / ".learnt"
        self._unsaved: list[Take] = []  # the disk refused these; they serve until the game closes
        self._saved_as: WeakKeyDictionary[Take, StoredTake] = WeakKeyDictionary()
        self._changing: tuple[Future[None], list[AnyTake]] | None = None  # and what will be left
        self._learning = threading.Lock()
        self._learnt: tuple[str, Deck | None] = ("", None)

    def takes(self) -> list[AnyTake]:
        if (changing := self._changing) and not changing[0].done():
            return changing[1].copy()
        return self._on_disk()

    def _on_disk(self) -> list[AnyTake]:
        stored: list[StoredTake] = []
        with suppress(BirdcallError, OSError):  # there is no folder until the first take
            stored = self._takes.stored()
        return [*stored, *self._unsaved]

    def calls(self) -> list[str]:
        return sorted({take.call for take in self.takes()}, key=str.casefold)

    def add(self, take: Take) -> None:
        check_size(len({take.call, *self.calls()}), len(self.takes()) + 1)
        after = [*self.takes(), take]
        self._changing = self._store.later(partial(self._write, take)), after

    def delete(self, *takes: AnyTake) -> None:
        gone = {*takes, *(self._stored(take) for take in takes)}
        after = [take for take in self.takes() if take not in gone]
        self._changing = self._store.later(partial(self._erase, takes)), after

    def learnt(self) -> Deck | None:
        """A deck of just these takes, or None if there are none. Takes seconds after a change."""
        self._store.settle()
        with self._learning:
            if (version := self._version(self.takes())) != self._learnt[0]:
                self._learnt = (version, self._load_or_learn(version))
            return self._learnt[1]

    def tune(self, between_steps: Callable[[], object]) -> None:
        """Learn the takes again, thoroughly. It gives up if they change meanwhile."""
        if not (deck := self.learnt()) or deck.detectors[0].thorough:
            return
        version = self._learnt[0]

        def carry_on(share: float) -> None:
            between_steps()
            if self._learnt[0] != version:
                raise CancelledError

        from birdcall.hearing.learning import IN_THE_BACKGROUND, fit_detector

        with suppress(CancelledError):
            tuned = Deck(fit_detector(deck.detectors[0].takes, IN_THE_BACKGROUND, carry_on))
            with self._learning:
                if self._learnt[0] == version:
                    self._learnt = version, tuned
            self._store.later(partial(self._keep, tuned, version))

    def _keep(self, deck: Deck, version: str) -> None:
        """In its turn among the store's writes, so that no deleted take comes back inside it."""
        try:
            if version == self._version(self._on_disk()):
                save_deck(deck, self._cache / version)
        except OSError as error:
            self._store.notify(f"Cannot save what was learnt: {error.strerror}.")

    def _stored(self, take: AnyTake) -> AnyTake:
        return self._saved_as.get(take, take) if isinstance(take, Take) else take

    def _write(self, take: Take) -> None:
        self._unsaved.append(take)
        try:
            while self._unsaved:
                self._saved_as[self._unsaved[0]] = self._takes.add(self._unsaved[0])
                del self._unsaved[0]
        except OSError as error:
            self._store.notify(
                f"Cannot save the recording: {error.strerror}. It works until you quit."
            )

    def _erase(self, takes: Sequence[AnyTake]) -> None:
        shutil.rmtree(self._cache, ignore_errors=True)  # it holds the takes' sound too
        for take in map(self._stored, takes):
            if isinstance(take, Take):
                self._unsaved.remove(take)
                continue
            try:
                self._takes.delete(take)
            except OSError as error:
                self._store.notify(f"Cannot delete the recording: {error.strerror}.")

    def _version(self, takes: Sequence[AnyTake]) -> str:
        marks: list[object] = []
        for take in takes:
            with suppress(OSError):  # deleted this very moment
                if isinstance(take, Take):
                    marks.append((take.call, take.player, take.samples.tobytes()))
                else:
                    status = take.path.stat()
                    marks.append((take.call, take.player, status.st_size, status.st_mtime_ns))
        return hashlib.sha256(repr(marks).encode()).hexdigest()[:16]

    def _load_or_learn(self, version: str) -> Deck | None:
        with suppress(BirdcallError, OSError):
            return load_deck(self._cache / version)
        if not (takes := self._readable_takes()):
            return None

        from birdcall.hearing.learning import teach  # scikit-learn takes a second to import

        deck = teach(Deck(), takes)
        shutil.rmtree(self._cache, ignore_errors=True)
        self._store.later(partial(self._keep, deck, version))
        return deck

    def _readable_takes(self) -> list[Take]:
        takes = []
        for take in self.takes():
            try:
                takes.append(read(take))
            except (BirdcallError, OSError):
                self._store.notify(f"A recording of “{take.call}” is damaged, so it was left out.")
        return takes


class Voices:
    def __init__(self, store: Store) -> None:
        self.taught = Shelf(store, "takes")  # players' ways with any call
        self.own = Shelf(store, "own-deck")
        self.lent = LentDecks(store)

    def game_deck(self, *, own: bool, lent: str | None = None) -> tuple[Deck, dict[str, Samples]]:
        """What a game listens for, and a sound for each of its calls that is no shipped bird's."""
        chosen = self.lent.load(lent) if lent else self.own.learnt() if own else None
        deck = (chosen or shipped_deck()).for_game()
        firsts = chosen.takes(1) if chosen else ()
        sounds = {take.call: audible(take.samples) for take in firsts if take.call not in BIRDS}
        return self.with_taught(deck), sounds

    def forget(self, person: PersonId) -> None:
        """Their takes, and every deck's copy of them."""
        for shelf in (self.taught, self.own):
            shelf.delete(*(take for take in shelf.takes() if take.player == person))
        self.lent.forget(person)

    def with_taught(self, deck: Deck) -> Deck:
        taught = self.taught.learnt()
        return Deck(*deck.detectors, *taught.detectors, calls=deck.calls) if taught else deck


def read(take: AnyTake) -> Take:
    return take if isinstance(take, Take) else take.read()


def audible(samples: Samples) -> Samples:
    """As loud as the shipped calls, however far off the microphone was."""
    return samples * np.float32(_PLAYBACK_PEAK / (np.abs(samples).max(initial=0) + 1e-9))
