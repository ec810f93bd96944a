"""What is settled before the deal: the cards, the chairs and the table's options."""

from dataclasses import dataclass
from typing import TypeAlias

from birdcall.birds import BIRDS
from birdcall.errors import BirdcallError
from birdcall.games.birdy_call import little
from birdcall.games.protocol import Seat

Card: TypeAlias = str  # a bird's id, or one of EGGSTRAS

# A family's own deck may have a bird called "robin". Its id is a folder's name, so has no slash.
MOCKINGBIRD = "eggstra/mockingbird"
SWAN = "eggstra/mute-swan"
ROBIN = "eggstra/robin"
EGGSTRAS = (MOCKINGBIRD, SWAN, ROBIN)

SPECIES = 24
EGGS = 30
HAND_SIZES = {3: 7, 4: 5, 5: 4, 6: 4}


def check_players(players: int, *, little_birds: bool = False) -> None:
    if little_birds and players not in little.HAND_SIZES:
        raise BirdcallError(f"Little Birds is for 2 to 6 players, not {players}")
    if not little_birds and players not in HAND_SIZES:
        raise BirdcallError(f"Birdy Call is for 3 to 6 players, not {players}")


@dataclass(frozen=True)
class Chair:
    """How one seat plays."""

    bot: bool = False
    secret: bool = False  # a person whose hand the shared screen does not show
    taps: bool = False  # calls by tap or key
    patience: float = 1.0  # stretches each timer that this player races against
    gentle: bool = False  # the listener gives this player's birds the benefit of the doubt
    exempt: bool = False  # the silent Swan and Robin pass this player by
    microphone: bool = False  # has one of its own, so no voice in the room is taken for this seat's
    far: bool = False  # has no key within reach, so plays its Eggstras hands-free

    @property
    def face_up(self) -> bool:
        return not (self.bot or self.secret)

    @property
    def in_the_room(self) -> bool:
        """Whether a voice that the room's microphone hears may be this seat's."""
        return not (self.bot or self.microphone)

    @property
    def uses_speakers(self) -> bool:
        return self.bot or self.taps


@dataclass(frozen=True)
class Options:
    chairs: tuple[Chair, ...]
    eggstras: bool = False
    birds: tuple[str, ...] = tuple(BIRDS)
    take_turns: bool = False
    hands_free: bool = False
    corrections: bool = True
    little_birds: bool = False
    hand: int | None = None  # in place of the usual size

    def __post_init__(self) -> None:
        check_players(len(self.chairs), little_birds=self.little_birds)
        species = len(little.EASY_BIRDS) if self.little_birds else SPECIES
        if len(self.birds) != species or len(set(self.birds) - set(EGGSTRAS)) != species:
            raise BirdcallError(f"Birdy Call needs {species} different birds")

    @property
    def seats(self) -> range:
        return range(len(self.chairs))

    @property
    def people(self) -> list[Seat]:
        return [seat for seat, chair in enumerate(self.chairs) if not chair.bot]

    @property
    def hand_size(self) -> int:
        return (
            self.hand or (little.HAND_SIZES if self.little_birds else HAND_SIZES)[len(self.chairs)]
        )

    @property
    def eggs(self) -> int:
        return little.EGGS if self.little_birds else EGGS

    @property
    def lone(self) -> Seat | None:
        """The one person who plays the bots. Little Birds has no rules for playing alone."""
        return self.people[0] if len(self.people) == 1 and not self.little_birds else None

    def may_tap(self, seat: Seat) -> bool:
        """Whether a tap on a bird calls it."""
        return self.chairs[seat].uses_speakers or (seat == self.lone and self.chairs[seat].face_up)

    @property
    def keeps_secrets(self) -> bool:
        return any(chair.secret for chair in self.chairs)

    def is_hidden(self, seat: int) -> bool:
        """Whether this person's hand must be kept from another person."""
        return self.chairs[seat].secret and len(self.people) > 1

    def is_hands_free(self, seat: int) -> bool:
        chair = self.chairs[seat]
        return chair.far or (self.hands_free and (chair.face_up or chair.microphone))

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.birds * 2 + (EGGSTRAS * 3 if self.eggstras else ())
