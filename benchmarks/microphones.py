"""Prints the figures on a microphone for each player in docs/figures.md, as Markdown."""

import argparse
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator
from threadpoolctl import threadpool_limits

from benchmarks.hearing import decks
from benchmarks.hearing.contestants import Birdcall
from benchmarks.hearing.hard_room import HardRoom
from benchmarks.hearing.room import LEVEL
from benchmarks.hearing.scrum import WITHIN_S
from benchmarks.hearing.tables import heading, row
from benchmarks.hearing.trials import Clip, Trials, taught_and_rest
from benchmarks.phone_scrum import Phones, PhoneScrum, phone_scrum, slipping
from birdcall.hearing import RATE_HZ, Samples
from birdcall.hearing.deck import Deck
from birdcall.hearing.deck_file import load_deck
from birdcall.hearing.heard import Heard
from birdcall.hearing.listener import Listener
from birdcall.hearing.rooms import amplitude, one_of
from birdcall.hearing.together import SeatListener
from birdcall.hearing.trimming import trimmed
from birdcall.session.birdy_call.touches import Touch, Touches
from birdcall.sound.microphone import Block
from birdcall.sound.pipeline import Pipeline
from birdcall.sound.seat_pipeline import SeatPipeline
from birdcall.sound.timeline import Played, Tape, ticks
from birdcall.sound.tracks import Tracks
from training.cache import seeded
from training.sounds.recordings import Recordings

PARTS = ("seats", "troubles", "touch", "own-sound", "cpu")

_SECONDS = 40
_PIECE = ticks(0.04)
_HOLD_UP_EVERY_S, _HOLD_UP_S = 10, (0.1, 0.4)  # each phone's Wi-Fi


@dataclass
class Host:
    """The live path with no thread. Pieces arrive in bursts, and are heard as soon as can be."""

    deck: Deck
    scrum: PhoneScrum
    rng: Generator
    tape: Tape = field(default_factory=Tape)
    with_room: bool = True

    def calls(self) -> Iterator[tuple[int, Heard, float]]:
        """Each with its seat, and when it was reported."""
        seats = len(self.scrum.phones)
        tracks = Tracks(seats + 1)
        pipeline = SeatPipeline(SeatListener(self.deck, seats, room_channels=1), self.tape)
        sent, held_until = [0] * seats, [0] * seats
        for now in range(_PIECE, len(self.scrum.phones[0].samples), _PIECE):
            for seat, phone in enumerate(self.scrum.phones):
                if self.rng.random() < _PIECE / ticks(_HOLD_UP_EVERY_S):
                    held_until[seat] = now + ticks(self.rng.uniform(*_HOLD_UP_S))
                while now >= held_until[seat] and sent[seat] < now:
                    tracks.arrive(seat, phone.samples[sent[seat] :][:_PIECE], sent[seat], now)
                    sent[seat] += _PIECE
            if self.with_room:
                tracks.write(seats, self.scrum.room[now - _PIECE : now], now - _PIECE)
            if taken := tracks.take(now):
                yield from ((seat, heard, now / RATE_HZ) for seat, heard in pipeline.feed(*taken))


class Benchmark:
    def __init__(self, deck: Deck, clips: Sequence[Clip], split: str, scrums: int) -> None:
        self._deck, self._clips, self._split, self._scrums = deck, clips, split, scrums
        self._room = HardRoom(split)

    def seats(self) -> None:
        heading(
            "Callers", "Calls", "Percent for the right seat", "Wrong for 100 calls",
            "A listener for each phone alone: percent", "Wrong", "Median ms to the verdict", "95th",
        )  # fmt: skip
        for callers in (4, 6):
            ours, alone, calls, delays_s = np.zeros(2), np.zeros(2), 0, []
            for scrum, rng in self._scrums_of(callers):
                found = list(Host(self._deck, scrum, rng).calls())
                for seat, phone in enumerate(scrum.phones):
                    ours += phone.tally([heard for whose, heard, _ in found if whose == seat])
                    alone += phone.tally(Birdcall(self._deck).heard(phone.samples))
                calls += len(scrum.said)
                delays_s += [
                    at_s - said.end_s
                    for seat, heard, at_s in found
                    for said in scrum.said
                    if (said.seat, said.call) == (seat, heard.call)
                    and abs(said.end_s - heard.end_s) < WITHIN_S
                ]
            delays_ms = map(round, 1000 * np.percentile(delays_s, [50, 95]))
            row(callers, calls, *100 * ours / calls, *100 * alone / calls, *delays_ms)

    def troubles(self) -> None:
        heading("Four callers", "Calls", "Percent for the right seat", "Wrong for 100 calls")
        for name, scrums in {
            "Slipping out of step": ((slipping(s, rng), rng) for s, rng in self._scrums_of(4)),
            "The others only 5 dB down": self._scrums_of(4, leak_db=-5),
        }.items():
            tally, calls = np.zeros(2), 0
            for scrum, rng in scrums:
                found = list(Host(self._deck, scrum, rng).calls())
                for seat, phone in enumerate(scrum.phones):
                    tally += phone.tally([heard for whose, heard, _ in found if whose == seat])
                calls += len(scrum.said)
            row(name, calls, *100 * tally / calls)

    def touch(self) -> None:
        heading("Touch and call, four callers", "Touches", "Percent confirmed")
        for silent in (False, True):
            counts = [self._touched(scrum, rng, silent) for scrum, rng in self._scrums_of(4)]
            touches, confirmed = np.sum(counts, axis=0)
            row("In silence" if silent else "While calling", touches, 100 * confirmed / touches)

    def own_sound(self) -> None:
        """The speakers make a call every 3 s, as loud in the nearest phone as its owner is."""
        heading("The game's own calls", "Played", "Taken for a seat's", "Percent of people's heard")
        for phones, with_room in ((1, False), (1, True), (4, False), (4, True)):
            played = taken = right = calls = 0
            for scrum, rng in self._scrums_of(phones, most=2):
                noisy, tape, endings = self._with_speakers(scrum, rng)
                found = list(Host(self._deck, noisy, rng, tape, with_room).calls())
                for seat, phone in enumerate(noisy.phones):
                    reports = [heard for whose, heard, _ in found if whose == seat]
                    right += phone.tally(reports)[0]
                    taken += sum(_is_of_speakers(each, phone.endings, endings) for each in reports)
                played, calls = played + len(endings), calls + len(scrum.said)
            name = f"{phones} listening, {'with' if with_room else 'without'} the room's microphone"
            row(name, played, taken, 100 * right / calls)

    def cpu(self) -> None:
        [(scrum, rng)] = self._scrums_of(6, most=1)
        scrum, tape, _ = self._with_speakers(scrum, rng)
        room, began_s = Pipeline(tape, Listener(self._deck)), time.process_time()
        for start in range(0, len(scrum.room) - _PIECE, _PIECE // 2):
            room.feed(Block(scrum.room[start : start + _PIECE // 2], start))
        between_s = time.process_time()
        list(Host(self._deck, scrum, rng, tape).calls())
        seconds = np.array([between_s - began_s, time.process_time() - between_s])
        percents = 100 * seconds * RATE_HZ / len(scrum.room)
        heading("Percent of a core, with the speakers calling", "The room", "Six phones", "Both")
        row("", *percents, percents.sum())

    def _scrums_of(
        self, callers: int, most: int = 99, leak_db: float = -10
    ) -> Iterator[tuple[PhoneScrum, Generator]]:
        for number in range(min(most, self._scrums)):
            rng = seeded("phones", self._split, callers, number)
            yield phone_scrum(self._clips, callers, _SECONDS, self._room, rng, Phones(leak_db)), rng

    def _touched(self, scrum: PhoneScrum, rng: Generator, silent: bool) -> tuple[int, int]:
        """Callers touch as they call and, if `silent`, someone touches any bird each second."""
        due = [(rng.uniform(it.start_s, it.end_s), it.seat, it.call) for it in scrum.said]
        counted = set(range(len(scrum.phones)))
        if silent:
            counted = {len(scrum.phones) + at_s for at_s in range(1, _SECONDS)}
            due += [(s - len(scrum.phones), s, one_of(self._deck.calls, rng)) for s in counted]
        listener, touches, confirmed = Listener(self._deck), Touches(), []
        for start in range(0, len(scrum.room), 2 * _PIECE):
            now_s = (start + 2 * _PIECE) / RATE_HZ
            for at_s, seat, call in due:
                if start / RATE_HZ <= at_s < now_s and touches.add(seat, Touch(call, at_s)):
                    confirmed.append(seat)
            listener.claim(frozenset(touches.birds(now_s)))
            calls = listener.feed(scrum.room[start : start + 2 * _PIECE])
            confirmed += [whose for whose in map(touches.claimant, calls) if whose is not None]
        return sum(seat in counted for _, seat, _ in due), sum(s in counted for s in confirmed)

    def _with_speakers(
        self, scrum: PhoneScrum, rng: Generator
    ) -> tuple[PhoneScrum, Tape, list[tuple[str, float]]]:
        """They play takes of the deck, as they do a family's own, a fifth of a second late."""
        tape, endings = _WholeTape(), []
        airs = [each.copy() for each in (scrum.room, *(phone.samples for phone in scrum.phones))]
        levels = [2 * LEVEL, *(air[: RATE_HZ // 4].std() * amplitude(40) for air in airs[1:])]
        levels[2:] = [level * amplitude(-rng.uniform(3, 12)) for level in levels[2:]]
        for at_s in range(1, _SECONDS, 3):
            clip = one_of(self._clips, rng)
            dry = trimmed(clip.samples)
            tape.add(Played(ticks(at_s - 0.2), ticks(at_s - 0.2) + len(dry), LEVEL * dry))
            endings.append((clip.call, at_s + len(dry) / RATE_HZ))
            for place, (air, late_s) in enumerate(zip(airs, [0, *scrum.late_s], strict=True)):
                wet: Samples = levels[place] * self._room.echoed(dry, place % 6, seeded(place))
                air[ticks(at_s + late_s) :][: len(wet)] += wet
        phones = [replace(p, samples=air) for p, air in zip(scrum.phones, airs[1:], strict=True)]
        return replace(scrum, room=airs[0], phones=phones), tape, endings


def _is_of_speakers(
    heard: Heard, own: Sequence[tuple[str, float]], played: Sequence[tuple[str, float]]
) -> bool:
    """As that bird while the seat made another; or as any bird while the seat made none."""
    by_seat, by_game = (
        {call for call, end_s in endings if abs(end_s - heard.end_s) < WITHIN_S}
        for endings in (own, played)
    )
    return heard.call in by_game - by_seat or bool(by_game and not by_seat)


class _WholeTape(Tape):
    """Is filled beforehand, so it must forget nothing."""

    def add(self, played: Played) -> None:
        self._played += (played,)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.microphones", description=__doc__)
    parser.add_argument("--voices", type=Path, required=True, metavar="DIR", help="the recordings")
    parser.add_argument("--split", choices=("measure", "tune"), default="measure")
    parser.add_argument("--deck", choices=("thorough", "quick"), default="thorough")
    parser.add_argument("--scrums", type=int, default=4, help=f"of {_SECONDS} s, for each row")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    threadpool_limits(1)
    takes, clips = taught_and_rest(Trials(Recordings(args.voices), args.split).arabic)
    deck = load_deck(decks.learnt(takes, *["--thorough"] * (args.deck == "thorough")))
    benchmark = Benchmark(deck, clips, args.split, args.scrums)
    for part in args.only:
        getattr(benchmark, part.replace("-", "_"))()


if __name__ == "__main__":
    main()
