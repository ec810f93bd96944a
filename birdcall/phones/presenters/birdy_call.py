"""Birdy Call: the phone holds the cards, and hears its guest's calls or names them by touch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from birdcall.birds import BIRDS
from birdcall.games.birdy_call import events
from birdcall.games.birdy_call.actions import Action, Call, LayDown, PlayEggstra, PutForward
from birdcall.games.birdy_call.options import MOCKINGBIRD, ROBIN, SWAN, Card
from birdcall.games.birdy_call.view import OpenCall, View
from birdcall.games.protocol import Event, Seat
from birdcall.phones.guest import Plain
from birdcall.phones.presenters import Presenter, portrait
from birdcall.words import listed

_EGGSTRAS = {
    MOCKINGBIRD: ("Mockingbird", "Answer any call with it"),
    SWAN: ("Mute Swan", "All must hush"),
    ROBIN: ("Robin", "Steal an egg"),
}

_CALL = {
    "taps": "Call one of your birds.",
    "listens": "Call one of your birds aloud.",
    "touches": "Touch a card as you call it.",
}
_ANSWER = {
    "taps": "Yours? Tap its card.",
    "listens": "Yours? Echo it!",
    "touches": "Yours? Touch it and echo it.",
}


@dataclass(frozen=True)
class Touch:
    """I am calling this bird now."""

    bird: str


class BirdyCall(Presenter[Action | Touch, View]):
    ticks = True

    @staticmethod
    def faces() -> Plain:
        birds = {
            bird.id: {"name": bird.species, "text": bird.call, "art": portrait(bird.id)}
            for bird in BIRDS.values()
        }
        return birds | {
            card: {"name": name, "text": text, "art": card.replace("eggstra/", "cards/")}
            for card, (name, text) in _EGGSTRAS.items()
        }

    def board(self, view: View, seat: Seat) -> Plain:
        own, swan = view.seats[seat], view.swan
        return {
            "prompt": self._prompt(view, seat),
            "countdown": _whole_seconds(view.countdown_ms),
            "hand": own.hand,
            "taps": own.chair.taps,
            "open": own.chair.face_up,
            "wordless": view.little_birds,
            "eggstras": view.eggstras,
            "eggs": [each.eggs for each in view.seats],
            "supply": view.supply,
            "calls": [_open_call(view, call) for call in view.openings],
            "swan": swan
            and {
                "count": swan.count,
                "binds": _must_hush(view, seat),
                "holding": seat in swan.holding,
                "down": seat in swan.down,
            },
            "robbed": any(theft.victim == seat for theft in view.thefts),
        }

    def offer(self, view: View, legal: Sequence[Action | Touch]) -> Iterator[Action | Touch]:
        """One tap answers with a card: against its own call if that is open, else the newest."""
        touched = _touchable(view)
        yield from map(Touch, touched)
        answers: dict[Card, PutForward] = {}
        for action in legal:
            if isinstance(action, PutForward):
                if action.card not in answers or answers[action.card].call != action.card:
                    answers[action.card] = action
            elif action != PlayEggstra(ROBIN):  # on a phone, the thief picks the victim
                yield action
        yield from (answer for card, answer in answers.items() if card not in touched)

    def move(self, view: View, action: Action | Touch) -> Plain:
        match action:
            case Touch(bird):
                return {"kind": "touch", "cards": [bird], "label": f"Calling {_name(bird)}"}
            case PutForward(card):  # not its call, which may still have to be known by ear
                return {"kind": "play", "cards": [card], "label": f"Put {_name(card)} forward"}
            case PlayEggstra(card, None):
                return {"kind": "play", "cards": [card], "label": f"Play the {_name(card)}"}
            case PlayEggstra(card, int(victim)):
                label = f"{'Steal from' if card == ROBIN else 'Mock'} {self.names[victim]}"
                return {"kind": "play", "cards": [card], "label": label, "victim": victim}
            case Call(bird):
                return {"kind": "call", "cards": [bird], "label": f"Call {_name(bird)}"}
            case LayDown():
                return {"kind": "lay-down", "label": "Lay hand down"}
        return {"kind": "squawk", "label": "Squawk!"}

    def tell(self, view: View, seat: Seat, event: Event) -> str | None:
        """Eggstras, and this seat's own matches: a screen reader could not keep up with more."""
        match event:
            case events.Matched(bird, seats) if seat in seats:
                return f"{_name(bird)} with {self.names[sum(seats) - seat]}: an egg each!"
            case events.Mismatched(seats) if seat in seats:
                return "No match. Your card comes back."
            case events.Paired(holder, bird) if holder == seat:
                return f"You held both {_name(bird)} cards: an egg!"
            case events.Fumbled(fumbler, lost) if fumbler == seat:
                return f"Wrong card! Your {_name(lost)} flies away." if lost else "Too soon!"
            case events.SwanEnded():
                return self._swan_outcome(seat, event)
            case events.FalseAlarm(squawker) if squawker in (None, seat):
                return "False alarm! No squawk counts for a moment."
        return self._mocking(seat, event) or self._robbery(seat, event)

    def strikes(self, view: View, seat: Seat, event: Event) -> bool:
        match event:
            case events.Mocked(victim=victim) | events.Robbed(victim=victim):
                return victim == seat
            case events.SwanEnded(fines):
                return seat in dict(fines)
        return False

    def _who(self, seat: Seat, other: Seat) -> str:
        return "you" if other == seat else self.names[other]

    def _whose(self, seat: Seat, other: Seat) -> str:
        return "Your" if other == seat else f"{self.names[other]}’s"

    def _mocking(self, seat: Seat, event: Event) -> str | None:
        match event:
            case events.Mocked(mocker, victim, _, eggs):
                bird, whom = f"{self._whose(seat, mocker)} Mockingbird", self._who(seat, victim)
                if eggs:
                    return f"{bird} takes {_eggs(eggs)} from {whom}."
                return f"{bird} fools {whom}, but that nest is empty."
            case events.MockFailed((mocker,)):
                return f"{self._whose(seat, mocker)} Mockingbird misses, and wins nothing."
            case events.MockFailed():
                return "Two Mockingbirds cancel out, and no egg moves."
        return None

    def _robbery(self, seat: Seat, event: Event) -> str | None:
        match event:
            case events.EggstraPlayed(thief, card) if (thief, card) == (seat, ROBIN):
                return "Your Robin waits for its moment."
            case events.Robbed(thief, victim):
                robin = f"{self._whose(seat, thief)} Robin"
                return f"{robin} steals an egg from {self._who(seat, victim)}: no squawk in time."
            case events.RobinFoiled(thief, victim, caught):
                robin, whom = f"{self._whose(seat, thief)} Robin", self._who(seat, victim)
                if caught:
                    return f"{robin} is caught by {whom}, and the egg goes back."
                return f"{robin} finds no egg to steal from {whom}."
        return None

    def _swan_outcome(self, seat: Seat, ended: events.SwanEnded) -> str:
        fines = dict(ended.fines)
        if not fines:
            return "The Swan has gone, and nobody pays."
        fault = "did not hush in time" if ended.expired else "hushed last"
        if seat in fines:
            cost = f"costs you {_eggs(fines[seat])}" if fines[seat] else "finds your nest empty"
            return f"You {fault}: the Swan {cost}."
        names = listed([self.names[other] for other in fines])
        return f"{names} {fault}, and the Swan takes {_eggs(sum(fines.values()))}."

    def _prompt(self, view: View, seat: Seat) -> str:
        if view.countdown_ms:
            return "Get ready…"
        return self._eggstra_prompt(view, seat) or self._call_prompt(view, seat)

    def _eggstra_prompt(self, view: View, seat: Seat) -> str | None:
        if swan := view.swan:
            if swan.nameable:
                return "Who did not hush? Name them on the big screen."
            if seat in swan.holding:
                return "Hush, and lay your hand down!"
            if _must_hush(view, seat):
                return "Hush! Your phone can hear you." if seat in swan.loud else "Hush!"
            return "Your Swan has landed. Hush." if swan.owner == seat else "Stay hushed."
        if any(theft.victim == seat for theft in view.thefts):
            return "Squawk to save your egg!"
        for theft in view.thefts:
            if theft.thief == seat:
                return f"Your Robin is robbing {self.names[theft.victim]}. Act natural."
        for mock in view.mocks:
            if mock.mocker == seat:
                return f"Mock the {_name(mock.bird)}: make its call!"
            if mock.victim == seat:
                return f"{self.names[mock.mocker]} is mocking your {_name(mock.bird)}."
        return None

    def _call_prompt(self, view: View, seat: Seat) -> str:
        own = view.seats[seat]
        others = [call for call in view.openings if not call.own]
        unanswered = [call for call in others if not call.own_card]
        if not own.hand:
            return "Your hand is empty."
        if not own.chair.taps and any(call.own_card and not call.echoed for call in others):
            return "Now echo the call aloud."
        how = "taps" if own.chair.taps else "listens" if own.chair.microphone else "touches"
        if unanswered:
            return _ANSWER[how]
        if view.openings:
            return "Your card is forward." if others else "Your call is out. Wait for its echo."
        if view.turn not in (None, seat):
            return f"{self.names[view.turn or 0]} calls next."
        return _CALL[how]


def _must_hush(view: View, seat: Seat) -> bool:
    swan, chair = view.swan, view.seats[seat].chair
    if not swan or seat == swan.owner or chair.exempt:
        return False
    return seat in swan.holding or chair.microphone


def _touchable(view: View) -> list[Card]:
    """The birds that the viewer could be calling aloud."""
    if view.seat is None or view.swan or (own := view.seats[view.seat]).chair.taps:
        return []
    return [card for card in dict.fromkeys(own.hand) if card and card not in _EGGSTRAS]


def _open_call(view: View, call: OpenCall) -> Plain:
    return {
        "id": call.since_ms,
        "bird": call.bird if view.now_ms >= call.hint_ms else None,
        "seconds": _whole_seconds(call.until_ms - view.now_ms),
        "forward": call.own_card,
        "own": call.own,
    }


def _whole_seconds(left_ms: int) -> int:
    return max(0, ceil(left_ms / 1000))


def _name(card: Card) -> str:
    """A family's own deck has birds that only their id names."""
    return BIRDS[card].species if card in BIRDS else _EGGSTRAS.get(card, (card,))[0]


def _eggs(count: int) -> str:
    return {0: "no eggs", 1: "an egg"}.get(count, f"{count} eggs")
