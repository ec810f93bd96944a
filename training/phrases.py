"""A deck from text alone. The shipped birds are made this way too."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

from joblib import Parallel, cpu_count, delayed
from tqdm import tqdm

from birdcall.errors import BirdcallError
from birdcall.hearing import Samples
from birdcall.hearing.background import shipped_background
from birdcall.hearing.fitting import fit_recogniser
from birdcall.hearing.learning import examples_of
from birdcall.hearing.recogniser import Recogniser
from birdcall.hearing.rehearsal import Rehearsal
from birdcall.hearing.rooms import Rooms
from birdcall.hearing.takes import Take, is_silent
from birdcall.hearing.trimming import trimmed
from training.cache import cached, seeded
from training.sounds import noises
from training.sounds.engines import require_programs
from training.sounds.performing import performed
from training.sounds.readings import readings
from training.sounds.recordings import Recordings
from training.sounds.speech import chatter, repeated, say

_MARKS_A_CALL = 150
_TUNE_TAKES = 20
_TAKES_KEPT = 10
_MOST_WORKERS = 4  # each holds its own Kokoro, at about 1 GB


def recogniser_for(
    texts: Mapping[str, str], seed: int, recordings: Recordings | None = None
) -> Recogniser:
    """`texts` gives each call's id and its words."""
    require_programs()
    rng = seeded("deck", seed, *texts)
    spoken, tunes = _spoken(texts, seed), list(_tunes(list(texts), seed))
    examples = [each for takes in tqdm(spoken, "Listening") for each in examples_of(takes)]
    examples += [each for takes in tunes for each in examples_of(takes)]
    examples.sort(key=lambda each: list(texts).index(each.call))
    talk = chatter(seed)
    din = noises.assorted(rng, each=12)
    if recordings:
        talk += [trimmed(each.read()) for each in recordings.of("train", "talk")[::4]]
        din += noises.recorded(recordings)
    takes = [take for group in (*spoken, *tunes) for take in group]
    rehearsal = Rehearsal(takes, talk, Rooms(talk, din, rng, echoes=400), rng)
    with tqdm(desc="Rehearsing in noisy rooms", total=_MARKS_A_CALL * len(texts)) as bar:
        tape = rehearsal.tape(bar.total, bar.update)
    kept = [take for group in spoken for take in group[:_TAKES_KEPT]]
    return fit_recogniser(examples, tape, shipped_background(), kept)


def _spoken(texts: Mapping[str, str], seed: int) -> list[list[Take]]:
    for text in texts.values():
        if is_silent(say("espeak", text, "trial")):
            raise BirdcallError(f"the voices cannot say {text!r}; spell it as English")
    workers = Parallel(min(cpu_count(), _MOST_WORKERS), return_as="generator")
    jobs = workers(delayed(_performances)(text, seed) for text in texts.values())
    phrases = {text.casefold() for text in texts.values()}
    return [
        [
            Take(call, None, samples, extra)
            for samples, extra in sounds
            # "go go" with one repeat fewer may be another call of the same deck.
            if not extra or str(repeated(text, extra)).casefold() not in phrases
        ]
        for (call, text), sounds in zip(
            texts.items(), tqdm(jobs, "Speaking", len(texts)), strict=True
        )
    ]


def _performances(text: str, seed: int) -> list[tuple[Samples, int]]:
    """The plain readings first, then each of them performed."""

    def perform() -> list[tuple[Samples, int]]:
        rng = seeded("performances", text, seed)
        return [(performed(samples, rng), extra) for samples, extra in plain]

    plain = list(readings(text, seed))
    return plain + cached(perform, "performances", text, seed, len(plain))


def _tunes(calls: Sequence[str], seed: int) -> Iterator[list[Take]]:
    tunes = tomllib.loads(files("training").joinpath("tunes.toml").read_text(encoding="utf-8"))
    for manner, notes_of in tunes.items():
        for call in (call for call in calls if call in notes_of):
            rng = seeded("tune", manner, call, seed)
            hooted = manner == "hooted"
            sounds = (
                noises.whistled(notes_of[call], rng, hooted=hooted) for _ in range(_TUNE_TAKES)
            )
            yield [Take(call, None, sound) for sound in sounds]
