"""Works out which bird a downloaded recording is of, and whom to credit."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from birdcall.birds import BIRDS
from birdcall.practice.guide import GUIDE

# Any of "species", "latin", "recordist", "licence" and "source".
Facts: TypeAlias = dict[str, str]

# What xeno-canto, the Macaulay Library, iNaturalist, warbleR and BirdCLEF call each fact.
_COLUMNS = {
    "species": ("en", "commonname", "englishname", "bird"),
    "latin": ("scientificname", "latinname"),
    "genus": ("gen", "genus"),
    "epithet": ("sp", "specificepithet"),
    "recordist": ("rec", "recordist", "author", "creator", "username", "userlogin", "credit"),
    "licence": ("lic", "license", "licence"),
    "source": ("url", "source"),
    "file": ("filename", "file"),
    "number": ("id", "recordingid", "xcid", "cataloguenumber", "mlcatalognumber"),
}
_CATALOGUED = re.compile(r"(?<![a-z])(XC|ML) ?(\d+)", re.IGNORECASE)
_LATIN = re.compile(r"[A-Z][a-z]+( [a-z]{3,}){1,2}")
_CREATIVE_COMMONS = re.compile(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)")
_LONGEST_FACT = 200  # characters


@dataclass(frozen=True)
class Label:
    bird: str  # a card's id if the species has one, else the species' name
    latin: str
    recordist: str
    licence: str
    source: str

    @property
    def credit(self) -> str:
        who = f"Recorded by {self.recordist}" if self.recordist else "Recordist not given"
        return " · ".join(filter(None, [who, self.source, self.licence]))


class SideCars:
    """The JSON and CSV files that came with the recordings, by file name and catalogue number."""

    def __init__(self) -> None:
        self._facts: dict[str, Facts] = {}

    def read(self, path: Path) -> None:
        """Raises OSError, ValueError or csv.Error if the file cannot be read."""
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = filter(str.strip, file)
            rows = list(csv.DictReader(lines) if path.suffix.lower() == ".csv" else _rows(lines))
        for row in rows:
            facts = _facts_in_row(row)
            keys = [Path(facts.pop("file", "")).stem, _number(facts.pop("number", ""))]
            if len(rows) == 1:
                keys.append(path.stem)
            self._facts |= {_key(key): facts for key in keys if _key(key)}

    def about(self, recording: Path) -> Facts:
        keys = map(_key, [recording.stem, recording.name, _number(recording.stem)])
        return next((self._facts[key] for key in keys if key in self._facts), {})


def label(path: Path, top: Path, tags: Mapping[str, str], side_cars: SideCars) -> Label | None:
    """None if nothing names the species. `top` is the folder that is being imported."""
    side_car = side_cars.about(path)
    title, name = _facts_in_name(tags.get("title", "")), _facts_in_name(path.stem)
    folder = _facts_in_name(path.parent.name)
    # Archives give both names; a lone one may be only "track" or "garden", so a folder beats it.
    certain = [side_car, *(facts for facts in (name, title) if {"species", "latin"} <= set(facts))]
    guesses = [folder, name, title] if path.parent != top else [name, title]
    if not any(map(_names_a_species, certain)):
        certain = [facts for facts in (name, title, folder) if _card_for(facts)]
    named = next(filter(_names_a_species, [*certain, *guesses]), None)
    if named is None:
        return None

    tagged = {
        "recordist": tags.get("artist", ""),
        "licence": tags.get("license") or re.sub(r"^(?=\d{4})", "© ", tags.get("copyright", "")),
    }
    credit = {"source": path.name} | title | name | _filled(tagged) | side_car
    return Label(
        bird=_card_for(named) or named.get("species") or named["latin"],
        latin=named.get("latin", ""),
        recordist=credit.get("recordist", ""),
        licence=_short_licence(credit.get("licence", "")),
        source=_tidy(credit["source"].removeprefix("//")),
    )


def _rows(lines: Iterable[str]) -> list[Mapping[str, object]]:
    """One recording's object, a list of them, or a page of xeno-canto's search results."""
    data = json.loads("".join(lines))
    data = data.get("recordings", [data]) if isinstance(data, dict) else data
    return [row for row in data if isinstance(row, dict)] if isinstance(data, list) else []


def _facts_in_row(row: Mapping[str, object]) -> Facts:
    cells = _filled({_key(str(k)): str(v) for k, v in row.items() if isinstance(v, str | int)})
    facts = {
        fact: cells[column]
        for fact, columns in _COLUMNS.items()
        for column in reversed(columns)
        if column in cells
    }
    if "genus" in facts and "epithet" in facts:
        facts["latin"] = f"{facts['genus']} {facts['epithet']}"
    return facts


def _facts_in_name(name: str) -> Facts:
    """Reads "XC1 - Mallard - Anas platyrhynchos", "Mallard (Anas platyrhynchos)" and the like."""
    facts: Facts = {}
    name = name.replace("_", " ")
    if catalogued := _CATALOGUED.search(name):
        facts["source"] = "".join(catalogued.groups()).upper()
    parts = re.split(r" - |[()]", _CATALOGUED.sub("", name))
    words = [_tidy(re.sub(r"^[\W\d]+|[\W\d]+$", "", part)) for part in parts]
    words = [part for part in words if part]
    latin = [part for part in words if _LATIN.fullmatch(part)]
    if len(words) > 1 and latin:
        facts["latin"] = latin[-1]
        words.remove(latin[-1])
    return facts | ({"species": words[0]} if words else {})


def _names_a_species(facts: Facts) -> bool:
    return "species" in facts or "latin" in facts


def _card_for(facts: Facts) -> str | None:
    """The bird among the cards that these facts name, if any."""
    binomial = _key(" ".join(facts.get("latin", "").split()[:2]))
    species = _key(facts.get("species", ""))
    for bird in BIRDS.values():
        latin = _key(GUIDE[bird.id].latin)
        if binomial == latin or species in (latin, _key(bird.species)):
            return bird.id
    return None


def _short_licence(licence: str) -> str:
    known = _CREATIVE_COMMONS.search(licence)
    return f"CC {known[1].upper()} {known[2]}" if known else licence


def _number(text: str) -> str:
    """The catalogue number in "XC123 - Mallard" or "123", without its letters."""
    catalogued = _CATALOGUED.search(text)
    return catalogued[2] if catalogued else text


def _filled(facts: Mapping[str, str]) -> Facts:
    return {fact: tidy for fact, text in facts.items() if (tidy := _tidy(text))}


def _tidy(text: str) -> str:
    """One printable line, with its accents composed."""
    printable = "".join(char if char.isprintable() else " " for char in text)
    return " ".join(unicodedata.normalize("NFC", printable).split())[:_LONGEST_FACT]


def _key(text: str) -> str:
    return re.sub(r"[\W_]", "", _tidy(text).casefold())
