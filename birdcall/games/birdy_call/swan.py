"""The Mute Swan: hush and lay your hand down, or pay two eggs. Its times are by the clock."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from birdcall.games.birdy_call.draft import Draft, Timer, without
from birdcall.games.birdy_call.events import LaidDown, SwanEnded
from birdcall.games.birdy_call.state import State, Swan, Verdict
from birdcall.games.protocol import Seat

COUNTS = 10
COUNT_MS = 1000
FINE = 2
HANDS_FREE_COUNTS = 3  # with nobody tapping, a lull sooner than this may be chance
NAMING_MS = 15_000


def land(draft: Draft, owner: Seat) -> None:
    state, chairs = draft.state, draft.state.options.chairs
    others = _bound(state, owner)
    count_ms = round(COUNT_MS * max((chairs[seat].patience for seat in others), default=1))
    holding = tuple(s for s in others if not (state.options.hands_free and chairs[s].face_up))
    settled = len(holding) == len(others)
    _review(Swan(owner, state.clock_ms, count_ms, holding, settled=settled), draft)


def lay_down(draft: Draft, swan: Swan, seat: Seat) -> None:
    after_ms = draft.state.clock_ms - swan.since_ms
    draft.tell(LaidDown(seat, after_ms))
    down = (*swan.down, (seat, after_ms))
    _review(replace(swan, holding=without(swan.holding, seat), down=down), draft)


def set_noise(draft: Draft, swan: Swan, noisy: bool) -> None:
    if swan.naming_until_ms is None:
        _review(replace(swan, noisy=noisy), draft)


def nameable(state: State, swan: Swan) -> tuple[Seat, ...]:
    """Whom the table may name now. Bots make no noise, but may be the last to hush."""
    if swan.naming_until_ms is None:
        return ()
    chairs = state.options.chairs
    return tuple(s for s in _bound(state, swan.owner) if not (swan.expired and chairs[s].bot))


def finish(swan: Swan, named: Iterable[Seat], draft: Draft) -> None:
    fines = tuple((seat, -draft.add_eggs(seat, -FINE)) for seat in sorted({*swan.holding, *named}))
    state = draft.state
    draft.update(
        swan=None,
        waited_ms=state.waited_ms + state.clock_ms - swan.since_ms,
        resumed_ms=state.clock_ms,
        verdict=Verdict("swan", fines),
    )
    draft.tell(SwanEnded(fines, swan.expired))


def timers(swan: Swan) -> Iterator[Timer]:
    if swan.naming_until_ms is not None:
        yield swan.naming_until_ms, partial(finish, swan, ())
    elif swan.settled:
        yield swan.since_ms + COUNTS * swan.count_ms, partial(_review, replace(swan, expired=True))
    else:
        settled_ms = swan.since_ms + HANDS_FREE_COUNTS * swan.count_ms
        yield settled_ms, partial(_review, replace(swan, settled=True))


def _bound(state: State, owner: Seat) -> list[Seat]:
    return [s for s, chair in enumerate(state.options.chairs) if s != owner and not chair.exempt]


def _review(swan: Swan, draft: Draft) -> None:
    """End the count if it is over, asking the table for what only the table can know."""
    draft.update(swan=swan)
    state, chairs = draft.state, draft.state.options.chairs
    bound = _bound(state, swan.owner)
    noisy = swan.noisy and not all(chairs[seat].bot for seat in bound)
    if not swan.expired and (swan.holding or noisy or not swan.settled):
        return
    if noisy if swan.expired else len(swan.down) < len(bound):
        draft.update(swan=replace(swan, naming_until_ms=state.clock_ms + NAMING_MS))
    elif swan.expired or len(swan.down) < 2:  # one player alone has nobody to be slower than
        finish(swan, (), draft)
    else:
        slowest, _ = max(reversed(swan.down), key=lambda down: down[1] / chairs[down[0]].patience)
        finish(swan, [slowest], draft)
