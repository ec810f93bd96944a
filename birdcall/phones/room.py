"""The guests who share a secret, and the game that they are shown.

One thread owns a room and its session, and calls `update`. The network's thread calls only
`deliver`, `hear`, `photo` and `wake`.
"""

import secrets
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from queue import Full, Queue
from typing import Any

from birdcall.errors import BirdcallError
from birdcall.games.protocol import Event, Seat
from birdcall.household.players import Player
from birdcall.phones.guest import Guest, Plain
from birdcall.phones.limits import Limits
from birdcall.phones.link import Link
from birdcall.phones.messages import Join, Listen, Message, Move, Resume, Sound
from birdcall.phones.names import free_name
from birdcall.phones.presenters import AnyPresenter, portrait
from birdcall.phones.presenters.catalog import PRESENTERS
from birdcall.session import AnySession

_SECRET_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none looks like another
_SECRET_LENGTH = 16  # 79 bits
_INBOX_SIZE = 1024
_TICK_S = 0.1


def new_secret() -> str:
    return "".join(secrets.choice(_SECRET_LETTERS) for _ in range(_SECRET_LENGTH))


@dataclass(frozen=True)
class Request:
    """A choice that concerns the room, not the game."""

    kind: str
    label: str
    name: str = ""  # whom it is about


RENAME = Request("rename", "Change my name")


def person(player: Player, guest: Guest | None) -> Plain:
    """A line in the list of who is here."""
    if guest:
        status = "stand-in" if player.is_bot else "here" if guest.link else "away"
    else:
        status = "bot" if player.is_bot else "screen"
    return {"name": player.name, "art": portrait(player.bird), "status": status}


class Room:
    takes_sound = False

    def __init__(
        self, secret: str, limits: Limits, clock_s: Callable[[], float] = time.monotonic
    ) -> None:
        self.secret = secret
        self.limits = limits
        self.clock_s = clock_s
        self.guests: list[Guest] = []
        self.active_s = clock_s()  # when anyone last joined, moved or spoke
        self._game: tuple[AnySession, AnyPresenter] | None = None
        self._inbox: Queue[tuple[Link, Message]] = Queue(_INBOX_SIZE)
        self._deals = 0  # so that a page can tell a rematch from the game before
        self._stale = False
        self._shown_s = self.active_s
        self._shown_paused = False

    # What a kind of room decides

    def admit(self, guest: Guest) -> None:
        """Find a place for someone who has just given their name, or raise BirdcallError."""
        raise NotImplementedError

    def describe(self) -> Plain:
        """The part of the picture that is the same for everyone."""
        raise NotImplementedError

    def describe_to(self, guest: Guest, described: Plain) -> Plain:
        return described

    def extras_for(self, guest: Guest) -> Plain:
        """Any more parts of one guest's picture."""
        return {}

    def act(self, session: AnySession, seat: Seat, choice: Hashable) -> None:
        """Make a move that the presenter offered, or raise BirdcallError."""
        session.act(seat, choice)

    def recall(self, token: str) -> Guest | None:
        """Whose token this is, if they are not among the guests but may come back."""
        return None

    def requests(self, guest: Guest) -> Iterable[Request]:
        return ()

    def grant(self, guest: Guest, request: Request, text: str) -> None:
        """Carry out one of `requests`, or raise BirdcallError."""

    def keep_time(self) -> None:
        """Called in each update, after the messages."""

    def welcome(self, guest: Guest) -> None:
        """A guest's page has connected, for the first time or again."""

    # From the network's thread

    def deliver(self, link: Link, message: Message) -> None:
        try:
            self._inbox.put_nowait((link, message))
        except Full:
            link.close("busy")
        self.wake()

    def hear(self, link: Link, sound: Sound) -> None:
        """For a room that `takes_sound`."""

    def photo(self, name: str) -> Path | None:
        """A JPEG on a card of the game in play."""
        return None

    def wake(self) -> None:
        """There is work for `update`. An owner that calls it each frame need not listen."""

    # From the owner's thread

    @property
    def session(self) -> AnySession | None:
        return self._game[0] if self._game else None

    def update(self) -> None:
        for guest in self.guests:
            if guest.link and not guest.link.open:
                guest.link, guest.left_s = None, self.clock_s()
                self.touch()
        for _ in range(self._inbox.qsize()):
            link, message = self._inbox.get()
            try:
                self._read(link, message)
            except BirdcallError as error:
                link.send({"refused": str(error)})
        self.keep_time()
        if self._stale or self._outdated:
            self._publish()

    def touch(self) -> None:
        """Something that guests see may have changed."""
        self._stale = True

    def show_game(self, session: AnySession) -> None:
        if session is not self.session:
            session.observe(partial(self._note_events, session))
            self._deals += 1
        self.show_no_game()
        self._game = session, PRESENTERS[session.game.id](session.setup.players)

    def show_no_game(self) -> None:
        self._game = None
        for guest in self.guests:
            guest.tickets.void()
            guest.untold.clear()
        self.touch()

    def guest_named(self, name: str) -> Guest | None:
        return next((g for g in self.guests if g.name.casefold() == name.casefold()), None)

    def remove(self, guest: Guest, reason: str = "removed") -> None:
        """Their token is no good from now on."""
        self.guests.remove(guest)
        guest.disconnect(reason)
        self.touch()

    def close(self, reason: str = "over") -> None:
        while self.guests:
            self.guests.pop().disconnect(reason)

    # Listening

    def _read(self, link: Link, message: Message) -> None:
        guest = next((guest for guest in self.guests if guest.link is link), None)
        match message:
            case Move() if guest:
                self._move(guest, message)
            case Listen(on) if guest and self.takes_sound:
                guest.listens = on
                self.touch()
            case Join(name) if link.open and not guest:
                self._connect(self._join(name), link)
            case Resume(token) if link.open and not guest:
                known = (g for g in self.guests if secrets.compare_digest(g.token, token))
                if guest := next(known, None) or self.recall(token):
                    self._connect(guest, link)
                else:
                    link.close("stranger")
            case _:
                raise BirdcallError("You have joined already." if guest else "Join first.")

    def _join(self, typed: str) -> Guest:
        name = free_name(typed, (guest.name for guest in self.guests))
        if len(self.guests) >= self.limits.guests_a_room:
            raise BirdcallError("This room is full.")
        guest = Guest(name, self.clock_s())
        self.admit(guest)
        self.guests.append(guest)
        self.active_s = self.clock_s()
        return guest

    def _connect(self, guest: Guest, link: Link) -> None:
        guest.connect(link)
        self.welcome(guest)
        self.touch()

    def _move(self, guest: Guest, move: Move) -> None:
        choice = guest.tickets.redeem(move.ticket)
        self.touch()
        if isinstance(choice, Request) and choice in self.requests(guest):
            self.grant(guest, choice, move.text)
        elif choice and not isinstance(choice, Request) and (session := self._plays_in(guest)):
            assert guest.seat is not None
            self.act(session, guest.seat, choice)
        else:
            raise BirdcallError("The table has moved on.")
        self.active_s = guest.active_s = self.clock_s()

    def _plays_in(self, guest: Guest) -> AnySession | None:
        session = self.session
        return session if session and guest.seat not in (None, *session.bots) else None

    # Telling

    @property
    def _outdated(self) -> bool:
        """Whether time or a pause, which no event reports, may have changed the picture."""
        if not self._game:
            return False
        session, presenter = self._game
        ticked = presenter.ticks and self.clock_s() - self._shown_s >= _TICK_S
        return ticked or session.paused != self._shown_paused

    def _note_events(self, session: AnySession, events: Sequence[Event]) -> None:
        if session is self.session:
            self.touch()
            for guest in self.guests:
                if guest.link:
                    guest.untold += (event for event in events if event.visible_to(guest.seat))

    def _publish(self) -> None:
        self._stale, self._shown_s = False, self.clock_s()
        self._shown_paused = bool(self.session and self.session.paused)
        room = self.describe()
        for guest in self.guests:
            if guest.link:
                picture, news = self._tell(guest)
                about = {"you": guest.name, "room": self.describe_to(guest, room)}
                guest.show(about | picture | self.extras_for(guest), news)

    def _tell(self, guest: Guest) -> tuple[Plain, list[Plain]]:
        choices: list[Hashable] = [*self.requests(guest)]
        if not self._game or guest.seat is None:
            return {"moves": guest.tickets.offer(choices, vars)}, []
        (session, presenter), seat = self._game, guest.seat
        view, outcome = session.view(seat), session.outcome
        if self._plays_in(guest) and not self._shown_paused:
            choices += presenter.offer(view, session.legal_actions(seat))

        def describe(choice: Any) -> Plain:
            return vars(choice) if isinstance(choice, Request) else presenter.move(view, choice)

        picture = {
            "game": session.game.id,
            "deal": self._deals,
            "seat": seat,
            "players": presenter.players,
            "paused": self._shown_paused and not outcome,
            "ending": outcome and presenter.ending(outcome, seat),
            "moves": guest.tickets.offer(choices, describe),
            **presenter.board(view, seat),
        }
        return picture, presenter.news(view, seat, guest.untold)
