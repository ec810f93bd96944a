import json
import tracemalloc

import numpy as np
import pytest
import soundfile
import soxr

from birdcall.birds import BIRDS
from birdcall.cli import main
from birdcall.hearing import RATE_HZ
from tests.hearing.sounds import alone, bot, hiss, pause

CALL = np.clip(alone(bot("barred-owl")), -1, 1)


def listen(capsys, *arguments):
    status = main(["listen", "--json", *map(str, arguments)])
    out, err = capsys.readouterr()
    return status, [json.loads(line) for line in out.splitlines()], err


def saved(path, samples=CALL, rate_hz=RATE_HZ, **how):
    soundfile.write(path, soxr.resample(samples, RATE_HZ, rate_hz), rate_hz, **how)
    return path


def test_calls_lists_the_24_birds(capsys):
    assert main(["calls", "--json"]) == 0
    birds = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [bird["id"] for bird in birds] == list(BIRDS)
    assert {"id": "mallard", "species": "Mallard", "call": "quack quack"} in birds


def test_a_line_a_call_names_the_file_as_typed(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved("two.wav", np.concatenate([CALL, alone(bot("angry"))]))
    status, lines, _ = listen(capsys, "./two.wav")
    assert status == 0
    assert [(line["file"], line["call"]) for line in lines] == [
        ("./two.wav", "barred-owl"),
        ("./two.wav", "angry"),
    ]
    assert list(lines[0]) == ["file", "start_s", "end_s", "call", "confidence"]


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("a.wav", {"rate_hz": 8000}),
        ("a.wav", {"rate_hz": 96_000, "subtype": "PCM_24"}),
        ("a.wav", {"rate_hz": 22_050, "subtype": "PCM_U8"}),
        ("a.wav", {"rate_hz": 44_100, "subtype": "FLOAT"}),
        ("a.flac", {}),
        ("a.mp3", {"rate_hz": 44_100}),
        ("a.ogg", {}),
        ("a.opus", {"rate_hz": 48_000, "format": "OGG", "subtype": "OPUS"}),
        ("a.aiff", {}),
        ("Zoë's owl.WAV", {}),
        ("misnamed.wav", {"format": "FLAC"}),
        ("right.wav", {"samples": np.stack([0 * CALL, CALL], axis=1)}),
        ("opposed.wav", {"samples": np.stack([CALL, -CALL], axis=1)}),
        ("clipped.wav", {"samples": np.clip(10 * CALL, -1, 1)}),
        ("faint.wav", {"samples": CALL / 63}),
        ("offset.wav", {"samples": CALL / 2 + 0.3}),
    ],
)
def test_a_call_is_the_same_however_it_was_saved(capsys, tmp_path, name, how):
    _, (line,), _ = listen(capsys, saved(tmp_path / name, **how))
    assert line["call"] == "barred-owl"
    assert line["start_s"] == pytest.approx(0.5, abs=0.2)


def test_best_gives_exactly_one_line_a_file(capsys, tmp_path):
    sounds = {"twice": np.tile(CALL, 2), "hiss": hiss(1), "nothing": pause(0)}
    files = [saved(tmp_path / f"{name}.wav", sound) for name, sound in sounds.items()]
    _, lines, _ = listen(capsys, "--best", *files)
    assert [line["file"] for line in lines] == list(map(str, files))


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("memo.m4a", b"\0\0\0\x1cftypM4A \0\0\0\0M4A isommp42", "damaged"),
        ("notes.wav", b"not sound at all, only words", "damaged"),
        ("empty.wav", b"", "is empty"),
        ("missing.wav", None, "no such file"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_are_heard(capsys, tmp_path, name, contents, cause):
    if contents is not None:
        (tmp_path / name).write_bytes(contents)
    status, lines, err = listen(capsys, tmp_path / name, saved(tmp_path / "good.wav"))
    assert (status, len(lines), err.count("\n")) == (1, 1, 1)
    assert name in err
    assert cause in err


def test_a_missing_deck_is_named(capsys, tmp_path):
    status, _, err = listen(capsys, "--deck", tmp_path, saved(tmp_path / "a.wav"))
    assert status == 1
    assert f"no deck in {tmp_path}" in err


@pytest.mark.parametrize("flags", [[], ["--best"]])
def test_ten_times_the_audio_takes_no_more_memory(capsys, tmp_path, flags):
    def peak_bytes(seconds):
        file = saved(tmp_path / f"{seconds}.wav", hiss(seconds))
        tracemalloc.start()
        listen(capsys, *flags, file)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    peak_bytes(1)  # loads the weights
    assert peak_bytes(80) < peak_bytes(8) + 1e6  # the extra samples come to 4.6 MB
