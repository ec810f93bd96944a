"""The top level."""

from birdcall.games.chirp_up.bots.habits import follow as choose

__all__ = ["choose"]
