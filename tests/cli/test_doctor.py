import subprocess
import sys

from birdcall.cli import _checks, main
from birdcall.errors import BirdcallError
from tests.sound.live import call, in_a_room


def verdicts(report):
    lines = (line.split() for line in report.splitlines() if not line.startswith(" "))
    return {words[1]: words[0] for words in lines}


def test_each_fault_comes_with_its_cure(capsys, monkeypatch):
    def no_model():
        raise BirdcallError("deck.npz is damaged")

    monkeypatch.setitem(sys.modules, "sounddevice", None)
    monkeypatch.setattr(_checks, "shipped_deck", no_model)
    assert main(["doctor"]) == 1
    report = capsys.readouterr().out
    parts = ("display", "speakers", "microphone", "level", "model")
    assert verdicts(report) == dict.fromkeys(parts, "FAIL")
    for cure in ("SDL_VIDEODRIVER", "sound settings", "libportaudio2", "Install Birdcall again"):
        assert cure in report


@in_a_room()
def test_working_devices_pass(room, sound):
    command = [sys.executable, "-m", "birdcall", "doctor"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as doctor:
        assert any("quack quack" in line for line in doctor.stderr)
        room.say(call("mallard"))
        found = verdicts(doctor.stdout.read())
    assert [part for part in found if found[part] != "ok"] == ["display"]
