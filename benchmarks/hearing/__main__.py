"""Prints every figure on hearing in docs/figures.md, as Markdown, and draws its two plots."""

import argparse
import time
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.hearing import crowd, decks, measures, plots
from benchmarks.hearing.contestants import Birdcall, Contestant, PocketSphinx, WhisperTiny
from benchmarks.hearing.hard_room import HardRoom
from benchmarks.hearing.imitations import wordless
from benchmarks.hearing.measures import hours, percent_right, verdicts
from benchmarks.hearing.tables import heading, row
from benchmarks.hearing.taught_sounds import stand_ins
from benchmarks.hearing.trials import SHIPPED, Clip, Trial, Trials, taught_and_rest
from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.deck import Deck, shipped_deck
from birdcall.hearing.deck_file import load_deck
from birdcall.hearing.learning import learn
from birdcall.hearing.listener import THRESHOLD
from birdcall.hearing.moments import chance
from training.cache import seeded
from training.sounds.recordings import Recordings

PARTS = ("scrum", "birds", "text", "games", "accuracy", "taught", "callers", "speed", "rivals")
_RIVAL_CLIPS = 50  # of each trial, evenly spaced: Whisper takes most of a second over each


class Benchmark:
    def __init__(self, recordings: Recordings, split: str, out: Path) -> None:
        self._recordings, self._trials, self._out = recordings, Trials(recordings, split), out
        self._hard_room = HardRoom(split)
        self._no_calls = [sound for sounds in self._trials.no_calls.values() for sound in sounds]

    @cached_property
    def _spoken(self) -> list[Trial]:
        trials = self._trials
        birds = [trials.shipped, trials.performed, trials.slow]
        return [trials.phrases, trials.commands, trials.children, *birds]

    def accuracy(self) -> None:
        heading("Percent right", "Clips", "Quiet", "Room")
        birds: list[Clip] = []
        in_rooms: list[list[str]] = []
        for trial in self._spoken:
            ours = Birdcall(_deck(trial))
            said = verdicts(ours, trial.room, trial.streaming)
            quiet = percent_right(trial.quiet, verdicts(ours, trial.quiet, trial.streaming))
            row(trial.name, len(trial.quiet), quiet, percent_right(trial.room, said))
            if trial.texts is SHIPPED:
                birds += trial.room
                in_rooms += said
        plots.confusion(list(SHIPPED), birds, in_rooms, self._out / "confusion.png")

        heading("False calls", *self._trials.no_calls, "An hour")
        for trial in (self._trials.shipped, self._trials.phrases):
            ours = Birdcall(_deck(trial))
            counts = [_false_calls(ours, sounds) for sounds in self._trials.no_calls.values()]
            row(f"{trial.name} deck", *counts, sum(counts) / hours(self._no_calls))

    def taught(self) -> None:
        heading("Taught with one take, best guess", "Clips", "Quiet", "Room")
        trials = {"arabic": self._trials.arabic} | stand_ins(self._recordings, self._trials.split)
        for name, clips in trials.items():
            takes, rest = taught_and_rest(clips)
            ours = Birdcall(self._arabic_deck() if name == "arabic" else learn(takes))
            both = (rest, self._trials.in_room(name, rest))
            row(name, len(rest), *(percent_right(c, verdicts(ours, c, False)) for c in both))

    def callers(self) -> None:
        rng = seeded("callers")
        heading("Two callers, half overlapped", "At least one", "Both")
        for trial in (self._trials.phrases, self._trials.shipped):
            row(trial.name, *measures.two_callers(Birdcall(_deck(trial)), trial.quiet, rng))
        heading("One voice or two", "Echo alone", "Room")
        commands = self._trials.commands
        for name, deck, clips in (
            ("arabic", self._arabic_deck(), self._trials.arabic),
            ("commands", _deck(commands), commands.quiet),
        ):
            room = self._trials.room
            both = (
                measures.voice_likenesses(deck, clips, room, rng, talk=t) for t in (False, True)
            )
            row(name, *(measures.one_voice_or_two(*likenesses) for likenesses in both))

    def speed(self) -> None:
        heading("End of a call to its verdict, ms", "Median", "95th percentile")
        for trial in (self._trials.shipped, self._trials.phrases):
            for place, clips in (("quiet", trial.quiet), ("room", trial.room)):
                delays = list(measures.delays_ms(_deck(trial), trial.quiet, clips))
                row(f"{trial.name}, {place}", *map(round, np.percentile(delays, [50, 95])))
        party = np.concatenate([clip.samples for clip in self._trials.shipped.room[::2]])
        sphinx, began_s = PocketSphinx(SHIPPED), time.process_time()
        sphinx.calls_in(party)
        sphinx_percent = 100 * (time.process_time() - began_s) * RATE_HZ / len(party)
        heading("Percent of a core, while listening", "Birdcall", "PocketSphinx")
        row(
            "25 calls, in the room",
            measures.live_cpu_percent(shipped_deck(), party),
            sphinx_percent,
        )

    def scrum(self) -> None:
        """Real voices, on a thorough deck and on a quick one."""
        for name, flags in (("`learn --thorough`", ["--thorough"]), ("`learn`", [])):
            self._crowd(name, self._arabic_deck(*flags), self._arabic_rest, (1, 2, 4, 6))

    def birds(self) -> None:
        self._crowd("Shipped birds", shipped_deck(), self._trials.shipped.quiet, (1, 2, 4, 6))
        heading("Wordless imitations, percent right", "Clips", "Quiet", "Room")
        clips, ours = list(wordless(self._trials.split)), Birdcall(shipped_deck())
        both = (clips, self._trials.in_room("wordless", clips))
        row("synthetic", len(clips), *(percent_right(c, verdicts(ours, c, True)) for c in both))

    def text(self) -> None:
        phrases = self._trials.phrases
        self._crowd("A deck from text", _deck(phrases), phrases.quiet, (1, 2, 3))

    def games(self) -> None:
        deck = self._arabic_deck("--thorough")
        crowd.whole_games(deck, self._arabic_rest, self._hard_room)
        crowd.exchanges(deck, self._arabic_rest, self._hard_room)

    def _crowd(self, name: str, deck: Deck, clips: Sequence[Clip], crowds: Sequence[int]) -> None:
        crowd.calls_heard(name, deck, clips, crowds, self._hard_room, self._trials.no_calls["talk"])

    def rivals(self) -> None:
        heading("The same clips, quiet / room", "Clips", "Birdcall", "PocketSphinx", "Whisper-tiny")
        for trial in self._spoken[:4]:
            both = [_spaced(clips) for clips in (trial.quiet, trial.room)]
            scores = [
                [percent_right(c, verdicts(each, c, trial.streaming)) for c in both]
                for each in _contestants(trial)
            ]
            row(trial.name, len(both[1]), *(f"{quiet:.0f} / {room:.0f}" for quiet, room in scores))
            if trial is self._trials.phrases:
                missed = [100 - room for _, room in scores]
        whole = np.concatenate(self._no_calls)
        half_minutes = np.array_split(whole, len(whole) // (30 * RATE_HZ) + 1)[::2]
        false = [_false_calls(each, half_minutes) for each in _contestants(self._trials.phrases)]
        rates = [count / hours(half_minutes) for count in false]
        row("False calls an hour, phrases deck", len(half_minutes), *rates)
        names = ("Birdcall as it ships", "PocketSphinx", "Whisper-tiny")
        marks = dict(zip(names, zip(rates, missed, strict=True), strict=True))
        curve = {"Birdcall at other thresholds": self._curve(half_minutes)}
        plots.misses_against_false_calls(curve, marks, self._out / "misses.png")

    def _curve(self, no_calls: Sequence[Samples]) -> list[plots.Point]:
        trial, points = self._trials.phrases, []
        deck, clips = _deck(trial), _spaced(trial.room)
        thresholds = THRESHOLD + np.arange(-3, 4)
        keenest = Birdcall(deck, thresholds[0])
        false = np.array([heard.confidence for sound in no_calls for heard in keenest.heard(sound)])
        for threshold in thresholds:
            missed = 100 - percent_right(clips, verdicts(Birdcall(deck, threshold), clips, True))
            points.append((int(np.sum(false > chance(threshold))) / hours(no_calls), missed))
        return points

    def _arabic_deck(self, *flags: str) -> Deck:
        return load_deck(decks.learnt(taught_and_rest(self._trials.arabic)[0], *flags))

    @property
    def _arabic_rest(self) -> list[Clip]:
        return taught_and_rest(self._trials.arabic)[1]


def _deck(trial: Trial) -> Deck:
    return decks.from_text(trial.texts)


def _contestants(trial: Trial) -> list[Contestant]:
    return [Birdcall(_deck(trial)), PocketSphinx(trial.texts), WhisperTiny(trial.texts)]


def _false_calls(contestant: Contestant, sounds: Sequence[Samples]) -> int:
    return sum(len(contestant.calls_in(sound)) for sound in sounds)


def _spaced(clips: Sequence[Clip]) -> list[Clip]:
    places = np.linspace(0, len(clips) - 1, min(len(clips), _RIVAL_CLIPS))
    return [clips[round(place)] for place in places]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing", description=__doc__)
    parser.add_argument("--voices", type=Path, required=True, metavar="DIR", help="the recordings")
    parser.add_argument("--out", type=Path, default=Path("docs/images"), help="for the plots")
    parser.add_argument("--split", choices=("measure", "tune"), default="measure")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    benchmark = Benchmark(Recordings(args.voices), args.split, args.out)
    threadpool_limits(1)
    for part in args.only:
        getattr(benchmark, part)()


if __name__ == "__main__":
    main()
