"""The birds of Birdy Call, as printed on their cards."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class Bird:
    id: str
    species: str
    call: str


_TABLE = tomllib.loads(files("birdcall").joinpath("birds.toml").read_text(encoding="utf-8"))

BIRDS = {id_: Bird(id_, **fields) for id_, fields in _TABLE["birds"].items()}
ANGRY = Bird("angry", "Any robbed bird", _TABLE["angry"])
