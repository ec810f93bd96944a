"""Random taps, keys and resizes everywhere: `python -m tests.screen.monkey [INPUTS] [SEED]`."""

import os
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame

from birdcall.birds import BIRDS
from birdcall.screen.practice.folders import FolderChooser
from birdcall.sound import Status
from birdcall.storage.settings import DEFAULT_KEYS
from tests.screen.catalogue import every_screen
from tests.screen.harness import Harness

_KEYS = (*DEFAULT_KEYS.values(), "backspace", "a", "enter", "left shift")
_SIZES = ((1, 1), (97, 400), (480, 270), (640, 480), (600, 900), (1024, 600))
_POINTER_EVENTS = {
    "mouse": (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP),
    "touch": (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP),
}


def _tap(app, rng):
    if app.targets:
        rng.choice((app.click, app.finger))(rng.choice(app.targets))


def _many_fingers(app, rng):
    if app.targets:
        app.finger(*rng.choices(app.targets, k=3))


def _stray_pointer(app, rng):
    width, height = app.window.surface.size
    point = (rng.randint(-5, width + 5), rng.randint(-5, height + 5))
    if app.targets and rng.random() < 0.6:
        point = app.target(rng.choice(app.targets)).rect.center
    way = rng.choice(list(_POINTER_EVENTS))
    getattr(app, way)(rng.choice(_POINTER_EVENTS[way]), point)


_INPUTS = {
    _tap: 40,
    _many_fingers: 4,
    _stray_pointer: 16,
    lambda app, rng: app.key(rng.choice(_KEYS)): 22,
    lambda app, rng: app.pad(rng.randrange(15), rng.randrange(3)): 6,
    lambda app, rng: app.type(rng.choice(("a", " ", "Zoë", "李", "ب", "🐦", "\0", "W" * 50))): 3,
    lambda app, rng: app.hear(rng.choice((*BIRDS, "angry"))): 6,
    lambda app, rng: app.sound.ears.set_status(rng.choice((*Status, *[Status.LISTENING] * 9))): 1,
    lambda app, rng: app.resize(rng.choice(_SIZES)): 1,
}


def shake(app, rng, inputs):
    """Returns how many of the inputs each kind of scene received."""
    met = Counter()
    home, enter = app.ctx.store.home, FolderChooser._enter

    def stay_home(chooser, folder):
        """Or random taps would import from, and export to, the real disk."""
        enter(chooser, folder if folder.is_relative_to(home) else home)

    with patch.object(FolderChooser, "_enter", stay_home):
        for act in rng.choices(list(_INPUTS), list(_INPUTS.values()), k=inputs):
            met[type(app.scene).__name__] += 1
            act(app, rng)
            app.step(rng.choice((0, 16, 200, 1500)))
            if rng.random() < 0.1:
                app.app.paint()
    return met


def main(inputs=100_000, seed=0):
    screens, met, rng = list(every_screen().items()), Counter(), Random(seed)
    while met.total() < inputs:
        for name, reach in screens:
            with TemporaryDirectory() as home, closing(Harness(Path(home))) as app:
                try:
                    reach(app)
                    app.resize((640, 360))
                    met += shake(app, rng, min(250, inputs // len(screens) + 1))
                except Exception as error:
                    error.add_note(f"starting from {name}, after {met.total()} inputs")
                    raise
            if met.total() >= inputs:
                break
    print(", ".join(f"{scene} {count}" for scene, count in met.most_common()))
    print(f"{met.total()} inputs on {len(met)} kinds of scene raised nothing", end=" ")
    print(f"({time.process_time():.0f} s of CPU)")


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    main(*map(int, sys.argv[1:]))
