import io
import json
import signal
import subprocess
import sys
import time

import pytest

from birdcall.cli import main
from birdcall.cli._log import GameLog
from birdcall.games.catalog import GAME_IDS
from birdcall.sound import Status
from tests.screen.birdy_call.staging import OTHER_PAIR, PAIR, deal, setup_for, stage


def read_log(text):
    return [json.loads(line) for line in text.split("\n")[:-1]]


@pytest.fixture
def logged(app):
    file = io.StringIO()
    app.ctx.companions.append(GameLog(file))
    return lambda *events: [line for line in read_log(file.getvalue()) if line["event"] in events]


def test_the_log_has_the_deal_and_listens_only_once_play_has_begun(app, logged):
    table = deal(app, setup_for(mode="beginners"))
    [dealt] = logged("hands", "listening")
    assert dealt["hands"] == [list(player.hand) for player in table.referee.state.players]
    app.wait(4000, step_ms=1000)
    assert len(logged("listening")) == 1


def test_the_log_follows_a_game_to_its_end(app, logged):
    table = stage(app, setup_for(), eggs=9)
    for call in ("rooster", PAIR, PAIR, OTHER_PAIR, OTHER_PAIR):
        app.step(1600)
        app.hear(call)
    lines = logged("heard", "match", "end")
    assert [line["event"] for line in lines] == (
        ["heard", "heard", "heard", "match", "heard", "heard", "match", "end"]
    )
    assert (lines[0]["call"], lines[3]["call"], lines[3]["seats"]) == ("rooster", PAIR, [0, 1])
    assert lines[-1]["winners"] == [1]
    assert logged("hands")[-1]["hands"][0] == list(table.referee.state.players[0].hand)


def test_with_no_microphone_the_log_and_the_terminal_say_why(app, logged, capsys):
    app.sound.ears.set_status(Status.MISSING, "Plug one in.")
    stage(app, setup_for())
    assert [line["problem"] for line in logged("listening", "no-microphone")] == ["Plug one in."]
    assert capsys.readouterr().err == "birdcall: Plug one in.\n"


@pytest.mark.parametrize("game", GAME_IDS)
def test_play_goes_straight_into_a_game_and_ends_cleanly_when_terminated(game, tmp_path):
    log = tmp_path / "game.jsonl"
    log.touch()
    command = [sys.executable, "-m", "birdcall", "play", game, "--players=4", "--bots=4"]
    with subprocess.Popen([*command, f"--log={log}"], stderr=subprocess.PIPE, text=True) as play:
        give_up_s = time.monotonic() + 90
        while '"event": "game"' not in log.read_text() and play.poll() is None:
            assert time.monotonic() < give_up_s or play.kill()
            time.sleep(0.1)
        play.send_signal(signal.SIGTERM)
        assert "Traceback" not in play.stderr.read()
    assert play.returncode == 0 or sys.platform == "win32"
    assert read_log(log.read_text())[0]["game"] == game


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("birdy-call --players 7", "3 to 6 players"),
        ("birdy-call --players 3 --bots 4", "--bots 4"),
        ("birdy-call --mode expert", "beginners, full"),
        ("birdy-call --deck nowhere", "no deck in nowhere"),
        ("birdy-call --log nowhere/game.jsonl", "nowhere"),
        ("birdy-call --port 8000", "--phones"),
        ("storm-flock --deck somewhere", "only for birdy-call"),
    ],
)
def test_a_wrong_flag_gets_one_line(flags, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["play", *flags.split()]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
