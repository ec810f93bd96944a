"""The games by id, each imported only when it is asked for."""

from importlib import import_module
from typing import Any, TypeAlias

from birdcall.games.protocol import Game

AnyGame: TypeAlias = Game[Any, Any, Any, Any]

GAME_IDS = ("birdy-call", "chirp-up", "storm-flock")


def load_game(game_id: str) -> AnyGame:
    game: AnyGame = import_module(f"birdcall.games.{game_id.replace('-', '_')}").GAME
    return game
