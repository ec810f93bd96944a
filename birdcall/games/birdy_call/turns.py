"""The "take turns" option: one seat at a time opens a bird, and anyone may answer."""

from collections.abc import Iterator

from birdcall.games.birdy_call.draft import Draft, Timer
from birdcall.games.birdy_call.events import TurnBegan
from birdcall.games.birdy_call.state import GRACE_MS, State
from birdcall.games.protocol import Seat

TURN_MS = 10_000
HINT_MS = 3000


def may_call(state: State, seat: Seat) -> bool:
    return not state.options.take_turns or (seat == state.turn and not state.openings)


def pass_on(draft: Draft) -> None:
    """To the next seat that has a bird to call."""
    state, seats = draft.state, draft.state.options.seats
    if not state.options.take_turns:
        return
    first = 0 if state.turn is None else state.turn + 1
    order = [(first + step) % len(seats) for step in seats]
    seat = next((seat for seat in order if state.players[seat].birds), order[0])
    turn_ms = round(TURN_MS * state.options.chairs[seat].patience)
    draft.update(turn=seat, turn_until_ms=state.now_ms + turn_ms)
    draft.tell(TurnBegan(seat))


def timers(state: State) -> Iterator[Timer]:
    if state.options.take_turns and not state.openings:
        yield state.turn_until_ms + GRACE_MS, pass_on
