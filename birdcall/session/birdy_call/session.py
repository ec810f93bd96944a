"""A game of Birdy Call: calls go to the judge, and the listener is told what to expect."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from birdcall.birds import ANGRY
from birdcall.errors import BirdcallError
from birdcall.games.birdy_call import GAME, Action, Chair, Options, State, View
from birdcall.games.birdy_call.actions import Award, Reseat
from birdcall.games.birdy_call.options import Card
from birdcall.games.birdy_call.swan import HUSH_MS
from birdcall.games.protocol import IllegalActionError, Seat
from birdcall.hearing.deck import Deck
from birdcall.hearing.heard import Heard
from birdcall.household.players import Player
from birdcall.household.roll_call import Voiceprint
from birdcall.household.setup import Setup
from birdcall.session.birdy_call import chairs, input_claims, moves
from birdcall.session.birdy_call.awards import AWARDS
from birdcall.session.birdy_call.callers import Callers
from birdcall.session.birdy_call.judge import Judge
from birdcall.session.birdy_call.read_outs import ReadOuts
from birdcall.session.birdy_call.roll_call import remember, remembered
from birdcall.session.birdy_call.touches import Touch, Touches
from birdcall.session.listening import ListeningSession, Source
from birdcall.session.scores import Score
from birdcall.sound import ANY_SOUND
from birdcall.storage.settings import Settings
from birdcall.words import counted

_CALL_LENGTH_S = (0.25, 2.5)  # anything shorter or longer was no attempt at a call


def with_deck(setup: Setup, deck: Deck) -> Setup:
    """The same table, dealt from a family's deck."""
    return setup.choosing(birds=tuple(call for call in deck.calls if call != ANGRY.id))


class BirdySession(ListeningSession[Options, State, Action, View]):
    game = GAME
    awards = AWARDS

    @staticmethod
    def options_for(setup: Setup) -> Options:
        chosen = setup.options
        return Options(
            tuple(chairs.chair(setup, seat) for seat in range(len(setup.players))),
            eggstras=setup.mode == "full",
            birds=chairs.birds(setup),
            little_birds=chairs.is_little(setup),
            take_turns=chosen.take_turns,
            hands_free=chosen.hands_free,
            corrections=chosen.corrections,
        )

    @staticmethod
    def scores_in(view: View) -> list[Score]:
        return [Score(seat.eggs, counted(seat.eggs, "egg")) for seat in view.seats]

    @cached_property
    def judge(self) -> Judge:
        roll = {seat: self._voices_of(self.setup.players[seat]) for seat in self.setup.people}
        return Judge(self.referee, Callers(roll), self.game_ms)

    @cached_property
    def _touches(self) -> Touches:
        return Touches()

    @cached_property
    def read_outs(self) -> ReadOuts:
        return ReadOuts()

    @cached_property
    def _have_keys(self) -> set[Seat | None]:
        """The seats that have pressed something in this game."""
        return set()

    @property
    def options(self) -> Options:
        return self.referee.state.options

    def seat(self, seat: Seat, player: Player) -> None:
        if player.id != self.setup.players[seat].id:
            self.judge.callers.seat(seat, self._voices_of(player))
        super().seat(seat, player)

    def _voices_of(self, person: Player) -> Sequence[Voiceprint]:
        if not (self._household and self.setup.options.roll_call):
            return ()
        return remembered(self._household).voices.get(person.id, ())

    # Taps

    def move_for_card(self, seat: Seat, card: Card, aim: Seat | None) -> Action:
        return moves.for_card(self.referee, seat, card, aim)

    def move_for_seat(self, seat: Seat, aim: Seat | None) -> Action | None:
        return moves.for_seat(self.referee, seat, aim)

    def touch(self, seat: Seat, bird: str) -> None:
        """The seat says that it is calling this bird now. Raises IllegalActionError."""
        if bird not in self.referee.state.players[seat].birds:
            raise IllegalActionError("That bird is not in your hand.")
        if self.options.chairs[seat].taps:
            self.act(seat, self.move_for_card(seat, bird, None))
        elif heard := self._touches.add(seat, Touch(bird, self._clock_s())):
            self.hear(heard, seat)

    def act(self, seat: Seat | None, action: Action) -> None:
        if isinstance(action, Award):
            self.judge.note_miss([action.bird])
        self._have_keys.add(seat)
        super().act(seat, action)

    def close(self) -> None:
        """What it learnt of people's voices is kept, unless they were deleted meanwhile."""
        learnt = {self.setup.players[s].id: own for s, own in self.judge.callers.roll.items()}
        if self._household and learnt:
            known = remembered(self._household).voices
            remember(self._household, {p: own for p, own in learnt.items() if p in known})
        super().close()

    # Calls

    def _deck(self, load_deck: Callable[[], Deck]) -> Deck:
        """The family's own deck may have changed since a saved game was dealt."""
        birds, detectors = self.options.birds, load_deck().detectors
        if not set(birds) <= {call for each in detectors for call in each.calls}:
            raise BirdcallError(
                "This game was dealt from a deck that has since lost some calls. Call by tap."
            )
        return Deck(*detectors, calls=[*birds, ANGRY.id])

    def _judge(self, heard: Heard, source: Source) -> None:
        if self.read_outs.explain(heard):
            return
        if heard.call != ANY_SOUND:
            # Only its victim can touch a lit bird, and that must not spoil the imitation.
            if source is None and not self.referee.state.is_mocked(heard.call):
                source = self._touches.claimant(heard)
            if source is not None or not heard.faint:
                self._report_call(heard, source)
                self.judge.hear(heard, source)
        elif self._settings.any_sound_calls:
            if call := self.judge.hear_any_sound(heard):
                self._report_call(replace(heard, call=call), source)
        elif _CALL_LENGTH_S[0] <= heard.end_s - heard.start_s <= _CALL_LENGTH_S[1]:
            self.judge.note_miss()

    def _keep_up(self) -> None:
        if not self.paused:
            for seat, chair in enumerate(self.options.chairs):
                if (wanted := self._chair_now(seat)) != chair:
                    self.referee.act(None, Reseat(seat, wanted))
        self.seat_microphones.wired = wired = input_claims.wired(self.setup)
        if ears := self.microphone.ears:
            ears.every_input = not wired
            ears.any_sound = True
            ears.favour(*self.judge.favoured())
            ears.claimed = frozenset(self._touches.birds(self._clock_s()))
        self.seat_microphones.expected = self.judge.expected()
        self.judge.note_loud_seats(self.seat_microphones.loud(HUSH_MS / 1000))
        self.judge.note_noise(self.microphone.noise)

    @property
    def _calls_count(self) -> bool:
        return self.referee.state.started

    @property
    def _settings(self) -> Settings:
        return self._household.settings.value if self._household else Settings()

    def _chair_now(self, seat: Seat) -> Chair:
        """What was chosen for the seat, and what the microphone and the settings now add."""
        if seat in self.bots:
            return Chair(bot=True)
        chair, settings = chairs.chair(self.setup, seat), self._settings
        listening = seat in self.seat_microphones.listening
        unheard = self.microphone.useless and not listening
        taps = chair.taps or settings.any_sound_calls or settings.scanning or unheard
        far = self.options.eggstras and chairs.shares_the_screen(self.setup, seat)
        patience = max(chair.patience, chairs.LONGER if settings.scanning else 1)
        far = far and not taps and seat not in self._have_keys
        return replace(chair, taps=taps, patience=patience, microphone=listening, far=far)
