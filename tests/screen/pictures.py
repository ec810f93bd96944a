"""Rebuilds the README's screenshots: `python -m tests.screen.pictures`."""

import argparse
import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.screen.catalogue import every_screen
from tests.screen.harness import Harness

IMAGES = Path(__file__).parents[2] / "docs" / "images"
README_SCREENS = {
    "menu": "shared.menu",
    "birdy-call": "birdy_call.match",
    "chirp-up": "chirp_up.three_players",
    "storm-flock": "storm_flock.round_2_for_four",
    "practice": "practice.guide_page",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR", help="write every screen here instead")
    parser.add_argument("--only", default="", metavar="PREFIX", help="such as practice.")
    parser.add_argument("--height", type=int, default=720)
    parser.add_argument("--text-scale", type=float, default=1)
    parser.add_argument("--high-contrast", action="store_true")
    args = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    screens, folder = every_screen(), args.all or IMAGES
    folder.mkdir(parents=True, exist_ok=True)
    for file_name, name in (
        {name: name for name in screens} if args.all else README_SCREENS
    ).items():
        if name.startswith(args.only):
            with TemporaryDirectory() as home, closing(Harness(Path(home))) as app:
                screens[name](app)
                app.resize((args.height * 16 // 9, args.height))
                app.set(text_scale=args.text_scale, high_contrast=args.high_contrast)
                app.screenshot(folder / f"{file_name}.{'png' if args.all else 'jpg'}")


if __name__ == "__main__":
    main()
