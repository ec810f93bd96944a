import json

import numpy as np
import pytest
import soundfile

from birdcall.cli import main
from birdcall.hearing import RATE_HZ, takes
from birdcall.hearing.audio_files import LONGEST_TAKE_S
from tests.hearing.sounds import alone, bot, hiss, pause


@pytest.fixture
def folder(tmp_path):
    put(tmp_path / "takes/owl/Zoë/First Take.WAV", bot("barred-owl"))
    put(tmp_path / "takes/hen/Sam/1.flac", bot("turkey", 1))
    return tmp_path / "takes"


def put(path, sound):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, np.clip(alone(sound), -1, 1), RATE_HZ)


def learn(capsys, folder):
    status = main(["learn", str(folder), "--out", str(folder.parent / "deck")])
    return status, capsys.readouterr().err


def test_a_deck_is_learnt_past_stray_files_and_warns_of_twin_calls(capsys, folder):
    (folder / ".DS_Store").write_bytes(b"\0")
    (folder / "owl/Zoë/._First Take.WAV").write_bytes(b"\0\5\x16\7")
    (folder / "owl/notes.txt").write_text("the best one")
    (folder / "forgotten").mkdir()
    put(folder / "twin/Sam/1.wav", bot("turkey", 2))
    status, warnings = learn(capsys, folder)
    assert (status, warnings.count("\n")) == (0, 2)
    assert "'hen' and 'twin' sound too alike" in warnings
    assert "forgotten holds no recording" in warnings

    put(folder.parent / "later.wav", 0.2 * bot("barred-owl"))
    main(
        [
            "listen",
            "--json",
            "--deck",
            str(folder.parent / "deck"),
            str(folder.parent / "later.wav"),
        ]
    )
    line = json.loads(capsys.readouterr().out)
    assert (line["call"], line["player"]) == ("owl", "Zoë")


@pytest.mark.parametrize(
    ("sound", "cause"),
    [(pause(1), "is silent"), (pause(LONGEST_TAKE_S), "longer than"), (None, "cannot read")],
)
def test_a_bad_take_is_named_and_the_earlier_deck_stays(capsys, folder, sound, cause):
    earlier = folder.parent / "deck/deck.npz"
    earlier.parent.mkdir()
    earlier.write_bytes(b"earlier")
    bad = folder / "hen/Sam/bad.wav"
    bad.write_text("words, not sound") if sound is None else put(bad, sound)
    status, err = learn(capsys, folder)
    assert (status, earlier.read_bytes()) == (1, b"earlier")
    assert "bad.wav" in err
    assert cause in err


def test_a_take_of_nothing_but_the_rooms_hiss_is_silent(capsys, folder):
    soundfile.write(folder / "hen/Sam/room.wav", hiss(2, 0.003), RATE_HZ)
    assert "room.wav is silent" in learn(capsys, folder)[1]


def test_an_empty_folder_a_missing_one_and_a_single_call_are_refused(capsys, tmp_path):
    assert "not a folder" in learn(capsys, tmp_path / "takes")[1]
    (tmp_path / "takes").mkdir()
    assert "empty" in learn(capsys, tmp_path / "takes")[1]
    put(tmp_path / "takes/owl/Sam/1.wav", bot("barred-owl"))
    assert "at least two calls" in learn(capsys, tmp_path / "takes")[1]
    assert not (tmp_path / "deck").exists()


def test_too_many_calls_are_refused_before_any_is_read(capsys, folder):
    for number in range(takes.MOST_CALLS):
        (folder / str(number)).mkdir()
        (folder / f"{number}/unreadable.wav").touch()
    assert f"at most {takes.MOST_CALLS} calls" in learn(capsys, folder)[1]
