"""The 52 bird cards. Everywhere else a card is just its place's postal code."""

import csv
from dataclasses import dataclass
from importlib.resources import files
from typing import TypeAlias

Card: TypeAlias = str

# The three classes printed on a card, which are model-labelled and meant for play.
CLASSES = {
    "region": ("Northeast", "Southeast", "Midwest", "Southwest", "West"),
    "habitat": ("Backyard", "Forest", "Grassland", "Meadow", "Scrub", "Wetland"),
    "migration": ("Resident", "Partial", "Migratory"),
}


@dataclass(frozen=True)
class Emblem:
    code: Card
    place: str
    species: str
    year: int
    region: str
    habitat: str
    migration: str

    @property
    def title(self) -> str:
        return f"{self.species} of {self.place}"


def _read() -> dict[Card, Emblem]:
    text = files(__package__).joinpath("emblems.csv").read_text(encoding="utf-8")
    _header, *rows = csv.reader(text.splitlines())
    return {
        code: Emblem(code, place, species, int(year), *classes)
        for code, place, species, year, *classes in rows
    }


EMBLEMS = _read()
SPECIES = tuple(sorted({emblem.species for emblem in EMBLEMS.values()}))


def cards_of(species: str) -> frozenset[Card]:
    return frozenset(card for card, emblem in EMBLEMS.items() if emblem.species == species)
