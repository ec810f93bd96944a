import json

import pytest

from birdcall.cli import main
from birdcall.games.catalog import GAME_IDS


def simulate(capsys, flags):
    assert main(["simulate", *flags.split()]) == 0
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize("game", GAME_IDS)
def test_each_game_gets_a_line_with_its_winners(game, capsys):
    lines = simulate(capsys, f"{game} --players 4 --games 2 --level easy --json")
    assert [set(json.loads(line)["winners"]) <= {0, 1, 2, 3} for line in lines] == [True, True]


def test_a_seed_repeats_a_run_whose_games_differ(capsys):
    flags = "birdy-call --players 3 --games 3 --mode full --json --seed"
    first, again, other = (simulate(capsys, f"{flags} {seed}") for seed in (1, 1, 2))
    assert first == again != other
    assert len(set(first)) == 3


@pytest.mark.parametrize("flag", ["--games=0", "--players=many", "--level=godlike", "--seed=x"])
def test_a_wrong_flag_is_named_in_one_line(flag, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", "birdy-call", flag])
    [line] = capsys.readouterr().err.splitlines()
    assert flag.split("=")[0] in line
