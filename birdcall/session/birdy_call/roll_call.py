"""The roll call: each person makes three calls alone, so that the table knows their voice."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import inf

from birdcall.hearing import Floats
from birdcall.hearing.heard import Heard
from birdcall.hearing.voices import network_digest
from birdcall.household import Household
from birdcall.household.evening import EVENING_GAP_S
from birdcall.household.players import PersonId, Player
from birdcall.household.regulars import Regulars
from birdcall.household.roll_call import MOST_VOICES, RollCall, Voiceprint
from birdcall.household.setup import Setup
from birdcall.session.birdy_call.callers import LIKE, UNLIKE, voiceprint_of
from birdcall.session.birdy_call.chairs import chair
from birdcall.session.birdy_call.input_claims import wired

CALLS_A_VOICE = 3

_RUNNING_ON_S = 3  # for this long, a call may be the last person's one too many


def remembered(household: Household) -> RollCall:
    return _as_of(time.time(), household.roll_call.value, household.regulars.value)


def remember(household: Household, voices: Mapping[PersonId, tuple[Voiceprint, ...]]) -> None:
    now_s, regulars = time.time(), household.regulars.value
    household.roll_call.update(
        lambda roll: replace(_as_of(now_s, roll, regulars).knowing(voices), heard_at_s=now_s)
    )


def _as_of(now_s: float, roll: RollCall, regulars: Regulars) -> RollCall:
    """Another evening's "Player 2" may be anyone, and must not be refused as a stranger."""
    if abs(now_s - roll.heard_at_s) > EVENING_GAP_S:
        roll = roll.forgetting(*(p for p in roll.voices if Player(regulars.name_of(p)).is_unnamed))
    return roll.under(network_digest())


def callers_at(setup: Setup, listening: Collection[str] = ()) -> list[Player]:
    """Those whose voices matter. `listening` has the keys of the phones that do.

    One voice cannot be mixed up, and a voice alone stakes only a card that lies face up.
    """
    speaking = {
        seat: person
        for seat, person in enumerate(setup.players)
        if not (person.is_bot or person.calls_by_tap)
        if not (seat in wired(setup) or person.phone in listening)
    }
    matter = len(speaking) > 1 and any(chair(setup, seat).face_up for seat in speaking)
    return list(speaking.values()) if matter and not setup.guided else []


def unknown_at(setup: Setup, household: Household, listening: Collection[str]) -> list[Player]:
    """Whom to ask before this table's first deal."""
    if not setup.options.roll_call or setup.options.roll_called:
        return []
    known = remembered(household).voices
    return [each for each in callers_at(setup, listening) if _id_of(each, household) not in known]


def _id_of(person: Player, household: Household) -> PersonId:
    """The one that the deal will give them."""
    return household.regulars.value.identified(person).id


@dataclass(eq=False)
class Answers:
    """One voice's calls so far."""

    person: Player
    helping: bool = False
    timbres: list[Floats] = field(default_factory=list)


class Roll:
    """Asks these people in turn, and remembers each voice as soon as it is known."""

    def __init__(self, household: Household, people: Sequence[Player]) -> None:
        self._household = household
        self._waiting = [Answers(person) for person in people]
        self._last: tuple[Voiceprint, float] | None = None  # the voice just done, and when

    @property
    def now(self) -> Answers | None:
        return self._waiting[0] if self._waiting else None

    def hear(self, heard: Heard) -> bool:
        """Whether it counted. Any call will do, but not one in doubt."""
        if not (answers := self.now) or not heard.clear or heard.voice is None:
            return False
        timbre, (last, last_s) = heard.voice.timbre, self._last or ((), -inf)
        if heard.start_s < last_s + _RUNNING_ON_S and timbre @ last > LIKE:
            return False
        answers.timbres.append(timbre)
        if any(one @ other < UNLIKE for one, other in combinations(answers.timbres, 2)):
            del answers.timbres[:-1]  # somebody else chimed in, then or now
        if len(answers.timbres) == CALLS_A_VOICE:
            self._last = voiceprint_of(*answers.timbres), heard.end_s
            self._keep(self._waiting.pop(0), self._last[0])
        return True

    def is_helped(self, person: Player) -> bool:
        return any(each.helping and each.person == person for each in self._waiting)

    def add_helper(self) -> None:
        """Ask next for a second voice, of someone who also calls for the person now asked."""
        self._waiting.insert(1, Answers(self._waiting[0].person, helping=True))

    def skip(self) -> None:
        del self._waiting[0]

    def skip_all(self) -> None:
        self._waiting.clear()

    def _keep(self, answers: Answers, voiceprint: Voiceprint) -> None:
        person = _id_of(answers.person, self._household)
        own = remembered(self._household).voices.get(person, ()) if answers.helping else ()
        remember(self._household, {person: (*own[: MOST_VOICES - 1], voiceprint)})
