"""Check the display, speakers, microphone, level and model, and say how to mend each."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> int:
    from birdcall.cli._checks import check_everything

    all_well = True
    for finding in check_everything():
        verdict = "FAIL" if finding.cure else "ok"
        print(f"{verdict:<5}{finding.part:<12}{finding.found}", flush=True)
        if finding.cure:
            print(f"{'':<17}{finding.cure}", flush=True)
            all_well = False
    return 0 if all_well else 1
