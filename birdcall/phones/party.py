"""The guests of one living room, who follow the television from table to table."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any, Protocol

from birdcall import people
from birdcall.errors import BirdcallError
from birdcall.games.protocol import Level, Seat
from birdcall.household import Household
from birdcall.household.invitations import Invitation
from birdcall.household.players import BADGE_BIRDS, PersonId, Player
from birdcall.household.setup import Setup
from birdcall.phones import address
from birdcall.phones.guest import Guest, Plain
from birdcall.phones.limits import Limits
from birdcall.phones.link import Link
from birdcall.phones.messages import Sound
from birdcall.phones.microphones import PhoneMicrophones
from birdcall.phones.names import free_name, look_alike
from birdcall.phones.own_cards import OwnCards, own_cards
from birdcall.phones.passes import Passes
from birdcall.phones.presenters.birdy_call import Touch
from birdcall.phones.room import RENAME, Request, Room, person
from birdcall.phones.seating import Seating, claimed, seat_held, taken_by
from birdcall.phones.thread import ServerThread
from birdcall.phones.warning import STEPS
from birdcall.session import AnySession
from birdcall.session.birdy_call.session import BirdySession
from birdcall.session.catalog import SESSIONS

_MISSED_S = 15  # a reload or a short sleep passes without remark
_EVERY_INTERFACE = "0.0.0.0"


class Television(Protocol):
    """What a party needs of the screen that it follows."""

    household: Household
    clock_s: Callable[[], float]

    def toast(self, text: str) -> None: ...

    def say(self, text: str) -> None: ...


class Party(Room):
    """It belongs to the drawing thread, which updates it each frame.

    A name finds a person, and so a seat, only before the deal. A hand that has been dealt belongs
    to one phone's token, and passes to another only if the host gives it.
    """

    takes_sound = True

    def __init__(self, television: Television, invitation: Invitation) -> None:
        host = invitation.host or address.lan_address()
        super().__init__(invitation.secret, Limits(), television.clock_s)
        self.passes = Passes(television.household, invitation)
        self._television, self._household = television, television.household
        self._stage: Seating | AnySession | None = None
        self._missed: set[Guest] = set()
        self._own_cards = OwnCards()  # replaced whole, as the network's thread reads it
        self._microphones = PhoneMicrophones()
        self._listen(host, invitation.port)

    def move_to(self, host: str) -> None:
        """Listen at another of this computer's addresses. If that fails, nothing changes."""
        before = self.server
        self._listen(host, port=0)
        before.stop()

    def _listen(self, host: str, port: int) -> None:
        shown_host = host
        if host == _EVERY_INTERFACE:  # which is no place that a phone could go to
            with suppress(BirdcallError):
                shown_host = address.lan_address()
        self.server = ServerThread(self, self._household.store, host, port, shown_host)
        self.host = host
        self.passes.invitation = replace(self.passes.invitation, host=host, port=self.server.port)
        self.url = address.url_of(host, self.server.port, self.secret)
        self.shown_url = address.url_of(shown_host, self.server.port, self.secret)

    @property
    def setup(self) -> Setup:
        assert self._stage, "a lobby or a game comes first"
        if isinstance(self._stage, Seating):
            return self._stage.with_guests(self.people)
        return self._stage.setup

    @property
    def people(self) -> list[Player]:
        """The guests who have been let in."""
        return [self.passes.person(guest) for guest in self.guests if guest in self.passes]

    @property
    def waiting(self) -> list[Guest]:
        return [guest for guest in self.guests if guest.seat is None]

    @property
    def played_aloud(self) -> bool:
        """Whether the game on the table, or being laid, has a use for phones' microphones."""
        stage = self._stage
        setup = stage.laid if isinstance(stage, Seating) else stage.setup if stage else None
        return bool(setup and SESSIONS[setup.game] is BirdySession)

    def guest_at(self, seat: Seat) -> Guest | None:
        return next((guest for guest in self.guests if guest.seat == seat), None)

    # Following the television

    def gather(self, seating: Seating | None) -> None:
        """Between games. With no seating, the host is choosing one."""
        self._stage, self._own_cards = seating, OwnCards()
        self.show_no_game()
        for guest in self.guests:
            if not (self.passes.guarded or guest in self.passes):
                self.passes.give(guest)
        self._find_seats()

    def claiming(self, setup: Setup) -> Setup:
        """For a new deal, however it was laid: a guest's own seat is on their phone."""
        return reduce(claimed, self.people, setup)

    def attach(self, session: AnySession) -> None:
        if session is not self._stage:
            self._stage = session
            dealt = session.options.birds if isinstance(session, BirdySession) else ()
            self._own_cards = own_cards(self._household, dealt, self.secret)
            self._find_seats()
            self._greet(*session.setup.people)
            self.show_game(session)

    def close(self, reason: str = "over") -> None:
        super().close(reason)
        self._microphones.route(None, ())
        self.server.stop()

    def rename(self, person: Player) -> None:
        self.passes.keep(self.passes.invitation.renaming(person))
        for guest in self.guests:
            if self.passes.person(guest).id == person.id:
                guest.name = person.name
        self.touch()

    def forget(self, person: PersonId) -> None:
        for guest in [guest for guest in self.guests if self.passes.person(guest).id == person]:
            super().remove(guest, "stranger")
        self.passes.keep(self.passes.invitation.without(person))

    # What the host may do

    def let_in(self, guest: Guest) -> None:
        self.passes.give(guest)
        self._find_seats()

    def give_seat(self, seat: Seat, guest: Guest) -> None:
        self.passes.give(guest)
        guest.seat = seat
        self._change_seat(
            seat, self.passes.person(guest), level=None, on_phone=True, phone=guest.key
        )
        self._greet(seat)

    def hand_to_bot(self, seat: Seat) -> None:
        """A guest keeps the seat, and watches."""
        guest = self.guest_at(seat)
        phone = guest.key if guest else ""
        self._change_seat(seat, level=Level.MEDIUM, on_phone=bool(guest), phone=phone)

    def hand_to_screen(self, seat: Seat) -> None:
        self._change_seat(seat, level=None, on_phone=False, phone="")

    def remove(self, guest: Guest, reason: str = "removed") -> None:
        self.passes.revoke(guest)
        super().remove(guest, reason)
        if self.session and guest.seat is not None:
            self.hand_to_bot(guest.seat)
        elif isinstance(seating := self._stage, Seating):
            players = (p.off_phone() if p.phone == guest.key else p for p in seating.laid.players)
            self.gather(replace(seating, laid=replace(seating.laid, players=tuple(players))))

    # The room

    def admit(self, guest: Guest) -> None:
        who = self.passes.person(guest)
        named = who.name.casefold()  # a seat's own name asks for it; a mere lookalike is refused
        seated = self.setup.players if self._stage else ()
        free_name(who.name, (player.name for player in seated if player.name.casefold() != named))
        guest.name = who.name
        if self.session:
            self._television.toast(f"{guest.name} would like a seat: Pause, then Phones.")
        elif self.passes.guarded:
            self._television.toast(f"{guest.name} would like to join. Answer under Phones.")
        else:
            self._check_room_for(who)
            self.passes.give(guest, who)
            self._television.say(f"{guest.name} has joined")

    def welcome(self, guest: Guest) -> None:
        self._find_seats()

    def recall(self, token: str) -> Guest | None:
        if not (who := self.passes.holder(token)):
            return None
        for other in [each for each in self.guests if look_alike(each.name, who.name)]:
            if other.seat is not None or (other in self.passes and not self.session):
                return None
            super().remove(other, "stranger")  # they only typed the name
        self.guests.append(guest := Guest(who.name, self.clock_s(), token))
        return guest

    def requests(self, guest: Guest) -> Iterable[Request]:
        return (RENAME,) if guest in self.passes else ()

    def grant(self, guest: Guest, request: Request, text: str) -> None:
        """A new name keeps its seat, so it cannot be another's at this table."""
        was, regulars = self.passes.person(guest), self._household.regulars.value
        players = self.setup.players if self._stage else ()
        seated = (player.name for seat, player in enumerate(players) if seat != guest.seat)
        name = free_name(text, (*seated, *(g.name for g in self.guests if g is not guest)))
        now = regulars.called(name, like=was)
        somebody_else = now in regulars.people and now.id != was.id
        if was.off_phone() in regulars.people and not somebody_else:
            now = replace(was, name=name)
            people.rename(self._household, was, name, self.session)
        self.passes.give(guest, now)
        guest.name = now.name
        if self.session and guest.seat is not None:
            self._change_seat(guest.seat, now)
        elif isinstance(seating := self._stage, Seating):
            laid = seating.laid
            for seat in laid.seats_of(was.id):
                laid = laid.with_player(seat, taken_by(laid.players[seat], now))
            self.gather(replace(seating, laid=laid))

    def describe(self) -> Plain:
        if not self._stage:
            here = [person(self._badged(g), g) for g in self.guests if g in self.passes]
            note = "You keep your seat. The host is choosing the next game."
            return {"title": "Birdcall", "people": here, "note": note}
        setup = self.setup
        return {
            "title": SESSIONS[setup.game].game.title,
            "people": [person(p, self.guest_at(seat)) for seat, p in enumerate(setup.players)],
            "note": "A game is under way. Ask the host for a seat."
            if self.session
            else "You’re in! Keep your phone to yourself, and watch the big screen.",
        }

    def describe_to(self, guest: Guest, described: Plain) -> Plain:
        if self.passes.guarded and guest not in self.passes:
            return {**described, "people": [], "note": "Ask the host to let you in."}
        return described

    def extras_for(self, guest: Guest) -> Plain:
        if not self.played_aloud:
            return {"microphone": None, "warning": None}
        state = self._microphones.state_of(guest)
        art = {} if guest.seat is None else self._own_cards.art
        return {"microphone": state, "warning": STEPS, "art": art}

    def act(self, session: AnySession, seat: Seat, choice: Hashable) -> None:
        if isinstance(choice, Touch) and isinstance(session, BirdySession):
            session.touch(seat, choice.bird)
        else:
            super().act(session, seat, choice)

    def hear(self, link: Link, sound: Sound) -> None:
        self._microphones.hear(link, sound)

    def photo(self, name: str) -> Path | None:
        return self._own_cards.photos.get(name)

    def keep_time(self) -> None:
        if self._microphones.route(self.session, self.guests):
            self.touch()
        now_s = self.clock_s()
        gone = {g for g in self.guests if not g.link and now_s - g.left_s >= _MISSED_S}
        for guest in gone - self._missed:
            if guest not in self.passes:
                super().remove(guest)
            elif self._plays_in(guest) and self.session and not self.session.outcome:
                self._television.toast(
                    f"{guest.name}’s phone is away. For a bot: Pause, then Phones."
                )
        self._missed = gone

    def _badged(self, guest: Guest) -> Player:
        who = self.passes.person(guest)
        return replace(who, bird=who.bird or BADGE_BIRDS[0])

    def _check_room_for(self, who: Player) -> None:
        seating = self._stage
        if not isinstance(seating, Seating):
            return
        if seat_held(seating.with_guests([*self.people, who]), who.phone) is None:
            raise BirdcallError("No seat is free. If one is yours, type the name that it shows.")

    def _greet(self, *seats: Seat) -> None:
        """Whoever plays by phone is remembered, and so can be renamed or forgotten."""
        players = [player for seat in seats if (player := self.setup.players[seat]).phone]
        if players:
            self._household.regulars.update(lambda regulars: regulars.greeting(*players))

    def _find_seats(self) -> None:
        setup = self.setup if self._stage else None
        for guest in self.guests:
            guest.seat = seat_held(setup, guest.key) if setup else None
        self.touch()

    def _change_seat(self, seat: Seat, who: Player | None = None, **changes: Any) -> None:
        session = self.session
        assert session
        sitter = session.setup.players[seat]
        session.seat(seat, replace(taken_by(sitter, who or sitter), **changes))
        self.show_game(session)
