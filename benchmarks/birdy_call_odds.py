"""How long games of Birdy Call last and how often they tie, with every pair matched at once.

python -m benchmarks.birdy_call_odds [GAMES]
"""

import sys
from random import Random
from statistics import mean

from birdcall.games.birdy_call import GAME, corrections, rules
from birdcall.games.birdy_call.actions import Award
from birdcall.games.birdy_call.options import HAND_SIZES


def play_perfectly(players: int, seed: int) -> rules.Result:
    state, rng = GAME.start(GAME.options(players, "beginners", frozenset()), seed), Random(seed)
    while (result := rules.outcome(state)) is None:
        if state.started and (birds := corrections.awardable(state)):
            state, _ = GAME.apply(state, None, Award(rng.choice(birds)))
        else:
            state, _ = GAME.advance(state, state.clock_ms + rules.STALL_MS)
    return result


def main(games: int = 1000) -> None:
    print("players  matches  tied on eggs  drawn")
    for players in HAND_SIZES:
        results = [play_perfectly(players, seed) for seed in range(games)]
        matches = mean(result.matches for result in results)
        tied = mean(result.eggs.count(max(result.eggs)) > 1 for result in results)
        drawn = mean(len(result.winners) > 1 for result in results)
        print(f"{players:7}  {matches:7.1f}  {tied:12.1%}  {drawn:5.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
