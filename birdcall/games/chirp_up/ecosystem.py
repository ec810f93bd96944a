"""Up to three rows on a cylinder of six columns, where 5 touches 0."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from birdcall.games.chirp_up.cards import (
    FACES,
    HABITATS,
    ROW_CARDS,
    ROW_LENGTH,
    Card,
    Cards,
    Habitat,
    mask_of,
    peril_of,
)

FROZEN_TURNS = 2


class Side(StrEnum):
    """Where a card goes: in its own row, or starting one."""

    IN_ROW = "in-row"
    ABOVE = "above"
    BELOW = "below"


@dataclass(frozen=True)
class Row:
    habitat: Habitat
    numbers: tuple[int, ...] = ()  # ascending
    imperilled: bool = False

    @property
    def healthy(self) -> bool:
        return len(self.numbers) == ROW_LENGTH


@dataclass(frozen=True)
class Ecosystem:
    rows: tuple[Row, ...] = ()  # top first
    frozen_turns: int = 0  # turns, or flips, still to be lost to a Global Peril

    @cached_property
    def cards(self) -> Cards:
        return tuple(ROW_CARDS[row.habitat][n] for row in self.rows for n in row.numbers)

    @cached_property
    def perils(self) -> Cards:
        return tuple(peril_of(row.habitat) for row in self.rows if row.imperilled)

    @cached_property
    def mask(self) -> int:
        return mask_of(self.cards + self.perils)

    @cached_property
    def places(self) -> dict[Card, tuple[Side, ...]]:
        """Every card that could be placed now, and where."""
        places: dict[Card, tuple[Side, ...]] = {}
        if not self.frozen_turns:
            for habitat, cards in ROW_CARDS.items():
                for side, numbers in self._openings(habitat):
                    for number in numbers:
                        places[cards[number]] = (*places.get(cards[number], ()), side)
        return places

    @property
    def healthy_rows(self) -> int:
        return sum(row.healthy for row in self.rows)

    def fullest(self, rows: int) -> int:
        """How many cards lie in its fullest `rows` rows."""
        return sum(sorted([len(row.numbers) for row in self.rows])[-rows:])

    def row(self, habitat: Habitat) -> Row | None:
        for row in self.rows:
            if row.habitat == habitat:
                return row
        return None

    def can_imperil(self, habitat: Habitat) -> bool:
        row = self.row(habitat)
        return row is not None and bool(row.numbers) and not (row.healthy or row.imperilled)

    def refusal(self, card: Card, side: Side | None = None) -> str | None:
        """The rule that keeps `card` from `side`, or from every side if none is given."""
        if (sides := self.places.get(card)) and (side is None or side in sides):
            return None
        face = FACES[card]
        if face.number < 0:
            return f"{face.name} is a Special: it does not go in a row."
        if self.frozen_turns:
            return "The Global Peril stops this Ecosystem from placing cards."
        habitat, row = HABITATS[face.habitat], self.row(face.habitat)
        if card in self.cards:
            return f"{face.name} is already there: one card to a space."
        if row and row.imperilled:
            return f"A Peril closes the {habitat} row until a Remedy clears it."
        if row is None:
            return f"A new {habitat} row must start just above or below another {face.number}."
        if sides:
            return f"Each habitat has one row, and {habitat} has its place already."
        before, after = _beside(face.number)
        return (
            f"{face.name} must touch a card: {habitat} {before} or {after} beside it, "
            f"or another {face.number} just above or below."
        )

    def with_card(self, card: Card, side: Side) -> "Ecosystem":
        face = FACES[card]
        if row := self.row(face.habitat):
            numbers = tuple(sorted((*row.numbers, face.number)))
            return self._with_row(Row(row.habitat, numbers))
        row = Row(face.habitat, (face.number,))
        rows = (row, *self.rows) if side is Side.ABOVE else (*self.rows, row)
        return Ecosystem(rows, self.frozen_turns)

    def _without(self, card: Card) -> "Ecosystem":
        """Less one of its `cards` or `perils`."""
        face = FACES[card]
        row = self._started(face.habitat)
        numbers = tuple(number for number in row.numbers if number != face.number)
        return self._with_row(Row(row.habitat, numbers, row.imperilled and card in self.cards))

    def struck_by(self, special: Card, victim: Card | None) -> "Ecosystem":
        """After a Peril, a Global Peril, a Remedy or a Kleptoparasite."""
        if victim:
            return self._without(victim)
        if habitat := FACES[special].habitat:
            return self._with_row(replace(self._started(habitat), imperilled=True))
        return self.frozen_for(FROZEN_TURNS)

    def frozen_for(self, turns: int) -> "Ecosystem":
        return Ecosystem(self.rows, turns)

    def _started(self, habitat: Habitat) -> Row:
        row = self.row(habitat)
        assert row is not None
        return row

    def _with_row(self, changed: Row) -> "Ecosystem":
        rows = [changed if row.habitat == changed.habitat else row for row in self.rows]
        for outer in (0, -1):  # a bare row keeps its place only between two others
            while rows and not (rows[outer].numbers or rows[outer].imperilled):
                del rows[outer]
        return Ecosystem(tuple(rows), self.frozen_turns)

    def _openings(self, habitat: Habitat) -> list[tuple[Side, set[int]]]:
        anywhere = set() if self.cards else set(range(ROW_LENGTH))
        if not self.rows:
            return [(Side.IN_ROW, anywhere)]
        for index, row in enumerate(self.rows):
            if row.habitat == habitat:
                if row.imperilled:
                    return []
                touching = anywhere.union(*map(_beside, row.numbers))
                for neighbour in self.rows[max(index - 1, 0) : index + 2]:
                    touching.update(neighbour.numbers)
                return [(Side.IN_ROW, touching.difference(row.numbers))]
        return [
            (Side.ABOVE, anywhere.union(self.rows[0].numbers)),
            (Side.BELOW, anywhere.union(self.rows[-1].numbers)),
        ]


def _beside(number: int) -> tuple[int, int]:
    return (number - 1) % ROW_LENGTH, (number + 1) % ROW_LENGTH
