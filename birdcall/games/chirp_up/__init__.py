"""Chirp Up: fill habitats with their birds, at a table of hands or in a race at solitaire."""

from birdcall.games.chirp_up.game import GAME, State, View
from birdcall.games.chirp_up.options import Mode, Options

__all__ = ["GAME", "Mode", "Options", "State", "View"]
