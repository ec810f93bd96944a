"""Carries out one action: Round 1, the offer, a lone attempt, Round 2 and the refill."""

from dataclasses import replace
from typing import Any

from birdcall.games.protocol import Event, IllegalActionError, Seat
from birdcall.games.storm_flock import events
from birdcall.games.storm_flock.actions import (
    Action,
    Ask,
    GoAlone,
    Pass,
    Play,
    Reveal,
    SetHidden,
    Stay,
    Stop,
)
from birdcall.games.storm_flock.emblems import Card
from birdcall.games.storm_flock.groups import Group
from birdcall.games.storm_flock.rules import legal_actions
from birdcall.games.storm_flock.state import (
    HAND_SIZE,
    STORMS_A_GAME,
    Answer,
    Laid,
    Phase,
    Pile,
    Result,
    State,
    cards_in,
    clockwise,
)
from birdcall.games.storm_flock.storms import Storm, Way

_WHAT_THE_PHASE_ALLOWS = {
    Phase.ROUND_1: "Round 1 takes a complete win: the solo bird or the whole same-species flock.",
    Phase.OFFER: "First choose whether to go alone.",
    Phase.ALONE: "Going alone, play one of your birds at a time, or stop.",
    Phase.ROUND_2: "In Round 2 everyone plays exactly one of their birds.",
}


def apply(state: State, seat: Seat | None, action: Action) -> tuple[State, list[Event]]:
    if not _is_legal(state, seat, action):
        raise IllegalActionError(_why_not(state, seat, action))
    table = _Table(state)
    if seat is None or isinstance(action, Reveal):
        table.reveal()
    else:
        table.act(seat, action)
    return table.state, table.events


def _is_legal(state: State, seat: Seat | None, action: Action) -> bool:
    legal = legal_actions(state, seat)
    if isinstance(action, Play):  # in any order
        return sorted(action.cards) in (sorted(a.cards) for a in legal if isinstance(a, Play))
    return action in legal


def _why_not(state: State, seat: Seat | None, action: Action) -> str:
    if state.phase is Phase.OVER:
        return "The game is over."
    if isinstance(action, Ask | SetHidden) and state.options.silent:
        return "In Silent Mode nobody asks, and every hand stays hidden."
    if isinstance(action, SetHidden):
        return f"That hand is already {'hidden' if action.hidden else 'open'}."
    if state.phase is Phase.CALM:
        return f"Turn over storm {len(state.results) + 1} first."
    if isinstance(action, Reveal):
        return "This storm is not over yet."
    if isinstance(action, Ask):
        return "Ask about a mark that nobody has asked about during this storm."
    if isinstance(action, GoAlone) and not state.may_go_alone:
        return "Hard mode allows one lone attempt a game."
    return _WHAT_THE_PHASE_ALLOWS[state.phase] if seat == state.turn else "It is not your turn."


class _Table:
    """A state on its way to the next, and the events so far."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []
        self._storm: Storm = state.storms[len(state.results)]
        self._ways = self._storm.ways(state.options.players)
        self._order = clockwise(state.lead, state.options.players)

    def reveal(self) -> None:
        self.events.append(events.StormRevealed(len(self.state.results) + 1, self._storm))
        self._begin(Phase.ROUND_1)

    def act(self, seat: Seat, action: Action) -> None:
        match action:
            case Play(cards):
                self._play(seat, cards)
            case Pass():
                self.events.append(events.Passed(seat))
                if not self._hand_on(seat):
                    self._begin(Phase.OFFER if self.state.may_go_alone else Phase.ROUND_2)
            case Stay():
                self.events.append(events.Stayed(seat))
                if not self._hand_on(seat):
                    self._begin(Phase.ROUND_2)
            case GoAlone():
                self._set(phase=Phase.ALONE, lone_attempts=self.state.lone_attempts + 1)
                self.events.append(events.PhaseBegan(Phase.ALONE, seat))
            case Stop():
                self._stop(seat)
            case Ask(group):
                self._ask(seat, group)
            case SetHidden(hidden):
                self._set(hidden=self.state.hidden ^ {seat})
                self.events.append(events.HandTurned(seat, hidden))

    def _begin(self, phase: Phase) -> None:
        first = next((seat for seat in self._order if self.state.hands[seat]), None)
        self._set(phase=phase, turn=first)
        if first is None:
            self._end(Pile.LOST)
        elif phase is not Phase.ROUND_1:
            self.events.append(events.PhaseBegan(phase, first))

    def _hand_on(self, seat: Seat) -> bool:
        """Give the turn to the next seat that has cards, unless the round has gone full circle."""
        for later in self._order[self._order.index(seat) + 1 :]:
            if self.state.hands[later]:
                self._set(turn=later)
                return True
        return False

    def _play(self, seat: Seat, cards: tuple[Card, ...]) -> None:
        self._set_hand(seat, tuple(card for card in self.state.hands[seat] if card not in cards))
        self._set(laid=self.state.laid + tuple(Laid(seat, card) for card in cards))
        self.events.append(events.Played(seat, cards))
        laid = cards_in(self.state.laid)
        if self.state.phase is Phase.ROUND_2:
            # Everyone pays, even once the flock is complete.
            if not self._hand_on(seat):
                mixed = self._ways.mixed
                self._end(Pile.TEAM, mixed) if mixed.met_by(laid) else self._end(Pile.LOST)
            return
        if self.state.phase is Phase.ALONE:
            self._refill(seat)
        if way := next((way for way in self._ways if way.met_by(laid)), None):
            self._end(Pile.PERSONAL, way, seat)
        elif not self.state.hands[seat]:
            self._stop(seat)

    def _stop(self, seat: Seat) -> None:
        self.events.append(events.Stopped(seat))
        self._clear_table()  # the answers too, as that hand has changed
        self._begin(Phase.ROUND_2)

    def _ask(self, asker: Seat, group: Group) -> None:
        holders = tuple(
            seat
            for seat, hand in enumerate(self.state.hands)
            if seat != asker and not group.cards.isdisjoint(hand)
        )
        answer = Answer(asker, group, holders)
        self._set(answers=(*self.state.answers, answer))
        self.events.append(events.Asked(answer))

    def _end(self, pile: Pile, way: Way | None = None, seat: Seat | None = None) -> None:
        state = self.state
        kind = way.kind if way else None
        result = Result(self._storm, pile, state.phase, kind, seat, state.laid)
        self.events.append(events.StormEnded(result))
        self._clear_table()
        for each in self._order:
            self._refill(each)
        results = (*state.results, result)
        phase = Phase.OVER if len(results) == STORMS_A_GAME else Phase.CALM
        self._set(results=results, phase=phase, turn=None, lead=self._order[1])

    def _clear_table(self) -> None:
        self._set(discard=self.state.discard + cards_in(self.state.laid), laid=(), answers=())

    def _refill(self, seat: Seat) -> None:
        hand, draw = self.state.hands[seat], self.state.draw
        if drawn := draw[: HAND_SIZE - len(hand)]:
            self._set_hand(seat, hand + drawn)
            self._set(draw=draw[len(drawn) :])
            self.events.append(events.Drew(seat, len(drawn)))

    def _set_hand(self, seat: Seat, hand: tuple[Card, ...]) -> None:
        hands = self.state.hands
        self._set(hands=(*hands[:seat], hand, *hands[seat + 1 :]))

    def _set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)
