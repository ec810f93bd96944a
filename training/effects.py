"""Synthesises the game's effects from bars, bells, strings and noise. None is like a voice."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
import soundfile
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import signal

from birdcall.assets import AUDIO
from birdcall.sound.effects import Effect

RATE_HZ = 32_000

Wave: TypeAlias = NDArray[np.float64]
Instrument: TypeAlias = Callable[[float], Wave]

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def pitch_hz(note: str) -> float:
    """Such as "A4" or "Eb5"."""
    semitone = _SEMITONES[note[0]] - ("b" in note) + 12 * int(note[-1])
    return 440 * 2 ** ((semitone - 57) / 12)


def _times(length_s: float) -> Wave:
    return np.arange(round(length_s * RATE_HZ)) / RATE_HZ


def _struck(hz: float, ring_s: float, modes: Sequence[tuple[float, float]]) -> Wave:
    """A body with these (frequency ratio, amplitude) modes. The higher ones die first."""
    time_s = _times(ring_s * 6)
    wave = np.zeros_like(time_s)
    for ratio, amplitude in modes:
        if hz * ratio < 0.4 * RATE_HZ:
            decay = np.exp(-time_s * ratio**0.7 / ring_s)
            wave += amplitude * decay * np.sin(2 * np.pi * hz * ratio * time_s)
    return wave * np.minimum(1, time_s / 0.002) * np.minimum(1, time_s[::-1] / ring_s)


def marimba(hz: float) -> Wave:
    return _struck(hz, 0.11, [(1, 1), (3.93, 0.35), (9.5, 0.08)])


def bell(hz: float) -> Wave:
    return _struck(hz, 0.2, [(1, 1), (1.003, 0.3), (2.76, 0.25), (5.4, 0.1), (8.93, 0.03)])


def harp(hz: float) -> Wave:
    return _struck(hz, 0.22, [(n, np.sin(n * 0.9) / n**1.6) for n in range(1, 10)])


def woodblock(hz: float) -> Wave:
    return _struck(hz, 0.018, [(1, 1), (1.58, 0.5), (2.9, 0.3), (4.3, 0.15)])


def drum(hz: float) -> Wave:
    return _struck(hz, 0.1, [(1, 1), (1.5, 0.7), (1.99, 0.5), (2.44, 0.35), (3.6, 0.2)])


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Each part is (when it starts in seconds, its wave)."""
    starts = [round(start_s * RATE_HZ) for start_s, _ in parts]
    whole = np.zeros(max(start + len(part[1]) for start, part in zip(starts, parts, strict=True)))
    for start, (_, wave) in zip(starts, parts, strict=True):
        whole[start : start + len(wave)] += wave
    return whole


def tune(instrument: Instrument, score: str, step_s: float) -> Wave:
    """Notes a step apart; "+" joins a chord and "." rests."""
    return mix(
        *(
            (step * step_s, instrument(pitch_hz(note)) / len(chord.split("+")) ** 0.5)
            for step, chord in enumerate(score.split())
            if chord != "."
            for note in chord.split("+")
        )
    )


def rustle(rng: Generator, length_s: float, band_hz: tuple[float, float], peak_at: float) -> Wave:
    """Noise that swells until `peak_at` of its length, then fades."""
    along = _times(length_s) / length_s
    band = signal.butter(2, band_hz, "bandpass", fs=RATE_HZ, output="sos")
    noise: Wave = signal.sosfilt(band, rng.standard_normal(len(along)))
    swell = np.minimum(along / peak_at, (1 - along) / (1 - peak_at)) ** 2
    return np.asarray(noise * swell / (3 * noise.std()))


def _snap(rng: Generator) -> Wave:
    return rustle(rng, 0.035, (1500, 7000), 0.08)


def _slide(rng: Generator, length_s: float = 0.13) -> Wave:
    return mix((0, 0.5 * rustle(rng, length_s, (1800, 6000), 0.7)), (0.8 * length_s, _snap(rng)))


def _thunder(rng: Generator) -> Wave:
    rolls = (
        (start_s, np.exp(-1.3 * start_s) * rustle(rng, 1.0, (45, 420 - 200 * start_s), 0.1))
        for start_s in np.sort(rng.uniform(0.05, 1.1, 7))
    )
    return mix((0, 0.5 * rustle(rng, 0.3, (300, 2500), 0.03)), *rolls)


def _wind(rng: Generator) -> Wave:
    gusts = enumerate((900, 720, 560, 420))
    return mix(*((0.22 * n, rustle(rng, 0.9, (hz, hz * 1.6), 0.4)) for n, hz in gusts))


def _recipes(rng: Generator) -> dict[Effect, tuple[Wave, float]]:
    """Each effect, and its peak level. Those heard most often are the quietest."""
    riffle = ((0.5 * (n / 22) ** 0.8, rng.uniform(0.4, 1) * _snap(rng)) for n in range(22))
    wings = ((0.075 * n, 0.8**n * rustle(rng, 0.07, (400, 3000), 0.35)) for n in range(7))
    fanfare = "C5 E5 G5 C6 . G5 C6+E6 . C5+G5+E6+G6"
    return {
        Effect.TAP: (woodblock(pitch_hz("C6")), 0.2),
        Effect.BACK: (woodblock(pitch_hz("G5")), 0.2),
        Effect.REFUSE: (tune(woodblock, "Eb4 Eb4", 0.09), 0.4),
        Effect.SHUFFLE: (mix(*riffle, (0.55, _slide(rng))), 0.35),
        Effect.DEAL: (mix(*((0.1 * n, _slide(rng, 0.08)) for n in range(4))), 0.3),
        Effect.DRAW: (_slide(rng), 0.3),
        Effect.FLIP: (mix((0, 0.5 * _snap(rng)), (0.05, _snap(rng))), 0.35),
        Effect.PLACE: (mix((0, _snap(rng)), (0, 0.8 * woodblock(190))), 0.4),
        Effect.TURN: (tune(bell, "G5+D6", 0), 0.22),
        Effect.TICK: (tune(marimba, "G5", 0), 0.35),
        Effect.GO: (mix((0, tune(marimba, "C5+C6", 0)), (0, tune(bell, "E6+G6", 0))), 0.45),
        Effect.RIGHT: (tune(bell, "E6 G6+C7", 0.07), 0.35),
        Effect.WRONG: (tune(woodblock, "A4 F4", 0.12), 0.4),
        Effect.WIN: (
            mix((0, tune(bell, fanfare, 0.11)), (0, tune(harp, "C4+G4 C3+E4", 0.88))),
            0.5,
        ),
        Effect.LOSE: (tune(harp, "G4 Eb4 D4 C3+G3+C4", 0.2), 0.4),
        Effect.OPEN: (tune(woodblock, "E6 A6", 0.04), 0.15),
        Effect.MATCH: (tune(marimba, "C6 E6 G6+C7", 0.055), 0.35),
        Effect.MISMATCH: (tune(woodblock, "F4 D4 B3", 0.07), 0.4),
        Effect.EGG: (mix((0, woodblock(pitch_hz("E6"))), (0.02, 0.4 * marimba(2093))), 0.25),
        Effect.EGG_LOST: (tune(woodblock, "C6 A5 F5 D5 B4", 0.06), 0.3),
        Effect.MOCK: (tune(marimba, "E5 Eb5 E5 Bb5", 0.06), 0.3),
        Effect.HEALTHY: (tune(bell, "C5 D5 E5 G5 A5 C6+E6", 0.07), 0.45),
        Effect.PERIL: (tune(drum, "D3 D3 . A2+Eb3", 0.1), 0.55),
        Effect.REMEDY: (tune(harp, "F4 A4 C5 F5 A5", 0.05), 0.35),
        Effect.FLUTTER: (mix(*wings), 0.35),
        Effect.STORM: (_thunder(rng), 0.6),
        Effect.STORM_BEATEN: (tune(harp, "G3 D4 G4 B4 D5 G5+B5+D6", 0.08), 0.45),
        Effect.STORM_LOST: (_wind(rng), 0.35),
    }


def _finished(wave: Wave, peak: float, rng: Generator) -> Wave:
    """In a small room, and ending as soon as it has faded."""
    room = rustle(rng, 0.25, (200, 5000), 0.05)
    wet = mix((0, wave), (0.01, 0.15 * signal.fftconvolve(wave, room / np.linalg.norm(room))))
    wet *= peak / np.abs(wet).max()
    wet = wet[: np.flatnonzero(np.abs(wet) > peak / 100)[-1]]
    return wet * np.minimum(1, np.linspace(5, 0, len(wet)))


def write_effects(folder: Path, seed: int = 0) -> None:
    rng = np.random.default_rng(seed)
    folder.mkdir(parents=True, exist_ok=True)
    for effect, (wave, peak) in _recipes(rng).items():
        soundfile.write(folder / f"{effect}.ogg", _finished(wave, peak, rng), RATE_HZ)


if __name__ == "__main__":
    write_effects(AUDIO / "effects")
