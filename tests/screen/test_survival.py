import shutil
from pathlib import Path
from random import Random

import pytest

from benchmarks.kills import kill_once
from birdcall.games.catalog import GAME_IDS
from birdcall.screen.starting import resume_game
from tests.screen.monkey import shake


@pytest.mark.parametrize(
    "way_in",
    [(), ("settings",), ("practice",), ("voices",), *((game, "play") for game in GAME_IDS)],
    ids=lambda way_in: "-".join(("menu", *way_in)),
)
def test_random_taps_keys_and_resizes_raise_nothing(app, monkeypatch, way_in):
    monkeypatch.setattr("secrets.randbits", Random(1).getrandbits)  # the deals
    app.resize((640, 360))
    for name in way_in:
        app.click(name)
    assert len(shake(app, Random(1), inputs=120)) > 1


def test_the_first_format_of_each_games_save_resumes(app, home):
    shutil.copytree(
        Path(__file__).parents[1] / "storage" / "samples" / "v1", home, dirs_exist_ok=True
    )
    for game_id in GAME_IDS:
        resume_game(app.ctx, home / "saves" / f"{game_id}.json")
        app.step()
        app.click("resume")
        assert app.scene.referee.game.id == game_id
        assert "Zoë" in app.text


def test_a_killed_game_resumes_having_lost_at_most_its_last_move(home):
    rng = Random(1)
    assert max(kill_once(home, "birdy-call", rng) for _ in range(2)) <= 1
