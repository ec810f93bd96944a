"""Birdy Call from samples to a saved result. Run as a program, so that its imports can be seen."""

import sys
import threading

import numpy as np

from birdcall.assets import AUDIO
from birdcall.birds import BIRDS
from birdcall.hearing import RATE_HZ
from birdcall.hearing.audio_files import read_take
from birdcall.hearing.deck import shipped_deck
from birdcall.hearing.listener import Listener
from birdcall.hearing.rooms import convolved, echo
from birdcall.household import Household
from birdcall.household.setup import plain_setup
from birdcall.session.birdy_call.session import BirdySession
from birdcall.storage import Store


class Room:
    """Its clock is the count of samples that the listener has been fed."""

    def __init__(self):
        self.now_s = 0.0
        self.listener = Listener(shipped_deck())
        setup = plain_setup("birdy-call", "beginners", players=3, bots=0)
        self.session = BirdySession.deal(setup, Household(Store()), lambda: self.now_s, seed=1)

    def play(self, samples):
        self.now_s += len(samples) / RATE_HZ
        self.listener.favour(*self.session.judge.favoured())
        microphone = threading.Thread(target=self._listen, args=[samples])
        microphone.start()
        microphone.join()
        self.session.step()

    def _listen(self, samples):
        for heard in self.listener.feed(samples):
            self.session.hear(heard)


def main():
    room, hush = Room(), np.zeros(RATE_HZ, np.float32)
    session, rng = room.session, np.random.default_rng(0)
    for turn in range(60):
        if session.outcome:
            break
        pairs = [bird for bird in BIRDS if len(session.referee.state.holders(bird)) == 2]
        if not pairs or session.view(None).countdown_ms:
            room.play(hush)
            continue
        for voice in (1, 2):
            call = read_take(AUDIO / "calls" / f"{pairs[turn % len(pairs)]}-{voice}.ogg")
            # The bots' voices can be alike, but no two seats have the same echo.
            room.play(convolved(np.concatenate([call, hush]), echo(rng)))
    session.conclude()
    session.close()
    assert "pygame" not in sys.modules


if __name__ == "__main__":
    main()
