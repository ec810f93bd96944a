"""The room's microphone overhears the seats that have their own, and must not repeat them."""

from collections import deque

from birdcall.hearing.heard import Heard
from birdcall.sound import ANY_SOUND

_VERDICT_S = 0.45  # from the end of a call to its own microphone's verdict
_LONGEST_WAIT_S = 1.2
_SLACK_S = 0.1


class Overheard:
    """Holds each call from the room until the seats' microphones have had their say."""

    def __init__(self) -> None:
        self._waiting: list[Heard] = []
        self._owned: deque[Heard] = deque(maxlen=32)

    def note_owned(self, heard: Heard) -> None:
        self._owned.append(heard)

    def hold(self, heard: Heard) -> None:
        self._waiting.append(heard)

    def release(self, now_s: float, seats_heard_until_s: float) -> list[Heard]:
        """Those that have waited long enough, and that no seat made."""
        ended_by_s = max(seats_heard_until_s - _VERDICT_S, now_s - _LONGEST_WAIT_S)
        due = [heard for heard in self._waiting if heard.end_s <= ended_by_s]
        self._waiting = [heard for heard in self._waiting if heard.end_s > ended_by_s]
        return [heard for heard in due if not any(_is_same(heard, own) for own in self._owned)]


def _is_same(heard: Heard, owned: Heard) -> bool:
    middle_s = (heard.start_s + heard.end_s) / 2
    meanwhile = owned.start_s - _SLACK_S < middle_s < owned.end_s + _SLACK_S
    return meanwhile and heard.call in (owned.call, ANY_SOUND)
