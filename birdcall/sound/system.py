"""The three parts of sound that a screen uses, wired together."""

from dataclasses import dataclass
from typing import Self

from birdcall.sound.announcer import Announcer
from birdcall.sound.ears import Ears, Status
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
        ears = Ears(speakers.tape)
        speakers.stay_open = lambda: ears.status is not Status.OFF
        speakers.open()
        return cls(speakers, Announcer(speakers), ears)

    def close(self) -> None:
        """Call this before `pygame.quit`, which takes SDL away."""
        self.ears.close()
        self.announcer.close()
        self.speakers.close()
