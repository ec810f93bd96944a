"""Runs one game of any of the three, for the screen, the phones and `simulate` alike."""

from birdcall.referee.clock import Clock
from birdcall.referee.referee import AnyReferee, Observer, Referee
from birdcall.referee.snapshot import Snapshot, to_plain

__all__ = ["AnyReferee", "Clock", "Observer", "Referee", "Snapshot", "to_plain"]
