"""How sensitive each microphone is, learnt from the calls themselves.

Most of the time a seat is silent, and its microphone holds only what leaks in, which is much the
same at every seat. So the gains are those that make every microphone's least share alike.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from birdcall.hearing import Floats

USUAL_LEAD_DB = 10.0  # of a voice in its own microphone, over the same voice in another

_REMEMBERED = 200  # stretches with someone calling
_SETTLED = 30  # about four calls
_LEAST = 0.15  # the quantile that stands for a microphone's least share
_SOUNDING_DB = 12  # above the floor
_SOFTEST_DB = 20  # below the loudest stretches: the rest are echoes dying away, and breaths
_FULL_VOICE_DB = 10  # likewise. Any softer, and the room's ringing seems another caller
_PLAIN_LEAD_DB = 2.8  # with less than this, only one person has called so far
_CHANCE_LEAD_DB = 12  # more, over the number of stretches
_WIDEST_FLOORS_DB = 18  # beyond this, some microphone is hushing its own noise
_DRYNESS = 4.0


class Gains:
    def __init__(self, channels: int, seats: int) -> None:
        """Channels after the seats' are of the room, and belong to nobody."""
        self.gains = np.ones(channels, np.float32)  # in power
        self.hears_others = np.ones(channels, bool)  # false if it is dead, or a headset
        self.lead_db = USUAL_LEAD_DB
        self._seats = seats
        self._stretches: deque[Floats] = deque(maxlen=_REMEMBERED)

    @property
    def settled(self) -> bool:
        return len(self._stretches) >= _SETTLED

    def note(self, mel: Floats, floor: Floats, present: NDArray[np.bool_]) -> None:
        """A stretch of about half a second, of shape (frames, channels, bands)."""
        energy, floor_db = mel.sum(axis=0), _db(floor.sum(axis=1))
        level_db = _db(energy.sum(axis=1) / len(mel))
        if present.sum() > 1 and (level_db - floor_db)[present].max() > _SOUNDING_DB:
            # A near voice stops between its syllables, where the room's echo of it runs on.
            crest_db = _db(np.sqrt(np.square(mel).sum(axis=0)).sum(axis=1)) - level_db
            self._stretches.append(np.where(present, [level_db, floor_db, crest_db], np.nan))
            self._revise(present)

    def _revise(self, known: NDArray[np.bool_]) -> None:
        """From the stretches that had every channel which is there now."""
        stretches = np.array(self._stretches)[..., known]
        stretches = stretches[~np.isnan(stretches).any(axis=(1, 2))]
        levels_db, floors_db, _ = _loudest(stretches, _SOFTEST_DB).swapaxes(0, 1)
        hearing = _quantile(levels_db - floors_db, 0.3) > _SOUNDING_DB / 3
        # Noise says a little of a gain: some of it is the room's, and some the microphone's own.
        floor_db = _quantile(floors_db, 0.5)
        telling = np.ptp(floor_db) < _WIDEST_FLOORS_DB
        gains_db = np.clip((floor_db - np.median(floor_db)) / 2, -4, 4) * telling
        self.lead_db = USUAL_LEAD_DB
        if hearing.sum() > 1:
            guess_db, is_seat = gains_db[hearing], np.flatnonzero(known)[hearing] < self._seats
            found_db = _by_one_caller(stretches[..., hearing], guess_db, is_seat)
            if found_db is None:
                found_db, self.lead_db = _balanced(levels_db[:, hearing], guess_db)
            gains_db[hearing] = found_db - found_db.mean()
        self.gains[known], self.hears_others[known] = 10 ** (gains_db / 10), hearing


def _loudest(stretches: Floats, within_db: float) -> Floats:
    loudest_db = stretches[:, 0].max(axis=1)
    return np.asarray(stretches[loudest_db >= _quantile(loudest_db, 0.9) - within_db])


def _balanced(levels_db: Floats, guess_db: Floats) -> tuple[Floats, float]:
    """The gains, and the lead that a caller has under them."""
    gains_db, channels = guess_db, len(guess_db)
    for _ in range(6):
        total_db = _db(np.sum(10 ** ((levels_db - gains_db) / 10), axis=1, keepdims=True))
        least_db = _quantile(levels_db - gains_db - total_db, _LEAST)
        gains_db = gains_db + (least_db - least_db.mean()) * (0.6 if channels == 2 else 1)
    in_order = np.sort(levels_db - gains_db, axis=1)
    rest_db = np.maximum(in_order[:, (channels - 2) // 2], in_order[:, -1] - 30)
    return gains_db, float(np.quantile(in_order[:, -1] - rest_db, 0.7))


def _by_one_caller(
    stretches: Floats, guess_db: Floats, is_seat: NDArray[np.bool_]
) -> Floats | None:
    """While only one person has called, balancing takes them for a sensitive microphone."""
    levels_db, _, crests_db = _loudest(stretches, _FULL_VOICE_DB).swapaxes(0, 1)
    gains_db, lead_db = _balanced(levels_db, guess_db)
    if lead_db > _PLAIN_LEAD_DB + _CHANCE_LEAD_DB / len(levels_db):
        return None
    loud_db = gains_db - guess_db  # the room's level says nothing: it may have any gain
    loud_db = np.where(is_seat, loud_db - loud_db[is_seat].mean(), 0)
    dry_db = _quantile(crests_db - crests_db.mean(axis=1, keepdims=True), 0.5)
    # Dryness alone is too weak a sign to take a lone phone's calls from it.
    caller = np.argmax(loud_db + _DRYNESS * dry_db if is_seat.sum() > 1 else is_seat)
    gains_db[caller] -= USUAL_LEAD_DB
    return gains_db


def _db(power: Floats) -> Floats:
    return np.asarray(10 * np.log10(power + 1e-12), np.float32)


def _quantile(values: Floats, share: float) -> Floats:
    """Of each column. numpy's own is ten times slower."""
    return np.asarray(np.sort(values, axis=0)[int(share * len(values))])
