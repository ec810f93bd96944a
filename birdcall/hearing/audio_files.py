"""Recordings as people save them, turned into the samples that hearing takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile
import soxr

from birdcall.errors import BirdcallError
from birdcall.hearing import RATE_HZ, Samples

LONGEST_TAKE_S = 60

_READABLE = {".wav", ".wave", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".aif", ".aiff", ".aifc"}
_TO_CONVERT = {".m4a", ".mp4", ".aac", ".wma", ".amr", ".3gp", ".webm", ".mov"}


@contextmanager
def open_audio(path: Path | str) -> Iterator[soundfile.SoundFile]:
    if not Path(path).exists():
        raise BirdcallError(f"{path}: no such file")
    if Path(path).is_dir():
        raise BirdcallError(f"{path} is a folder, not a recording")
    with Path(path).open("rb") as raw:
        try:
            # By descriptor, so that the contents name the format and the extension need not.
            with soundfile.SoundFile(raw.fileno(), closefd=False) as file:
                yield file
        except soundfile.LibsndfileError as error:
            raise BirdcallError(_why_unreadable(Path(path))) from error


def stream_file(path: Path | str) -> Iterator[Samples]:
    """A second at a time, however long the file is."""
    with open_audio(path) as file:
        yield from _blocks(file)


def read_take(path: Path | str) -> Samples:
    with open_audio(path) as file:
        if file.frames > LONGEST_TAKE_S * file.samplerate:
            raise BirdcallError(f"{path} is longer than a take may be ({LONGEST_TAKE_S} seconds)")
        return np.concatenate(list(_blocks(file)))


def audio_files_in(folder: Path, *, recursive: bool = True) -> list[Path]:
    """Those that need converting too, so that they are named and not silently skipped."""
    return sorted(
        path
        for path in folder.glob("**/*" if recursive else "*")
        if path.suffix.lower() in _READABLE | _TO_CONVERT
        and not path.is_dir()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def _blocks(file: soundfile.SoundFile) -> Iterator[Samples]:
    resampler = soxr.ResampleStream(file.samplerate, RATE_HZ, 1)
    energies = np.zeros(file.channels)
    while len(block := file.read(file.samplerate, "float32", always_2d=True)):
        block = np.nan_to_num(block, posinf=0, neginf=0)
        block -= block.mean(axis=0, dtype=np.float64)
        # The live channel alone: a mix would cancel two that are out of phase.
        energies += block.var(axis=0)
        yield resampler.resample_chunk(np.ascontiguousarray(block[:, energies.argmax()]))
    yield resampler.resample_chunk(np.empty(0, np.float32), last=True)


def _why_unreadable(path: Path) -> str:
    if path.stat().st_size == 0:
        return f"{path} is empty"
    known = path.suffix.lower() in _TO_CONVERT
    cause = f"is {path.suffix[1:].upper()}, which" if known else "is damaged, or in a format that"
    return (
        f"{path} {cause} Birdcall cannot read; convert it to WAV, FLAC, MP3, Ogg, Opus or AIFF,"
        f' for example with: ffmpeg -i "{path.name}" converted.wav'
    )
