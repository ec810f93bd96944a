"""The course of a game: the deal, each action and timer, and the result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from birdcall.birds import ANGRY
from birdcall.games.birdy_call import actions as do
from birdcall.games.birdy_call import (
    alone,
    calls,
    corrections,
    eggstras,
    legal,
    mockingbird,
    robin,
    swan,
    turns,
)
from birdcall.games.birdy_call.draft import Draft, Timer, twice
from birdcall.games.birdy_call.events import Calling, Stalled, Started
from birdcall.games.birdy_call.options import Options
from birdcall.games.birdy_call.state import COUNTDOWN_MS, Player, State
from birdcall.games.protocol import Event, IllegalActionError, Outcome, Seat
from birdcall.games.shuffle import shuffled
from birdcall.words import counted, listed

STALL_MS = 3000


@dataclass(frozen=True)
class Result(Outcome):
    eggs: tuple[int, ...]
    cards: tuple[int, ...]
    matches: int  # pairs within one hand included

    @property
    def drawn(self) -> bool:
        return len(self.winners) > 1

    @property
    def tie_broken(self) -> bool:
        return bool(self._pipped)

    def explained(self, names: Sequence[str]) -> str:
        level, held = f"Level on {counted(max(self.eggs), 'egg')}", self.cards[self.winners[0]]
        if self._pipped:
            others = listed([f"{names[seat]}’s {self.cards[seat]}" for seat in self._pipped])
            return f"{level}, so the smaller hand decides: {counted(held, 'card')} to {others}"
        return f"{level} and {counted(held, 'card')}" if self.drawn else super().explained(names)

    @property
    def _pipped(self) -> list[Seat]:
        leaders = (seat for seat, eggs in enumerate(self.eggs) if eggs == max(self.eggs))
        return [seat for seat in leaders if seat not in self.winners]


@dataclass(frozen=True)
class SharedWin(Result):
    """Two players are both in every match, so they were never rivals."""

    @property
    def drawn(self) -> bool:
        return False


def start(options: Options, seed: int) -> State:
    cards, size = shuffled(options.cards, seed), options.hand_size
    if options.little_birds:
        draft = Draft(State(options, seed, (Player(()),) * len(options.chairs), cards))
        for seat in [*options.seats] * size:
            draft.draw(seat, 1)
        return draft.state
    players = tuple(Player(cards[seat * size : (seat + 1) * size]) for seat in options.seats)
    return State(options, seed, players, deck=cards[len(players) * size :])


def legal_actions(state: State, seat: Seat | None) -> tuple[do.Action, ...]:
    if seat is None:
        return tuple(legal.for_room(state))
    return tuple(legal.for_seat(state, seat)) if seat in state.options.seats else ()


def apply(state: State, seat: Seat | None, action: do.Action) -> tuple[State, list[Event]]:
    if not _is_legal(state, seat, action):
        raise IllegalActionError(legal.refusal(state, seat, action))
    draft = Draft(state)
    if seat is None:
        _act_for_room(draft, action)
    else:
        _act_for_seat(draft, seat, action)
    _settle(draft)
    return draft.state, draft.events


def advance(state: State, now_ms: int) -> tuple[State, list[Event]]:
    draft = Draft(state)
    while (timer := _next_timer(draft.state)) and timer[0] <= now_ms:
        due_ms, fire = timer
        draft.update(clock_ms=max(draft.state.clock_ms, due_ms))
        fire(draft)
        _settle(draft)
    draft.update(clock_ms=max(draft.state.clock_ms, now_ms))
    return draft.state, draft.events


def next_deadline_ms(state: State) -> int | None:
    timer = _next_timer(state)
    return timer[0] if timer else None


def outcome(state: State) -> Result | None:
    if not state.over:
        return None
    eggs = tuple(player.eggs for player in state.players)
    cards = tuple(len(player.hand) for player in state.players)
    if len(state.players) == 2:
        reason = "you filled both nests together"
        return SharedWin(tuple(state.options.seats), reason, eggs, cards, state.matches)
    leaders = [seat for seat in state.options.seats if eggs[seat] == max(eggs)]
    fewest = min(cards[seat] for seat in leaders)
    winners = tuple(seat for seat in leaders if cards[seat] == fewest)
    if len(winners) > 1:
        reason = "a draw on eggs and cards"
    else:
        reason = "most eggs" if len(leaders) == 1 else "level on eggs, with fewer cards"
    return Result(winners, reason, eggs, cards, state.matches)


def _is_legal(state: State, seat: Seat | None, action: do.Action) -> bool:
    if seat is None:
        match action:
            case do.Hear() | do.Noise():  # a room makes what sounds it likes
                return action.seat in (None, *state.options.seats)
            case do.Reseat():
                return action.seat in state.options.seats
            case do.Name() if state.swan and action.seats:
                return set(action.seats) <= set(swan.nameable(state, state.swan))
    return action in legal_actions(state, seat)


def _act_for_seat(draft: Draft, seat: Seat, action: do.Action) -> None:
    state = draft.state
    match action:
        case do.Call(bird) if not alone.fumbles(draft, seat, bird):
            calls.begin_call(draft, seat, bird)
        case do.PutForward(card, call) if opening := state.opening(call):
            calls.put_forward(draft, seat, card, opening)
        case do.PlayEggstra():
            eggstras.play(draft, seat, action)
        case do.LayDown() if state.swan:
            swan.lay_down(draft, state.swan, seat)
        case do.Squawk():
            draft.tell(Calling(seat, ANGRY.id))
            robin.raise_alarm(draft, state.now_ms, seat)


def _act_for_room(draft: Draft, action: do.Action) -> None:
    state = draft.state
    match action:
        case do.Hear():
            _hear(draft, action)
        case do.Noise() if state.swan and not state.over:
            swan.set_noise(draft, state.swan, action)
        case do.Name(seats) if state.swan:
            swan.finish(state.swan, seats, draft)
        case do.TakeBack() if state.verdict:
            corrections.take_back(draft, state.verdict)
        case do.Award(bird):
            corrections.award(draft, bird)
        case do.Reseat(seat, chair):
            chairs = (*state.options.chairs[:seat], chair, *state.options.chairs[seat + 1 :])
            draft.update(options=replace(state.options, chairs=chairs))


def _hear(draft: Draft, heard: do.Hear) -> None:
    state = draft.state
    by_bot = heard.seat is not None and state.options.chairs[heard.seat].bot
    if not state.started or state.over or by_bot or heard.end_ms < state.resumed_ms:
        return
    waited_ms = state.waited_ms
    in_play = replace(heard, start_ms=heard.start_ms - waited_ms, end_ms=heard.end_ms - waited_ms)
    if state.swan:
        swan.name_by_voice(draft, state.swan, heard)
    elif heard.call == ANGRY.id:
        robin.raise_alarm(draft, in_play.start_ms, heard.seat)
    elif state.is_mocked(heard.call):
        mockingbird.hear(draft, in_play)
    elif heard.call in state.options.birds:
        calls.hear(draft, in_play)


def _settle(draft: Draft) -> None:
    """Carry out all that follows by itself from a change."""
    if not draft.state.started or draft.state.swan:
        return
    draft.lay_pairs()
    while not draft.state.over and calls.flip_ready_cards(draft):
        draft.lay_pairs()
    eggstras.schedule_self_play(draft)
    turns.settle(draft)
    state = draft.state
    if twice(bird for player in state.players for bird in player.birds):
        draft.update(stalled_ms=None)
    elif state.stalled_ms is None:
        draft.update(stalled_ms=state.now_ms)


def _next_timer(state: State) -> Timer | None:
    """The earliest, by the referee's clock."""
    if not state.started:
        return COUNTDOWN_MS, _begin
    if state.over:
        return None
    if state.swan:
        return next(swan.timers(state.swan))
    timer = min(_play_timers(state), key=lambda timer: timer[0], default=None)
    return timer and (timer[0] + state.waited_ms, timer[1])


def _play_timers(state: State) -> Iterator[Timer]:
    for timers in (calls.timers, mockingbird.timers, robin.timers, eggstras.timers, turns.timers):
        yield from timers(state)
    if state.stalled_ms is not None:
        yield state.stalled_ms + STALL_MS, _all_draw


def _begin(draft: Draft) -> None:
    draft.update(started=True)
    draft.tell(Started())


def _all_draw(draft: Draft) -> None:
    draft.update(stalled_ms=None)
    draft.tell(Stalled())
    for seat in draft.state.options.seats:
        draft.draw(seat, 1)
