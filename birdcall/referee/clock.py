"""The time inside a game, which stands still while it is paused."""

import time
from collections.abc import Callable


class Clock:
    def __init__(self, start_ms: int = 0, source_s: Callable[[], float] = time.monotonic) -> None:
        self._source_s = source_s
        self._banked_ms = start_ms
        self._running_since_s: float | None = source_s()

    @property
    def paused(self) -> bool:
        return self._running_since_s is None

    def now_ms(self) -> int:
        if self._running_since_s is None:
            return self._banked_ms
        return self._banked_ms + round((self._source_s() - self._running_since_s) * 1000)

    def pause(self) -> None:
        self._banked_ms = self.now_ms()
        self._running_since_s = None

    def resume(self) -> None:
        if self.paused:
            self._running_since_s = self._source_s()

    def skip(self, by_ms: int) -> None:
        self._banked_ms += by_ms
