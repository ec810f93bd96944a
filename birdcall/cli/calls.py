"""List the 24 birds and their calls."""

import argparse
import json
from dataclasses import asdict

from birdcall.birds import BIRDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(args: argparse.Namespace) -> int:
    for bird in BIRDS.values():
        print(
            json.dumps(asdict(bird)) if args.json else f"{bird.id:16}{bird.species:26}{bird.call}"
        )
    return 0
