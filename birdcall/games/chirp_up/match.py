"""A game with hands: rounds, their score, undo, and what each seat may see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from birdcall.games.chirp_up import events, turns
from birdcall.games.chirp_up.actions import Action, NextRound, Undo
from birdcall.games.chirp_up.cards import Cards
from birdcall.games.chirp_up.ecosystem import Ecosystem
from birdcall.games.chirp_up.options import Options
from birdcall.games.chirp_up.table import Courtship, Phase, Table, legal_moves, refusal
from birdcall.games.protocol import Event, IllegalActionError, Outcome, Seat
from birdcall.games.shuffle import roll

NOTHING_TO_UNDO = "Undo goes back only as far as the last revealed card."


@dataclass(frozen=True)
class TableView:
    """`hand` and `brought` are the viewer's own; the room has neither."""

    options: Options
    seat: Seat | None
    hand: Cards
    brought: Cards
    hand_sizes: tuple[int, ...]
    brought_sizes: tuple[int, ...]
    ecosystems: tuple[Ecosystem, ...]  # by team, which is `seat % len(ecosystems)`
    wins: tuple[int, ...]  # by team
    round: int
    draw_size: int
    discards: Cards  # face up, the top last
    hold: Cards  # face up
    turn: Seat
    phase: Phase
    waiting_for: tuple[Seat, ...]
    courtship: Courtship | None


@dataclass(frozen=True)
class Match:
    options: Options
    seed: int
    table: Table
    wins: tuple[int, ...]
    chosen: tuple[Cards, ...]  # each seat's Special 6, which return every round
    undoer: Seat | None = None
    trail: tuple[Table, ...] = ()  # what `undoer` can go back to

    @classmethod
    def start(cls, options: Options, seed: int) -> "Match":
        chosen = ((),) * options.players
        table = turns.deal(options, roll(seed, "round", 1), 0, chosen)
        return cls(options, seed, table, (0,) * options.teams, chosen)

    @property
    def round(self) -> int:
        return sum(self.wins) + (self.table.phase is not Phase.OVER)

    @property
    def outcome(self) -> Outcome | None:
        most = max(self.wins)
        if most < self.options.rounds_to_win:
            return None
        reason = "won the round" if most == 1 else f"won {most} rounds of {self.round}"
        return Outcome(self.options.seats_of(self.wins.index(most)), reason)

    def legal_actions(self, seat: Seat | None) -> Sequence[Action]:
        if self.table.phase is Phase.OVER:
            return [] if self.outcome else [NextRound()]
        if seat is None:
            return []
        moves = legal_moves(self.table, seat)
        return [*moves, Undo()] if self.trail and seat == self.undoer else moves

    def apply(self, seat: Seat | None, action: Action) -> tuple["Match", Sequence[Event]]:
        if self.table.phase is Phase.OVER and action in self.legal_actions(seat):
            return self._next_round()
        if seat is None:
            raise IllegalActionError("Only a player can do that.")
        if isinstance(action, Undo):
            if not self.trail or seat != self.undoer:
                raise IllegalActionError(NOTHING_TO_UNDO)
            return replace(self, table=self.trail[-1], trail=self.trail[:-1]), [events.Undone(seat)]
        if rule := refusal(self.table, seat, action):
            raise IllegalActionError(rule)
        move = turns.Move(self.table, self.options, self._round_seed(self.round))
        move.make(seat, action)
        after = self._after(seat, move)
        if after.outcome:
            move.events.append(events.Tallied(after.table.deeds))
        return after, move.events

    def view(self, seat: Seat | None) -> TableView:
        table = self.table
        return TableView(
            options=self.options,
            seat=seat,
            hand=() if seat is None else table.hands[seat],
            brought=() if seat is None else table.brought[seat],
            hand_sizes=tuple(map(len, table.hands)),
            brought_sizes=tuple(map(len, table.brought)),
            ecosystems=table.ecosystems,
            wins=self.wins,
            round=self.round,
            draw_size=len(table.draw),
            discards=table.discards,
            hold=table.hold,
            turn=table.turn,
            phase=table.phase,
            waiting_for=table.waiting_for,
            courtship=table.courtship,
        )

    def _round_seed(self, number: int) -> int:
        return roll(self.seed, "round", number)

    def _after(self, seat: Seat, move: turns.Move) -> "Match":
        wins, won = self.wins, move.table.phase is Phase.OVER
        if won:
            team = self.table.team_of(seat)
            wins = turns.swap(wins, team, wins[team] + 1)
        chosen = move.table.brought if self.table.phase is Phase.BRING else self.chosen
        earlier = self.trail if seat == self.undoer else ()
        trail = () if move.revealed or won else (*earlier, self.table)
        return Match(self.options, self.seed, move.table, wins, chosen, seat, trail)

    def _next_round(self) -> tuple["Match", Sequence[Event]]:
        number, starter = self.round + 1, self.round % self.options.players
        table = turns.deal(self.options, self._round_seed(number), starter, self.chosen)
        match = replace(self, table=replace(table, deeds=self.table.deeds))
        return match, [events.RoundBegan(number), events.TurnBegan(starter)]
