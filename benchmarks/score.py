"""How well the imitation score tells the right call from other birds', silence and noise.

    python -m benchmarks.score [--piper] [--sounds FOLDER]

Needs espeak-ng. Its voices are kept out of the listener's training and the score's tuning.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.simulated_room import UNHEARD_VOICES
from birdcall.birds import BIRDS
from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.audio_files import audio_files_in, read_take
from birdcall.hearing.deck import shipped_deck
from birdcall.practice.imitation import Imitation, score_take

MARGIN = 20


def speak(bird: str, voice: str, folder: Path) -> Path:
    path = folder / f"{bird}-{voice}.wav"
    subprocess.run(["espeak-ng", "-v", voice, "-w", path, BIRDS[bird].call], check=True)
    return path


def noises() -> Iterator[tuple[str, Samples]]:
    time_s = np.arange(2 * RATE_HZ) / RATE_HZ
    white = np.random.default_rng(0).normal(0, 0.1, len(time_s))
    hz = np.fft.rfftfreq(len(white), 1 / RATE_HZ).clip(20)
    kinds = {
        "silence": 0 * white,
        "quiet room": white / 300,
        "white": white,
        "pink": np.fft.irfft(np.fft.rfft(white) * (hz / 400) ** -0.5),
        "brown": np.fft.irfft(np.fft.rfft(white) * (hz / 100) ** -1.0),
        "hum": 0.2 * np.sign(np.sin(2 * np.pi * 100 * time_s)) + white / 30,
        "bursts": white * (time_s % 0.4 < 0.2),
        "claps": 3 * white * np.exp(-60 * (time_s % 0.35)),
    }
    return ((name, samples.astype(np.float32)) for name, samples in kinds.items())


def scores_as_each_bird(samples: Samples) -> list[int]:
    imitation = Imitation(shipped_deck(), samples)
    return [imitation.mark(bird).score for bird in BIRDS]


def piper_takes() -> list[Samples]:
    from training.cache import seeded
    from training.sounds.engines import UNHEARD_PIPER_VOICE, piper_as

    calls = (bird.call for bird in BIRDS.values())
    return [piper_as(UNHEARD_PIPER_VOICE, call, seeded("score", call)) for call in calls]


def report_voice(voice: str, takes: list[Samples]) -> None:
    scores = np.array([scores_as_each_bird(take) for take in takes])  # (said, scored as)
    right = scores.diagonal()
    wrong = np.where(np.eye(len(BIRDS), dtype=bool), -1, scores)
    margins = right - wrong.max(axis=0)
    short = [f"{bird} {gap}" for bird, gap in zip(BIRDS, margins, strict=True) if gap < MARGIN]
    print(
        f"{voice}: {(margins >= MARGIN).sum()} of {len(BIRDS)} birds beat the best other call by "
        f"{MARGIN}; right calls {right.min()} to {right.max()}, median {np.median(right):.0f}; "
        f"other calls' median {np.median(wrong[wrong >= 0]):.0f}; "
        f"short: {', '.join(short) or 'none'}"
    )


def report_time(take: Path) -> None:
    """In a running game, and as a whole command, which must start Python and read the model."""
    samples, wall_s, cpu_s = read_take(take), [], []
    for bird in BIRDS:  # the first time for each, so its model call is not yet in memory
        wall, cpu = time.perf_counter(), time.process_time()
        score_take(shipped_deck(), bird, samples)
        wall_s.append(time.perf_counter() - wall)
        cpu_s.append(time.process_time() - cpu)
    print(
        f"one score: median {np.median(wall_s):.3f} s, slowest {max(wall_s):.3f} s "
        f"(CPU {np.median(cpu_s):.3f} s and {max(cpu_s):.3f} s)"
    )
    command_s, before = [], os.times()
    for _ in range(5):
        wall = time.perf_counter()
        command = [sys.executable, "-m", "birdcall", "score", "rooster", str(take)]
        subprocess.run(command, check=True, capture_output=True)
        command_s.append(time.perf_counter() - wall)
    cpu = (sum(os.times()[2:4]) - sum(before[2:4])) / len(command_s)
    print(f"birdcall score, start to exit: median {np.median(command_s):.2f} s (CPU {cpu:.2f} s)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--piper", action="store_true", help="a neural voice too; needs [training]")
    parser.add_argument("--sounds", type=Path, help="a folder of recordings that are not calls")
    args = parser.parse_args()
    threadpool_limits(1)
    with TemporaryDirectory() as folder:
        report_time(speak("rooster", UNHEARD_VOICES[0], Path(folder)))
        for voice in UNHEARD_VOICES:
            report_voice(voice, [read_take(speak(bird, voice, Path(folder))) for bird in BIRDS])
    if args.piper:
        report_voice("Piper's cori", piper_takes())
    highest = (f"{name} {max(scores_as_each_bird(samples))}" for name, samples in noises())
    print(f"highest score as any bird: {', '.join(highest)}")
    if args.sounds:
        paths = audio_files_in(args.sounds)
        scores = np.array([scores_as_each_bird(read_take(path)) for path in paths])
        print(
            f"{len(paths)} sounds, as each bird: {(scores < 10).mean():.1%} under 10, "
            f"highest {scores.max()}"
        )


if __name__ == "__main__":
    main()
