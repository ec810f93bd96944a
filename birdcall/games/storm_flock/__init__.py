"""Storm Flock: 52 state birds against twelve storms, everyone on one side."""

from collections.abc import Sequence

from birdcall.games.protocol import Event, Game, Level, Seat
from birdcall.games.storm_flock import bots, rules, turns
from birdcall.games.storm_flock.actions import Action
from birdcall.games.storm_flock.state import Options, State
from birdcall.games.storm_flock.storms import MODES
from birdcall.games.storm_flock.view import View, view_of


class StormFlock:
    """Nothing in this game runs on a timer, so nobody is ever hurried."""

    id = "storm-flock"
    title = "Storm Flock"
    modes: tuple[str, ...] = MODES
    state_type = State

    start = staticmethod(rules.deal)
    legal_actions = staticmethod(rules.legal_actions)
    apply = staticmethod(turns.apply)
    view = staticmethod(view_of)
    outcome = staticmethod(rules.tally)
    plan = staticmethod(bots.plan)

    def options(self, players: int, mode: str, bots: frozenset[Seat]) -> Options:
        return rules.check(Options(players, mode))

    def advance(self, state: State, now_ms: int) -> tuple[State, Sequence[Event]]:
        return state, ()

    def next_deadline_ms(self, state: State) -> None:
        return None

    def thinks_long(self, view: View, level: Level) -> bool:
        return False


GAME: Game[Options, State, Action, View] = StormFlock()
