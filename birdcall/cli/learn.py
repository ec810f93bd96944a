"""Build a deck from your own recordings."""

import argparse
import sys
from pathlib import Path

from birdcall.errors import BirdcallError

_LAYOUT = "FOLDER/<call>/<player>/*.wav"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help=f"takes, as {_LAYOUT}")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the deck's folder")


def run(args: argparse.Namespace) -> int:
    from birdcall.hearing.deck import save_deck
    from birdcall.hearing.learning import learn, too_alike
    from birdcall.hearing.takes import TakeFolder

    if not args.folder.is_dir():
        raise BirdcallError(f"{args.folder} is not a folder")
    if args.out.is_file():
        raise BirdcallError(f"{args.out} is a file, and --out needs a folder")
    folder = TakeFolder(args.folder)
    takes = folder.read()
    if not takes:
        raise BirdcallError(f"{args.folder} is empty of takes; lay them out as {_LAYOUT}")
    for empty in folder.empty_calls():
        if empty.resolve() != args.out.resolve():
            _warn(f"{empty} holds no recording, so it is left out")
    deck = learn(takes)
    save_deck(deck, args.out)
    for one, other in too_alike(deck):
        _warn(f"{one!r} and {other!r} sound too alike to tell apart; record one of them anew")
    print(f"Learnt {len(deck.calls)} calls from {len(takes)} takes into {args.out}")
    return 0


def _warn(message: str) -> None:
    print(f"birdcall: warning: {message}", file=sys.stderr)
