"""The three kinds of sound that practice shows and plays. Make them off the drawing thread."""

from dataclasses import dataclass

from birdcall.birds import BIRDS
from birdcall.practice.clips import Clip, spoken_call
from birdcall.practice.contour import beats_s
from birdcall.practice.guide import GUIDE, species_of
from birdcall.practice.pictures import Picture, call_picture, sketch_picture, song_picture
from birdcall.practice.recordings import Recording
from birdcall.practice.sketch import sketch


@dataclass(frozen=True)
class Sound:
    clip: Clip
    picture: Picture
    heading: str
    caption: str  # it may name the bird, so a quiz holds it back
    beats: tuple[tuple[float, str], ...] = ()  # each syllable, at its share of the picture's width


def call_sound(bird: str, voice: int = 0) -> Sound:
    """Whichever voice speaks it, the picture is of the first."""
    picture = call_picture(bird)
    shares = [beat_s / picture.duration_s for beat_s in beats_s(bird)]
    beats = tuple(zip(shares, GUIDE[bird].syllables, strict=True))
    return Sound(spoken_call(bird, voice), picture, "The call", f"“{BIRDS[bird].call}”", beats)


def sketch_sound(bird: str) -> Sound:
    return Sound(sketch(bird), sketch_picture(bird), "A sketch of its song", GUIDE[bird].song)


def recorded_sound(recording: Recording) -> Sound:
    clip = recording.clip()
    caption = f"{species_of(recording.label.bird)} singing"
    return Sound(clip, song_picture(clip), "A real recording", caption)


def guide_sounds(bird: str, voice: int = 0) -> list[Sound]:
    return [call_sound(bird, voice), sketch_sound(bird)]
