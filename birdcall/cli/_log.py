"""What `play` reports: its `--log` of JSON lines, and a missing microphone on standard error."""

import json
import re
import sys
import time
from collections.abc import Sequence
from typing import Any, TextIO

from birdcall.games.birdy_call.events import Matched
from birdcall.games.protocol import Event
from birdcall.hearing.heard import Heard
from birdcall.referee import to_plain
from birdcall.screen.birdy_call.table import BirdyTable
from birdcall.screen.table import AnyTable
from birdcall.sound import Status


class GameLog:
    """A companion of the table. The game's own events appear as `game`, with their `kind`."""

    def __init__(self, file: TextIO | None) -> None:
        self._file = file
        self._opened_s = time.monotonic()
        self._table: AnyTable | None = None
        self._latest: dict[str, object] = {}

    def write(self, event: str, **details: Any) -> None:
        if event == "no-microphone":
            print(f"birdcall: {details['problem']}", file=sys.stderr)
        if self._file:
            time_s = round(time.monotonic() - self._opened_s, 3)
            print(
                json.dumps({"event": event, **details, "time_s": time_s}),
                file=self._file,
                flush=True,
            )

    def attach(self, table: AnyTable) -> None:
        self._table, self._latest = table, {}
        setup, seed = table.setup, table.referee.snapshot().seed
        players, bots = len(setup.players), list(setup.bots)
        self.write("start", game=setup.game, mode=setup.mode, players=players, bots=bots, seed=seed)
        table.referee.observe(self._follow)
        if isinstance(table, BirdyTable):
            table.heard_observers.append(self._hear)
        self._follow(())

    def update(self) -> None:
        table = self._table
        if isinstance(table, BirdyTable) and table.ctx.scene is table:
            ears = table.ctx.ears
            if table.hearing and table.referee.state.started:
                self._write_changed("ears", "listening")
            elif ears.status in (Status.MISSING, Status.UNPLUGGED):
                self._write_changed("ears", "no-microphone", problem=ears.problem)

    def close(self) -> None:
        self._table = None

    def _hear(self, heard: Heard) -> None:
        assert self._table is not None
        self.write(
            "heard",
            call=heard.call,
            confidence=round(heard.confidence, 3),
            start_ms=self._table.game_ms(heard.start_s),
            end_ms=self._table.game_ms(heard.end_s),
            late_ms=round(1000 * (self._table.ctx.clock_s() - heard.end_s)),
        )

    def _follow(self, events: Sequence[Event]) -> None:
        if not (table := self._table):
            return
        for event in events:
            if isinstance(event, Matched):
                self.write("match", call=event.bird, seats=event.seats)
            else:
                kind = re.sub(r"\B([A-Z])", r"-\1", type(event).__name__).lower()
                self.write("game", kind=kind, details=to_plain(event))
        if isinstance(table, BirdyTable):
            hands = [player.hand for player in table.referee.state.players]
            self._write_changed("hands", "hands", hands=hands)
        if outcome := table.referee.outcome:
            self._write_changed("end", "end", **to_plain(outcome))
        else:  # a last match that was taken back may end the game in the same way again
            self._latest.pop("end", None)

    def _write_changed(self, topic: str, event: str, **details: Any) -> None:
        if self._latest.get(topic) != (event, details):
            self._latest[topic] = (event, details)
            self.write(event, **details)
