"""From the seats' tracks to their calls, without those that the game itself made."""

from collections.abc import Callable
from dataclasses import replace

from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.heard import Heard
from birdcall.hearing.together import SeatListener
from birdcall.hearing.trimming import levelled
from birdcall.sound.echo.copies import likeness
from birdcall.sound.echo.delay import EARLIEST, LATEST
from birdcall.sound.echo.spectra import FRAME, spectrogram
from birdcall.sound.timeline import Played, Tape, ticks

_COPY = 0.3  # likeness
_SURE = 0.9
_SLACK = ticks(0.5)  # a phone's own delay, and the room's ringing
_LONGEST_CALL = ticks(3)
_READER_LAG = ticks(0.8)


class SeatPipeline:
    """Has no thread and reads no clock, so a simulated room can drive it."""

    def __init__(
        self,
        listener: SeatListener,
        tape: Tape,
        echo_delay_s: Callable[[], float | None] = lambda: None,
    ) -> None:
        """`echo_delay_s` is how late the speakers are, if the room's microphone has found out."""
        self.listener = listener
        self._tape, self._echo_delay_s = tape, echo_delay_s
        self._samples_fed = 0

    def feed(self, start: int, block: Samples) -> list[tuple[int, Heard]]:
        """Each call that has just ended, with its seat, stamped in timeline seconds."""
        origin_s = (start - self._samples_fed) / RATE_HZ
        self._samples_fed += len(block)
        delay = ticks(self._echo_delay_s() or 0)
        playing = self._tape.between(start - delay - _SLACK, start + len(block) - delay)
        calls = []
        for seat, heard in self.listener.feed(block, disturbed=bool(playing)):
            placed = replace(heard, start_s=origin_s + heard.start_s, end_s=origin_s + heard.end_s)
            if not self._is_own(placed, self.listener.samples_of(seat, heard)):
                calls.append((seat, placed))
        return calls

    def _is_own(self, heard: Heard, samples: Samples) -> bool:
        start, end, delays = ticks(heard.start_s), ticks(heard.end_s), range(EARLIEST, LATEST)
        if (delay_s := self._echo_delay_s()) is not None:
            delays = range(ticks(delay_s) - _SLACK, ticks(delay_s) + _SLACK)
        nearby = self._tape.between(start - delays.stop, end - delays.start)
        middle = (start + end) // 2
        if any(
            p.samples is None and p.start < end and middle < p.end + _READER_LAG for p in nearby
        ):
            return True
        if len(samples) < FRAME or all(played.samples is None for played in nearby):
            return False
        ended = end - ticks(delay_s or 0)
        if any(abs(p.end - ended) < _SLACK and self._sounds_like(p, heard.call) for p in nearby):
            return True
        if heard.confidence > _SURE and not any(self._sounds_like(p, heard.call) for p in nearby):
            return False  # a person's, over some other sound of the game's
        return likeness(spectrogram(samples), start + FRAME, end, self._tape, delays) > _COPY

    def _sounds_like(self, played: Played, call: str) -> bool:
        """Another voice over it can hide that a call was a copy, but not which call was played."""
        if played.samples is None or not played.samples.any():
            return False
        deck, ending = self.listener.deck, levelled(played.samples[-_LONGEST_CALL:])
        return bool(deck.peak_logits(ending)[deck.calls.index(call)] > 0)
