"""A second process for the work that uses librosa.

librosa takes seconds to load and, on a new install, up to a minute to compile. It holds Python's
lock for much of that, so on a thread of this process it would stall the window and the microphone.
"""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from birdcall.errors import BirdcallError

T = TypeVar("T")


class Analyst:
    """Works in the order asked. It starts when it is first asked, and never outlives the game."""

    def __init__(self) -> None:
        self.ready = False  # whether an answer would come at once
        self._orders: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._started = threading.Lock()
        self._pipe: Any = None  # only the thread that takes the orders touches it

    def ask(self, work: Callable[[], T]) -> Future[T]:
        """`work` must pickle: a module's function, or a `partial` of one."""
        answer: Future[T] = Future()
        self._order(partial(self._relay, work, answer))
        return answer

    def warm(self, rehearsal: Callable[[], object]) -> None:
        def note(done: Future[object]) -> None:
            self.ready = not done.exception()
            if not self.ready and threading.main_thread().is_alive():  # quitting stops it too
                logging.getLogger(__name__).warning("librosa will not run: %r", done.exception())

        self.ask(rehearsal).add_done_callback(note)

    def rest(self) -> None:
        """Give back its memory, once it has done what it was asked."""
        self._order(self._hang_up)

    def _order(self, order: Callable[[], object]) -> None:
        self._orders.put(order)
        if self._started.acquire(blocking=False):
            threading.Thread(target=self._take_orders, name="analyst", daemon=True).start()

    def _take_orders(self) -> None:
        while True:
            self._orders.get()()

    def _relay(self, work: Callable[[], T], answer: Future[T]) -> None:
        try:
            answer.set_result(self._work_out(work))
        except Exception as error:
            answer.set_exception(error)

    def _work_out(self, work: Callable[[], T]) -> T:
        result: T
        try:
            self._pipe = self._pipe or _start()
            self._pipe.send(work)
            result, error = self._pipe.recv()
        except (EOFError, OSError) as lost:
            self._hang_up()
            raise BirdcallError("The analysis of that sound stopped. Try again.") from lost
        if error:
            raise error
        return result

    def _hang_up(self) -> None:
        pipe, self._pipe, self.ready = self._pipe, None, False
        if pipe:
            pipe.close()


def _start() -> Any:
    spawn = multiprocessing.get_context("spawn")  # a fork would copy SDL's and the ears' threads
    ours, theirs = spawn.Pipe()
    with theirs:
        spawn.Process(target=_serve, args=[theirs], name="analyst", daemon=True).start()
    return ours


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the game's to answer
    threadpool_limits(1)
    with ExitStack() as held, suppress(EOFError, ConnectionError):  # the game has hung up
        # numba caches beside librosa or else under the home folder, and fails if it can do neither.
        if not any(os.access(folder, os.W_OK) for folder in (Path(__file__).parent, Path.home())):
            os.environ.setdefault("NUMBA_CACHE_DIR", held.enter_context(TemporaryDirectory()))
        while work := pipe.recv():
            try:
                pipe.send((work(), None))
            except Exception as error:
                pipe.send((None, error))


ANALYST = Analyst()
