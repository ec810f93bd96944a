"""The three parts of sound that a screen uses, wired together."""

from dataclasses import dataclass
from typing import Self

from birdcall.sound.announcer import Announcer
from birdcall.sound.ears import Ears
from birdcall.sound.speakers import Speakers


@dataclass(frozen=True)
class SoundSystem:
    speakers: Speakers
    announcer: Announcer
    ears: Ears

    @classmethod
    def open(cls) -> Self:
        """Returns at once, with or without devices. The microphone stays shut."""
        speakers = Speakers()
        speakers.open()
        return cls(speakers, Announcer(speakers), Ears(speakers.tape))

    def close(self) -> None:
        """Call this before `pygame.quit`, which takes SDL away."""
        self.ears.close()
        self.announcer.close()
        self.speakers.close()
