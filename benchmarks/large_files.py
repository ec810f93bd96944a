"""Memory and CPU for files just inside their limits: a side-car, storms, and takes to learn."""

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from birdcall.assets import AUDIO
from birdcall.hearing import RATE_HZ
from birdcall.hearing.audio_files import audio_files_in, read_take
from birdcall.hearing.takes import MOST_CALLS, MOST_TAKES, Take, TakeFolder
from birdcall.practice.side_cars import LARGEST_MB

_READ_SIDE_CAR = """
import sys
from pathlib import Path
from birdcall.practice.side_cars import SideCars

side_cars = SideCars([recording := Path("XC7.mp3")])
side_cars.read(Path(sys.argv[1]))
assert side_cars.about(recording)["recordist"] == "Zoë Finch"
"""
_STORM = 'name = "Storm {0}"\nsolo = "Common Loon"\nflock = "American Robin"\nmixed = "Wetland"\n'


def report(name: str, arguments: Sequence[str], home: Path) -> None:
    environment = os.environ | {"BIRDCALL_HOME": str(home)}
    child = subprocess.Popen([sys.executable, *arguments], env=environment)
    _, status, used = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{name} failed")
    print(f"{name}: {used.ru_maxrss / 1e3:.0f} MB, {used.ru_utime + used.ru_stime:.0f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--storms", type=int, default=621)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        home, rows = Path(folder), 0
        with (home / "list.csv").open("wb") as file:
            size = file.write(b"filename,common_name,recordist,license\n")
            while size < LARGEST_MB * 10**6 - 100:
                rows += 1
                size += file.write(f"XC{rows}.mp3,Wood Thrush,Zoë Finch,CC BY 4.0\n".encode())
        report(f"A CSV of {rows:,} rows", ["-c", _READ_SIDE_CAR, file.name], home)

        storms = (f"[storm-{n}]\n{_STORM.format(n)}" for n in range(args.storms))
        (home / "storms.toml").write_text("".join(storms), encoding="utf-8")
        command = ["-m", "birdcall", "cards", "storm-flock", "--out", str(home / "cards")]
        report(f"Printing {args.storms} storms", command, home)

        takes, calls = TakeFolder(home / "takes"), audio_files_in(AUDIO / "calls")
        for number in range(MOST_TAKES):
            sound = np.resize(read_take(calls[number % len(calls)]), 5 * RATE_HZ)
            takes.add(Take(f"call {number % MOST_CALLS}", None, sound))
        command = ["-m", "birdcall", "learn", str(takes.folder), "--out", str(home / "deck")]
        report(f"Learning {MOST_TAKES:,} takes of 5 s", command, home)


if __name__ == "__main__":
    main()
