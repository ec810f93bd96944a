"""Takes the game's own sound out of the microphone, and leaves the people in."""

from birdcall.sound.echo.canceller import EchoCanceller

__all__ = ["EchoCanceller"]
