"""Between the listener and Birdy Call's rules: what a heard call means at this table."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from statistics import median
from typing import TypeAlias

from birdcall.birds import ANGRY
from birdcall.games.birdy_call import Action, Options, State, View, turns
from birdcall.games.birdy_call.actions import Hear, Noise, Voice
from birdcall.games.birdy_call.state import Swan
from birdcall.games.protocol import Seat
from birdcall.hearing.heard import Heard
from birdcall.hearing.voices import SAME_ABOVE, SURELY_SAME_ABOVE
from birdcall.referee.referee import Referee
from birdcall.session.birdy_call.callers import Callers

BirdyReferee: TypeAlias = Referee[Options, State, Action, View]

MISSES_BEFORE_HELP = 2

_VOICES_REMEMBERED = 5
_DOUBTFUL_BELOW, _DOUBTFUL_UNDER_OTHERS_BELOW, _PROMPT_S = 0.8, 0.95, 1.6
_NOISY = 0.25  # on a scale where 0 is a hush and 1 is shouting
_HUSH_MS = 600
_HUBBUB_MS = 6000


class Judge:
    """Give it each call in order."""

    def __init__(
        self,
        referee: BirdyReferee,
        callers: Callers,
        game_ms: Callable[[float], int] = lambda seconds: round(1000 * seconds),
    ) -> None:
        """`game_ms` turns one of a Heard's times into the referee's."""
        self._referee = referee
        self._game_ms = game_ms
        self.callers = callers
        self._chants: dict[str, deque[Heard]] = defaultdict(
            lambda: deque(maxlen=_VOICES_REMEMBERED)
        )
        self._imitated: set[str] = set()  # a mocker often goes on calling once it is paid
        self._misses: Counter[Seat] = Counter()
        self._noisy_ms = self._clear_ms = referee.clock.now_ms()

    def hear(self, heard: Heard, seat: Seat | None = None) -> None:
        """`seat` made it, if a microphone or a touch says so."""
        state, chant = self._referee.state, self._chants[heard.call]
        opening = state.opening(heard.call)
        if opening is None or opening.heard_ms is None:
            chant.clear()
        voice = self._whose_voice(heard, chant) if seat is None else Voice.FRESH
        if voice is Voice.LATE:
            chant.clear()
        if voice is not Voice.STRANGER:
            chant.append(heard)
        self._learn(heard, seat)
        holders = state.holders(heard.call)
        self._act(heard.call, heard, voice, seat)
        if not self._referee.state.holders(heard.call):  # it matched, so both holders were heard
            for holder in holders:
                del self._misses[holder]

    def hear_any_sound(self, sound: Heard) -> str | None:
        """Take a sound for whichever call would help most, and return that call."""
        call = _most_helpful_call(self._referee.state)
        if call:
            self._act(call, sound, Voice.FRESH)
        return call

    def note_miss(self, birds: Sequence[str] = ()) -> None:
        """A call of one of these birds, by default the open ones, may have gone unrecognised.

        The room sees who is offered help, so no hidden hand has a say in it.
        """
        state, options = self._referee.state, self._referee.state.options
        if not state.started or state.swan:
            return
        speakers = {s for s, chair in enumerate(options.chairs) if not chair.uses_speakers}
        on_show = {seat for seat in speakers if not options.is_hidden(seat)}
        due = {
            seat
            for opening in state.openings
            if opening.by_speakers or opening.named or speakers == on_show
            for seat in state.holders(opening.bird)
            if seat != opening.caller
        }
        known = {seat for bird in birds for seat in state.holders(bird)} if birds else due
        self._misses.update(on_show if len(speakers) == 1 else known & on_show)

    def forget_misses(self) -> None:
        self._misses.clear()

    @property
    def missed(self) -> list[Seat]:
        """Who has been missed often enough to be offered help."""
        return sorted(seat for seat, count in self._misses.items() if count >= MISSES_BEFORE_HELP)

    def favoured(self) -> tuple[set[str], set[str]]:
        """For `Listener.favour`: the calls that could pay a person, and those expected of one."""
        state = self._referee.state
        chairs, people = state.options.chairs, state.options.people
        held = {bird for seat in people for bird in state.players[seat].birds}
        held = {b for b in held if len(state.holders(b)) > 1 or state.options.keeps_secrets}
        due = {opening.bird for opening in state.openings} | {mock.bird for mock in state.mocks}
        due |= {
            bird for seat in people if chairs[seat].gentle for bird in state.players[seat].birds
        }
        if any(theft.creeping for theft in state.thefts):
            due.add(ANGRY.id)
        return held | due, due

    def expected(self) -> dict[Seat, set[str]]:
        """For `SeatListener.favour`: the calls that each seat has a reason to make."""
        state = self._referee.state
        expected = {seat: set(player.birds) for seat, player in enumerate(state.players)}
        for mock in state.mocks:
            expected[mock.mocker].add(mock.bird)
        for theft in state.thefts:
            expected[theft.victim] |= {ANGRY.id} if theft.creeping else set()
        return expected

    def note_noise(self, noise: float) -> None:
        """The room's noise now, from 0 to 1. Call it often."""
        now_ms = self._referee.clock.now_ms()
        if noise > _NOISY:
            self._noisy_ms = now_ms
        noisy = now_ms - self._noisy_ms < _HUSH_MS
        if not noisy:
            self._clear_ms = now_ms
        if (swan := self._counting_swan) and swan.noisy != noisy:
            self._referee.act(None, Noise(noisy))

    def note_loud_seats(self, loud: Collection[Seat]) -> None:
        """Whose own microphones have had a sound of theirs within the Swan's `HUSH_MS`."""
        for seat in self._referee.state.options.seats:
            if (swan := self._counting_swan) and (seat in loud) != (seat in swan.loud):
                self._referee.act(None, Noise(seat in loud, seat))

    @property
    def _counting_swan(self) -> Swan | None:
        swan = self._referee.state.swan
        counting = swan and swan.naming_until_ms is None and not self._referee.clock.paused
        return swan if counting else None

    @property
    def hubbub(self) -> bool:
        """The room has been loud for a while, and nothing could be made out."""
        return self._referee.clock.now_ms() - self._clear_ms > _HUBBUB_MS

    def _learn(self, heard: Heard, seat: Seat | None) -> None:
        """A bird that one hand holds names its caller, if that seat can have made the sound."""
        state = self._referee.state
        self._imitated |= {mock.bird for mock in state.mocks}
        match state.holders(heard.call):
            case (holder,) if heard.call not in self._imitated:
                if seat == holder or (seat is None and state.options.chairs[holder].in_the_room):
                    self.callers.learn(holder, heard)

    def _act(self, call: str, heard: Heard, voice: Voice, seat: Seat | None = None) -> None:
        self._clear_ms = self._referee.clock.now_ms()
        if not self._referee.clock.paused:
            start_ms, end_ms = self._game_ms(heard.start_s), self._game_ms(heard.end_s)
            self._referee.act(None, Hear(call, start_ms, end_ms, voice, seat))

    def _whose_voice(self, heard: Heard, chant: Sequence[Heard]) -> Voice:
        """When the listener cannot tell, it pays."""
        state, callers = self._referee.state, self.callers
        if mock := next((each for each in state.mocks if each.bird == heard.call), None):
            by_victim = callers.is_rather(mock.victim, mock.mocker, heard) and not heard.two_voices
            by_mocker = callers.may_be(mock.mocker, heard) and not by_victim
            return Voice.FRESH if by_mocker else Voice.STRANGER
        people = [  # the room is told the verdict, so any hidden hand is taken to hold the bird
            seat
            for seat, chair in enumerate(state.options.chairs)
            if chair.in_the_room
            and (state.options.is_hidden(seat) or heard.call in state.players[seat].hand)
        ]
        louder = replace(heard, clear=True) if heard.two_voices else heard  # it can still be told
        able = {seat for seat in people if callers.may_be(seat, louder)}
        if people and not able:
            return Voice.STRANGER
        if heard.two_voices:
            return Voice.SAME if _is_same_voice(heard, chant) else Voice.TWO
        before = {seat for seat in people for call in chant if callers.may_be(seat, call)}
        one_seat = len(people) > 1 and before and len(able | before) == 1
        if one_seat or _is_same_voice(heard, chant):
            return Voice.SAME
        unhurried = any(chair.gentle or chair.patience > 1 for chair in state.options.chairs)
        return Voice.LATE if _is_late(heard, chant) and not unhurried else Voice.FRESH


def _is_late(heard: Heard, chant: Sequence[Heard]) -> bool:
    """A false call may come at any time, and an echo soon. So a doubtful pair must be prompt."""
    if not chant or heard.start_s - chant[-1].end_s < _PROMPT_S:
        return False
    return _is_doubtful(heard) or all(map(_is_doubtful, chant))


def _is_doubtful(heard: Heard) -> bool:
    return heard.confidence < (_DOUBTFUL_BELOW if heard.clear else _DOUBTFUL_UNDER_OTHERS_BELOW)


def _is_same_voice(heard: Heard, chant: Sequence[Heard]) -> bool:
    """Against the whole chant so far, so that one slip in a long one wins no egg."""
    if not (voice := heard.voice):
        return False
    margins = [
        voice.likeness(call.voice)
        - (SAME_ABOVE if heard.clear and call.clear else SURELY_SAME_ABOVE)
        for call in chant
        if call.voice
    ]
    return bool(margins) and median(margins) > 0


def _most_helpful_call(state: State) -> str | None:
    people = state.options.people
    if any(theft.creeping and theft.victim in people for theft in state.thefts):
        return ANGRY.id
    imitations = [mock.bird for mock in state.mocks if mock.mocker in people]
    answers = [
        opening.bird
        for opening in state.openings
        if any(seat in people and seat != opening.caller for seat in state.holders(opening.bird))
    ]
    pairs = [
        bird
        for seat in people
        for bird in state.players[seat].birds
        if turns.may_call(state, seat) and len(state.holders(bird)) == 2
    ]
    return next(iter(imitations + answers + pairs), None)
