"""The pictures on a family's own cards, as a page fetches them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from birdcall.birds import BIRDS, bird_id
from birdcall.household import Household
from birdcall.phones.presenters import portrait


@dataclass(frozen=True)
class OwnCards:
    art: dict[str, str] = field(default_factory=dict)  # by call: a drawing, or a photo's address
    photos: dict[str, Path] = field(default_factory=dict)  # by name


def own_cards(household: Household, dealt: Iterable[str], secret: str) -> OwnCards:
    cards = OwnCards()
    for call in (call for call in dealt if call not in BIRDS):
        art = household.art_of(call) or portrait(bird_id(call))
        if (photo := Path(art)).is_absolute():
            cards.photos[photo.name], art = photo, f"{secret}/photos/{photo.name}"
        cards.art[call] = art
    return cards
