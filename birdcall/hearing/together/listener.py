"""Runs every seat's cleaned microphone through the detector at once, and picks out its calls."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from birdcall.hearing import RATE_HZ, Floats, Samples
from birdcall.hearing.deck import Deck, DeckStream
from birdcall.hearing.features import HOP, WINDOW, power_spectra, to_mfccs
from birdcall.hearing.heard import Heard, Verdict
from birdcall.hearing.network import FRAMES_PER_STEP, STEP, STEP_S, shipped_trunk
from birdcall.hearing.together.lags import MOST_LAG
from birdcall.hearing.together.leaks import REMEMBERED, Leaks
from birdcall.hearing.together.verdicts import SURE, Step, Verdicts
from birdcall.hearing.voices import Voice

_IDLE_THRESHOLD = 0.8  # these two are in log odds
_EXPECTED_FAVOUR = 1.5
_PLAYING_S = 6.0

_SOUND_FRAMES, _LEAST_SOUND_FRAMES = 15, 4
_FAINTEST_SOUND = 0.2  # in mel power: about 52 dB below full scale

_MEMORY = (REMEMBERED + MOST_LAG) * HOP
_MOST_AT_ONCE = 4 * STEP
_FLUSH_STEPS = 16 + MOST_LAG // FRAMES_PER_STEP


class SeatListener:
    """One thread feeds it; any thread may call `favour`, which swaps one array whole.

    Blocks are (samples, channels): the seats in order, then any microphones of the room, which
    only help. A channel is absent while it is all zeros. Times are by each channel's own clock.
    """

    def __init__(self, deck: Deck, seats: int, room_channels: int = 0) -> None:
        self.deck = deck
        self._seats, self._channels = seats, seats + room_channels
        self._leaks = Leaks(self._channels, seats)
        self._pasts: dict[int, Floats] = {}
        self._odds = DeckStream(deck)
        self._favours = np.zeros((seats, len(deck.calls)), np.float32)
        self._heard = np.zeros((self._channels, _MEMORY), np.float32)
        self._waiting = np.zeros((0, self._channels), np.float32)
        self._steps = 0
        self._verdicts = [Verdicts(deck.calls) for _ in range(seats)]
        self._playing_until_s = 0.0
        self._studied = False
        self._latest: dict[str, tuple[int, Heard]] = {}

    def favour(self, expected: Mapping[int, Collection[str]]) -> None:
        """Take less convincing for the calls that each seat has a reason to make."""
        calls, seats = self.deck.calls, range(self._seats)
        favoured = [[call in expected.get(seat, ()) for call in calls] for seat in seats]
        self._favours = _EXPECTED_FAVOUR * np.array(favoured, np.float32)

    def study(self, block: Samples) -> None:
        """Learn the gains and lags from a recording's opening, before it is fed."""
        for _ in ("for the lags", "for the gains, now that the microphones are in step"):
            rehearsal = Leaks(self._channels, self._seats)
            rehearsal.lags = self._leaks.lags
            for start in range(0, len(block) - WINDOW, HOP):
                rehearsal.clean(power_spectra(block[start : start + WINDOW].T))
        self._leaks.gains, self._studied = rehearsal.gains, True

    def feed(self, block: Samples, *, disturbed: bool = False) -> list[tuple[int, Heard]]:
        """Each call that has ended, with its seat. `disturbed` means that the game is sounding."""
        self._waiting = np.concatenate([self._waiting, block], dtype=np.float32)
        found: list[tuple[int, Heard]] = []
        while count := min(len(self._waiting), _MOST_AT_ONCE) // STEP * STEP:
            self._heard = np.concatenate([self._heard[:, count:], self._waiting[:count].T], axis=1)
            self._waiting = self._waiting[count:]
            found += self._advance(count, disturbed)
        return found

    def flush(self) -> list[tuple[int, Heard]]:
        return self.feed(np.zeros((_FLUSH_STEPS * STEP, self._channels), np.float32))

    @property
    def sounding(self) -> list[int]:
        """The seats whose own people are making a sound now, whatever it is."""
        own, whole = self._leaks.own_power(_SOUND_FRAMES)
        frames = ((own > whole / 2) & (own > _FAINTEST_SOUND)).sum(axis=0)
        return [seat for seat in range(self._seats) if frames[seat] >= _LEAST_SOUND_FRAMES]

    def samples_of(self, seat: int, heard: Heard) -> Samples:
        """A call that was just reported, as its microphone got it."""
        start, end = (
            max(0, _MEMORY - self._steps * STEP + round(at_s * RATE_HZ))
            for at_s in (heard.start_s, heard.end_s)
        )
        return self._heard[seat, start:end]

    def _advance(self, count: int, disturbed: bool) -> Iterator[tuple[int, Heard]]:
        windows = sliding_window_view(self._heard[:, -count - (WINDOW - HOP) :], WINDOW, axis=1)
        spectra = power_spectra(windows[:, ::HOP]).swapaxes(0, 1)
        mel = np.stack([self._leaks.clean(each, disturbed=disturbed) for each in spectra])
        middle = shipped_trunk().hear(to_mfccs(mel[:, : self._seats]), self._pasts)
        own, whole = self._leaks.own_power(REMEMBERED)
        first, self._steps = self._steps + 1, self._steps + len(middle)
        for step, (logits, notes) in enumerate(zip(*self._odds.feed(middle), strict=True), first):
            so_far = slice(REMEMBERED - (self._steps - step) * FRAMES_PER_STEP)
            for seat, verdicts in enumerate(self._verdicts):
                now_s = step * STEP_S - int(self._leaks.delays[seat]) * HOP / RATE_HZ
                odds = logits[seat], self._favours[seat], notes[seat]
                found = verdicts.follow(Step(now_s, *odds, own[so_far, seat], whole[so_far, seat]))
                if not found or self._is_neighbours(seat, found.heard):
                    continue
                if self._counts(found) and not self._may_be_told(seat, found.heard):
                    yield seat, self._with_voice(seat, found.heard)

    def _is_neighbours(self, seat: int, heard: Heard) -> bool:
        now = self._steps * FRAMES_PER_STEP - int(self._leaks.delays[seat])
        began, ended = (now - round(s * RATE_HZ / HOP) for s in (heard.start_s, heard.end_s))
        return self._leaks.is_neighbours(seat, began, ended)

    def _may_be_told(self, seat: int, heard: Heard) -> bool:
        """Until the gains are known, one voice may stand out at two seats, and pay both."""
        if self._studied or self._leaks.gains.settled:
            return False
        favours = self._favours[:, self.deck.calls.index(heard.call)]
        other, last = self._latest.get(heard.call, (seat, None))
        if last and heard.share_within(last) > 0.3 and favours[seat] <= favours[other]:
            return True
        self._latest[heard.call] = seat, heard
        return False

    def _counts(self, verdict: Verdict) -> bool:
        """A doubtful call is believed only while people are plainly playing."""
        if verdict.odds > SURE:
            self._playing_until_s = verdict.heard.end_s + _PLAYING_S
        return verdict.odds > _IDLE_THRESHOLD or verdict.heard.end_s < self._playing_until_s

    def _with_voice(self, seat: int, heard: Heard) -> Heard:
        voice = Voice.of(self.samples_of(seat, heard))
        return replace(heard, player=self.deck.player(heard.call, voice.timbre), voice=voice)
