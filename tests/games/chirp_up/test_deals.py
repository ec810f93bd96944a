from datetime import date

import pytest

from birdcall.errors import BirdcallError
from birdcall.games.chirp_up import Mode, Options
from birdcall.games.chirp_up.actions import Place
from birdcall.games.chirp_up.deals import DEAL_COUNT, code_of, deal_of, deck_of
from birdcall.games.chirp_up.ecosystem import Side
from birdcall.games.chirp_up.layout import Layout
from birdcall.games.chirp_up.race import Race
from birdcall.games.chirp_up.solver import daily_deal, is_winnable, solve
from tests.games.chirp_up.rig import FULL, Rig, ecosystem, solitaire


@pytest.mark.parametrize("deal", [0, 1, 123_456_789, DEAL_COUNT - 1])
def test_a_code_gives_back_its_deal_whatever_its_case_and_spaces(deal):
    code = code_of(deal)
    assert deal_of(code) == deal_of(f" {' '.join(code.lower())}\n") == deal


def test_a_code_and_a_day_deal_the_same_cards_in_every_release():
    assert code_of(123_456_789) == "425Q B62K"
    assert deck_of(123_456_789)[:3] == ("remedy", "forest-3", "aquatic-3")
    assert code_of(daily_deal(date(2027, 1, 1))) == "WJSD 382M"


def test_every_single_slip_and_swapped_pair_is_caught():
    code = code_of(123_456_789).replace(" ", "")
    slips = {code[:at] + wrong + code[at + 1 :] for at in range(8) for wrong in "29AKZ"}
    swaps = {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(7)}
    for mistyped in (slips | swaps) - {code}:
        with pytest.raises(BirdcallError, match="mistyped"):
            deal_of(mistyped)


@pytest.mark.parametrize(("code", "cause"), [("", "this has 0"), ("ABCD EFG0", "has '0'")])
def test_a_code_of_the_wrong_shape_says_what_is_wrong(code, cause):
    with pytest.raises(BirdcallError, match=cause):
        deal_of(code)


def test_winnable_only_deals_are_won_by_the_solvers_line():
    for seed in range(10):
        rig = Rig(Race.start(Options(1, Mode.SOLITAIRE, winnable_only=True), seed))
        assert rig.do(0, *solve(rig.layout)).play.outcome.winners == (0,)


def test_the_solver_finds_the_one_side_that_wins():
    # Below, the new row is robbed; above, the thief finds only a Habitat and waits.
    piles = ["kleptoparasite", "aquatic-0"], *[[f"aquatic-{n}"] for n in range(1, 6)]
    rig = solitaire(*piles, stock=[], home=ecosystem(f"forest {FULL}", "shrubbery 0"))
    assert len(rig.layout.moves) == 2
    assert solve(rig.layout)[0] == Place("aquatic-0", Side.ABOVE)


def test_no_line_wins_a_deal_that_the_solver_gives_up_on():
    def can_win(layout):
        return layout.won or any(can_win(layout.after(0, move)[0]) for move in layout.moves)

    verdicts = [is_winnable(deal, easy=False) for deal in range(12)]
    assert verdicts == [can_win(Layout.deal(deck_of(deal), easy=False)) for deal in range(12)]
    assert set(verdicts) == {True, False}
