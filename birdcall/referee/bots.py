"""The seats that bots play: what each means to do next, and when."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from birdcall.games.catalog import AnyGame
from birdcall.games.protocol import Level, Plan, Seat
from birdcall.games.shuffle import roll


@dataclass
class _Intent:
    """A bot's answer to one set of legal actions, or the search that will give it."""

    legal: Sequence[Any]
    asked_ms: int
    plan: Plan[Any] | None = None
    search: Future[Plan[Any] | None] | None = None


class Bots:
    def __init__(self, game: AnyGame, levels: Mapping[Seat, Level], seed: int) -> None:
        self.levels = dict(levels)
        self.search_inline = False
        self._game = game
        self._seed = seed
        self._plans_made = 0
        self._intents: dict[Seat, _Intent] = {}
        self._searcher: ProcessPoolExecutor | None = None

    @property
    def unasked(self) -> bool:
        return len(self._intents) < len(self.levels)

    @property
    def searching(self) -> bool:
        return any(intent.search for intent in self._intents.values())

    def seat(self, seat: Seat, level: Level | None) -> None:
        self._forget(seat)
        if level is None:
            self.levels.pop(seat, None)
        else:
            self.levels[seat] = level

    def consider(self, state: Any, now_ms: int) -> None:
        """Ask each bot that has just moved, or whose choices have changed."""
        for seat in self.levels:
            legal = self._game.legal_actions(state, seat)
            if seat not in self._intents or self._intents[seat].legal != legal:
                self._forget(seat)
                self._intents[seat] = self._ask(state, seat, _Intent(legal, now_ms))

    def collect_searches(self, state: Any) -> None:
        for seat, intent in self._intents.items():
            if intent.search and intent.search.done():
                try:
                    intent.plan = intent.search.result()
                except BrokenExecutor:  # the process was killed; the next search starts another
                    self.close()
                    intent.plan = self._thought(self._game.view(state, seat), seat, intent)()
                intent.search = None

    def next_due(self) -> tuple[int, Seat] | None:
        """When the earliest planned move falls, and whose it is."""
        dues = (
            (intent.asked_ms + intent.plan.delay_ms, seat)
            for seat, intent in self._intents.items()
            if intent.plan
        )
        return min(dues, default=None)

    def take_move(self, seat: Seat) -> Any:
        plan = self._intents.pop(seat).plan
        assert plan is not None
        return plan.action

    def close(self) -> None:
        if self._searcher:
            self._searcher.shutdown(wait=False, cancel_futures=True)
            self._searcher = None

    def _ask(self, state: Any, seat: Seat, intent: _Intent) -> _Intent:
        if intent.legal:
            view = self._game.view(state, seat)
            think = self._thought(view, seat, intent)
            if self.search_inline or not self._game.thinks_long(view, self.levels[seat]):
                intent.plan = think()
            else:
                intent.search = self._search(think)
        return intent

    def _thought(self, view: Any, seat: Seat, intent: _Intent) -> Callable[[], Plan[Any] | None]:
        self._plans_made += 1
        rng = Random(roll(self._seed, "bot", self._plans_made))
        return partial(self._game.plan, view, intent.legal, self.levels[seat], rng)

    def _search(self, think: Callable[[], Plan[Any] | None]) -> Future[Plan[Any] | None]:
        if self._searcher:
            try:
                return self._searcher.submit(think)
            except BrokenExecutor:
                self.close()
        self._searcher = ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), initializer=_follow_parent
        )
        return self._searcher.submit(think)

    def _forget(self, seat: Seat) -> None:
        intent = self._intents.pop(seat, None)
        if intent and intent.search:
            intent.search.cancel()


def _follow_parent() -> None:
    """Leave Ctrl-C to the game, and do not outlive a game that was killed."""

    def exit_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, name="follow-parent", daemon=True).start()
