"""A knockout bracket of two-player games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from birdcall.errors import BirdcallError
from birdcall.games.chirp_up.options import Mode, Options
from birdcall.games.protocol import Level
from birdcall.games.shuffle import shuffled

MOST_ENTRANTS = 16
MODES = (Mode.STANDARD, Mode.SPECIAL_6, Mode.BIRD_BATTLE)


class Victory(StrEnum):
    ONE_ROUND = "one-round"
    TWO_ROUNDS = "two-rounds"
    SAVE_EM_ALL = "save-em-all"  # one round, to three Healthy rows


@dataclass(frozen=True)
class Entrant:
    name: str
    bot: Level | None = None


@dataclass(frozen=True)
class Tie:
    """One box of the bracket. A side is None until it is decided, or for a bye."""

    sides: tuple[int | None, int | None]  # indexes into the entrants
    winner: int | None


@dataclass(frozen=True)
class Tournament:
    entrants: tuple[Entrant, ...]
    mode: Mode
    victory: Victory
    winners: tuple[int, ...] = ()  # of each game, in the order played

    def __post_init__(self) -> None:
        if not 2 <= len(self.entrants) <= MOST_ENTRANTS:
            raise BirdcallError(f"A tournament takes 2 to {MOST_ENTRANTS} names.")
        if self.mode not in MODES:
            raise BirdcallError(f"A tournament cannot be played as {self.mode.label}.")
        if self.mode.is_race and self.victory is not Victory.ONE_ROUND:
            raise BirdcallError("A Bird Battle is one race, to two Healthy rows.")
        if not set(self.winners) <= set(range(len(self.entrants))):
            raise BirdcallError("A winner is not in the tournament.")

    @classmethod
    def draw(
        cls, entrants: Sequence[Entrant], mode: Mode, victory: Victory, seed: int
    ) -> "Tournament":
        return cls(shuffled(entrants, seed, "bracket"), mode, victory)

    @property
    def options(self) -> Options:
        return Options(
            2,
            self.mode,
            rounds_to_win=2 if self.victory is Victory.TWO_ROUNDS else 1,
            three_rows=self.victory is Victory.SAVE_EM_ALL,
            winnable_only=self.mode.is_race,
        )

    @property
    def rounds(self) -> list[list[Tie]]:
        """From the first round to the final. Byes are spread out, and last one round."""
        order = [0]
        while len(order) < len(self.entrants):
            order = [each for rank in order for each in (rank, 2 * len(order) - 1 - rank)]
        field = [rank if rank < len(self.entrants) else None for rank in order]
        results = iter(self.winners)
        rounds: list[list[Tie]] = []
        while len(field) > 1:
            ties = []
            for first, second in zip(field[::2], field[1::2], strict=True):
                bye = not rounds and second is None
                ties.append(Tie((first, second), first if bye else next(results, None)))
            rounds.append(ties)
            field = [tie.winner for tie in ties]
        return rounds

    @property
    def next_pair(self) -> tuple[int, int] | None:
        for ties in self.rounds:
            for tie in ties:
                first, second = tie.sides
                if tie.winner is None and first is not None and second is not None:
                    return first, second
        return None

    @property
    def champion(self) -> Entrant | None:
        return None if self.next_pair else self.entrants[self.winners[-1]]

    def after(self, winning_seats: Sequence[int]) -> "Tournament":
        """Record the game of `next_pair`. A dead heat changes nothing: they play again."""
        pair = self.next_pair
        if pair is None or len(winning_seats) != 1:
            return self
        return replace(self, winners=(*self.winners, pair[winning_seats[0]]))
