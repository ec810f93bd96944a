"""Kinds of bird, told by what their cards print: what storms call for and players ask about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from birdcall.errors import BirdcallError
from birdcall.games.storm_flock.emblems import CLASSES, EMBLEMS, Card, Emblem

_CLASS_OF_WORD = {word: name for name, words in CLASSES.items() for word in words}
_YEARS = re.compile(r"\b(?:(before|after)\s+(\d{4})|(\d{4})(?:\s*(?:-|–|to)\s*(\d{4}))?)\b", re.I)


@dataclass(frozen=True)
class Group:
    """The birds that match everything given here. Both years are inclusive."""

    region: str | None = None
    habitat: str | None = None
    migration: str | None = None
    first_year: int | None = None
    last_year: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Group":
        """Read words such as "Northeast Forest" or "Resident before 1930"."""
        classes: dict[str, str] = {}
        for word in _YEARS.sub(" ", text, count=1).title().split():
            name = _CLASS_OF_WORD.get(word)
            if name is None:
                known = ", ".join(_CLASS_OF_WORD)
                raise BirdcallError(f"no card says {word!r}; use a year or one of {known}")
            if classes.setdefault(name, word) != word:
                raise BirdcallError(f"no bird is both {classes[name]} and {word}")
        region, habitat, migration = (classes.get(name) for name in CLASSES)
        return cls(region, habitat, migration, *_parse_years(text))

    @cached_property
    def cards(self) -> frozenset[Card]:
        return frozenset(card for card, emblem in EMBLEMS.items() if self._includes(emblem))

    @property
    def classes(self) -> dict[str, str]:
        return {name: word for name in CLASSES if (word := getattr(self, name))}

    @property
    def adjectives(self) -> str:
        return " ".join(self.classes.values()).replace("Partial", "Partial-migrant")

    @property
    def years(self) -> str:
        first, last = self.first_year, self.last_year
        if first is None:
            return "" if last is None else f"before {last + 1}"
        if last is None:
            return f"after {first - 1}"
        return str(first) if first == last else f"{first}–{last}"

    @property
    def question(self) -> str:
        return f"Who has a {describe([self], plural=False)}?"

    def _includes(self, emblem: Emblem) -> bool:
        return (self.first_year or 0) <= emblem.year <= (self.last_year or emblem.year) and all(
            getattr(emblem, name) == word for name, word in self.classes.items()
        )


def describe(groups: Sequence[Group], *, plural: bool) -> str:
    """Any of these groups, as in "Wetland or Meadow birds"."""
    noun = "birds" if plural else "bird"
    # One noun for all would misread "Wetland or West Meadow birds".
    if not any(group.years or len(group.classes) > 1 for group in groups):
        return f"{' or '.join(group.adjectives for group in groups)} {noun}".strip()
    return " or ".join(
        f"{group.adjectives} {noun}{' from ' if group.years else ''}{group.years}".strip()
        for group in groups
    )


def _parse_years(text: str) -> tuple[int | None, int | None]:
    found = _YEARS.search(text)
    if found is None:
        return None, None
    side, bound, first, last = found.groups()
    if side is None:
        return int(first), int(last or first)
    return (None, int(bound) - 1) if side.lower() == "before" else (int(bound) + 1, None)


PLAIN_GROUPS = tuple(Group.parse(word) for word in _CLASS_OF_WORD)
