"""The JSON and CSV files that come with downloaded recordings, and name their birds and credits."""

import codecs
import csv
import json
from collections.abc import Mapping
from itertools import product
from pathlib import Path, PureWindowsPath

from birdcall.errors import BirdcallError
from birdcall.practice.facts import CATALOGUED, Facts, bare, filled

LARGEST_MB = 50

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
_ANY_FOLDER = ""


class SideCars:
    """By folder as well as by name, since two birds' folders may each hold a "1.mp3"."""

    def __init__(self) -> None:
        self._facts: dict[tuple[str, str], Facts] = {}

    def read(self, path: Path) -> None:
        rows = _rows(path)
        for facts in map(_facts_in_row, rows):
            file = PureWindowsPath(facts.pop("file", ""))  # which takes either kind of slash
            folders = (file.parent.name or path.parent.name, _ANY_FOLDER)
            places = [*product(folders, (file.stem, _number(facts.pop("number", ""))))]
            if len(rows) == 1:
                places.append((path.parent.name, path.stem))
                if CATALOGUED.search(path.stem):
                    places.append((_ANY_FOLDER, _number(path.stem)))
            self._facts |= {(bare(at), bare(name)): facts for at, name in places if bare(name)}

    def about(self, recording: Path) -> Facts:
        names = map(bare, [recording.stem, recording.name, _number(recording.stem)])
        places = product((bare(recording.parent.name), _ANY_FOLDER), names)
        return next((self._facts[place] for place in places if place in self._facts), {})


def side_cars_in(folder: Path, *, recursive: bool) -> list[Path]:
    return sorted(
        path
        for path in folder.glob("**/*" if recursive else "*")
        if path.suffix.lower() in (".csv", ".json")
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and path.is_file()
    )


def _rows(path: Path) -> list[Mapping[str, object]]:
    try:
        if path.stat().st_size <= LARGEST_MB * 10**6:
            raw = path.read_bytes()
            wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            text = raw.decode("utf-16" if wide else "utf-8-sig")
            return _csv_rows(text) if path.suffix.lower() == ".csv" else _json_rows(text)
        cause = f"it is over {LARGEST_MB} MB"
    except OSError as error:
        cause = str(error.strerror)
    except UnicodeDecodeError:
        cause = "save it as UTF-8, and import again"
    except (ValueError, RecursionError, csv.Error):
        cause = f"it is not valid {path.suffix[1:].upper()}"
    raise BirdcallError(f"{path.name} cannot be read for names and credits: {cause}")


def _csv_rows(text: str) -> list[Mapping[str, object]]:
    lines = [line for line in text.splitlines(keepends=True) if line.strip()]
    # Where the comma is the decimal mark, spreadsheets save with semicolons.
    delimiter = max(",;\t", key="".join(lines[:1]).count)
    return list(csv.DictReader(lines, delimiter=delimiter))


def _json_rows(text: str) -> list[Mapping[str, object]]:
    """One recording's object, a list of them, or a page of xeno-canto's search results."""
    data = json.loads(text)
    data = data.get("recordings", [data]) if isinstance(data, dict) else data
    return [row for row in data if isinstance(row, dict)] if isinstance(data, list) else []


def _facts_in_row(row: Mapping[str, object]) -> Facts:
    cells = filled({bare(str(k)): str(v) for k, v in row.items() if isinstance(v, str | int)})
    facts = {
        fact: cells[column]
        for fact, columns in _COLUMNS.items()
        for column in reversed(columns)
        if column in cells
    }
    if "genus" in facts and "epithet" in facts:
        facts["latin"] = f"{facts['genus']} {facts['epithet']}"
    return facts


def _number(text: str) -> str:
    """The catalogue number in "XC123 - Mallard" or "123", without its letters."""
    catalogued = CATALOGUED.search(text)
    return catalogued[2] if catalogued else text
