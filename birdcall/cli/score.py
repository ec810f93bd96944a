"""Score imitations of a bird's call, from 0 to 100."""

import argparse
import json
import sys
from difflib import get_close_matches

from birdcall.birds import BIRDS
from birdcall.errors import BirdcallError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("call", metavar="CALL", help="a bird's id, as `birdcall calls` lists them")
    parser.add_argument("files", metavar="FILE", nargs="+", help="a recording of one imitation")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(args: argparse.Namespace) -> int:
    if args.call not in BIRDS:
        raise BirdcallError(f"no bird is called {args.call!r}; the nearest: {_nearest(args.call)}")

    from threadpoolctl import threadpool_limits

    from birdcall.hearing.audio_files import read_take
    from birdcall.hearing.deck import shipped_deck
    from birdcall.practice.imitation import score_take

    threadpool_limits(1)
    deck, status = shipped_deck(), 0
    for file in args.files:
        try:
            mark = score_take(deck, args.call, read_take(file))
        except (BirdcallError, OSError) as error:
            print(f"birdcall: {error}", file=sys.stderr)
            status = 1
            continue
        as_json = json.dumps({"file": file, "score": mark.score, "tip": mark.tip})
        print(as_json if args.json else f"{mark.score:3}  {file}  {mark.tip}", flush=True)
    return status


def _nearest(typed: str) -> str:
    """Ids whose species or call contains the word, then those spelt most like it."""
    word = typed.casefold()
    holding = [id_ for id_, bird in BIRDS.items() if word in f"{bird.species} {bird.call}".lower()]
    return ", ".join([*dict.fromkeys(holding + get_close_matches(word, BIRDS, cutoff=0))][:3])
