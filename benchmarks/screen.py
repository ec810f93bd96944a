"""Launch times, frame times, memory and idle CPU. Needs a display and a microphone."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from birdcall.games.catalog import GAME_IDS, load_game
from birdcall.screen.app import App
from birdcall.screen.context import Context
from birdcall.screen.scenes.menu import Menu
from birdcall.screen.starting import plain_setup, start_game
from birdcall.screen.table import Table
from birdcall.screen.window import Window
from birdcall.sound import SoundSystem, Status
from birdcall.storage import Store

_LAUNCHES = 5
_GIVE_UP_S = 60

# The real command, with a line printed once its first frame is on the screen.
_MENU = """
from birdcall.cli import main
from birdcall.screen.app import App

def paint_once(app, paint=App.paint):
    paint(app)
    App.paint = paint
    print("shown", flush=True)

App.paint = paint_once
main([])
"""


@contextmanager
def launched(arguments: Callable[[Path], list[str]], ready: str) -> Iterator[psutil.Process]:
    """A new process with an empty home and compiler cache, once it has written `ready`."""
    with TemporaryDirectory() as home, (log := Path(home, "log")).open("w") as output:
        environment = os.environ | {"BIRDCALL_HOME": home, "NUMBA_CACHE_DIR": home}
        command = [sys.executable, *arguments(log)]
        with subprocess.Popen(command, env=environment, stdout=output) as child:
            try:
                give_up_s = time.monotonic() + _GIVE_UP_S
                while ready not in log.read_text():
                    if child.poll() is not None or time.monotonic() > give_up_s:
                        raise SystemExit(f"the game never wrote {ready}")
                    time.sleep(0.01)
                yield psutil.Process(child.pid)
            finally:
                child.terminate()


def cpu_s(process: psutil.Process) -> float:
    return float(sum(process.cpu_times()[:2]))


def menu(log: Path) -> list[str]:
    return ["-c", _MENU]


def game(log: Path) -> list[str]:
    return ["-m", "birdcall", "play", "birdy-call", "--players=3", "--bots=2", f"--log={log}"]


def report_launch(name: str, arguments: Callable[[Path], list[str]], ready: str) -> None:
    walls, cpus = [], []
    for _ in range(_LAUNCHES):
        started_s = time.monotonic()
        with launched(arguments, ready) as process:
            walls.append(time.monotonic() - started_s)
            cpus.append(cpu_s(process))
    print(f"Launch to {name}: {median(walls):.2f} s ({median(cpus):.2f} s of CPU)")


def report_still_menu(seconds: float) -> None:
    with launched(menu, "shown") as process:
        time.sleep(2)
        before_s = cpu_s(process)
        time.sleep(seconds)
        print(f"CPU on a still menu: {(cpu_s(process) - before_s) / seconds:.1%} of a core")


def report_frames(game_id: str, seconds: float) -> None:
    """Six seats, all but one of them bots in Birdy Call, and all in the turn-taking games."""
    listening = game_id == "birdy-call"
    mode = "full" if listening else load_game(game_id).modes[0]
    walls: list[float] = []
    cpus: list[float] = []
    with TemporaryDirectory() as home:
        window, ctx = Window((1920, 1080)), Context(Store(Path(home)), SoundSystem.open())
        ctx.push(Menu(ctx))
        app, end_s, seed = App(ctx, window), time.monotonic() + seconds, 0
        while time.monotonic() < end_s:
            if not isinstance(ctx.scene, Table):
                seed += 1
                start_game(ctx, plain_setup(game_id, mode, 6, 5 if listening else 6), seed)
            started_s, started_cpu_s = time.monotonic(), time.thread_time()
            app.step()
            app.paint()
            if ctx.ears.status is Status.LISTENING or not listening:
                walls.append(time.monotonic() - started_s)
                cpus.append(time.thread_time() - started_cpu_s)
            time.sleep(max(0, started_s + 1 / 60 - time.monotonic()))
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        megabytes = sum(process.memory_info().rss for process in processes) / 1e6
        ctx.shut_down()
        window.native.destroy()
    if len(walls) < 100:
        raise SystemExit("too few frames were drawn while listening: is there a microphone?")
    wall, cpu = (quantiles([1000 * s for s in times], n=100) for times in (walls, cpus))
    print(
        f"Frame time at 1080p, {game_id}, {len(walls)} frames: median {wall[49]:.1f} ms, "
        f"99th percentile {wall[98]:.1f} ms ({cpu[49]:.1f} and {cpu[98]:.1f} ms of CPU)"
    )
    print(f"Memory: {megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of play")
    parser.add_argument("--game", choices=GAME_IDS, default=GAME_IDS[0])
    parser.add_argument("--only", choices=("menu", "hearing", "frames"))
    args = parser.parse_args()
    if args.only in (None, "menu"):
        report_launch("menu", menu, "shown")
        report_still_menu(args.seconds / 4)
    if args.only in (None, "hearing"):
        report_launch("hearing", game, '"listening"')
    if args.only in (None, "frames"):
        report_frames(args.game, args.seconds)


if __name__ == "__main__":
    main()
