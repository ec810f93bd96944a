"""Where a guest sits before the deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from birdcall.games.protocol import Level, Seat
from birdcall.household.players import Player, newcomer
from birdcall.household.setup import Setup


def seat_held(setup: Setup, phone: str) -> Seat | None:
    return next((seat for seat, player in enumerate(setup.players) if player.phone == phone), None)


def own_seat(setup: Setup, person: Player) -> Seat | None:
    return next((seat for seat in setup.people if setup.players[seat].id == person.id), None)


def claimed(setup: Setup, person: Player) -> Setup:
    """With this person's own seat, if they have one, on their phone."""
    if (seat := own_seat(setup, person)) is None:
        return setup
    return setup.with_player(seat, replace(setup.players[seat], on_phone=True, phone=person.phone))


def taken_by(sitter: Player, person: Player) -> Player:
    """The badge and the phone stay with the seat. Somebody else brings their own helps."""
    if person.id == sitter.id:
        return replace(sitter, name=person.name)
    kept = {name: getattr(sitter, name) for name in ("bird", "level", "on_phone", "phone")}
    return replace(person, **kept)


@dataclass(frozen=True)
class Seating:
    """The table as the host laid it, and how far guests may change it."""

    laid: Setup
    counts: Sequence[int]  # how many seats it may have
    bots_yield: bool

    def with_guests(self, people: Sequence[Player]) -> Setup:
        """Those who fit, in their order of arrival."""
        setup = self.laid
        for person in people:
            setup = claimed(setup, person)
        for person in people:
            if own_seat(setup, person) is None:
                setup = self._with_newcomer(setup, person)
        return setup

    def _with_newcomer(self, setup: Setup, person: Player) -> Setup:
        """An unnamed person's seat, a bot's or a new one, in that order."""
        players = list(setup.players)
        free = [
            *(s for s, p in enumerate(players) if p.is_unnamed and not p.on_phone),
            *(seat for seat in setup.bots if self.bots_yield and not players[seat].on_phone),
        ]
        if not free:
            wanted = next((count for count in self.counts if count > len(players)), None)
            if wanted is None:
                return setup
            free = [len(players)]
            while len(players) < wanted:  # some modes go from two seats straight to four
                players.append(newcomer(players, Level.MEDIUM))
        seat = free[0]
        taken = {player.bird for other, player in enumerate(players) if other != seat}
        bird = players[seat].bird if person.bird in ("", *taken) else person.bird
        seated = person if person.bird else replace(players[seat], name=person.name, id=person.id)
        players[seat] = replace(seated, bird=bird, level=None, on_phone=True, phone=person.phone)
        for other, player in enumerate(players):
            if player.is_bot and player.name.casefold() == person.name.casefold():
                rest = [replace(each, name=each.name.title()) for each in players]
                players[other] = replace(newcomer(rest, player.level), bird=player.bird)
        return replace(setup, players=tuple(players))
