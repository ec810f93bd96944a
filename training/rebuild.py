"""The stages that make models/ and audio/, in order. A network trains on from what ships."""

from functools import partial
from math import inf

import numpy as np
from threadpoolctl import threadpool_limits

from birdcall.assets import AUDIO, MODELS
from birdcall.hearing import Floats, voices
from birdcall.hearing import network as shipped_network
from birdcall.hearing.arrays import load_arrays, save_arrays
from birdcall.hearing.deck import FILE_NAME, Deck
from birdcall.hearing.deck_file import save_deck
from birdcall.hearing.detector import NOTES, Detector, stored_calls
from birdcall.hearing.fitting import with_last_word
from birdcall.hearing.network import as_part, part_of
from birdcall.hearing.packed_takes import PackedTakes
from birdcall.hearing.rooms import one_of
from birdcall.hearing.tuning import Effort, Stage, tune
from birdcall.progress import progress_bar
from training import background as backgrounds
from training.birds import TEXTS, bird_cast, bird_takes
from training.cache import seeded
from training.calls import write_calls
from training.effects import write_effects
from training.pictures import write_pictures
from training.sounds.imitations import laugh
from training.sounds.recordings import Recordings
from training.sounds.speech import chatter
from training.trunk.cast import Casts
from training.trunk.fitting import CHECKPOINT, fit_network
from training.voiceprints import fit_voiceprints

_SHIPPED_TALK_CLIPS, _ALL_TALK_CLIPS = 700, 2500
_VOICEPRINT_UPDATES = 1000
_NETWORK_UPDATES = 6400
_BIRDS_EFFORT = Effort(6000, inf, threads=1, thorough=True)
_LAST_WORD_ROUNDS, _LAUGHS = 120, 200
_OUTPUTS = {call: number for number, call in enumerate(TEXTS)}


def background(recordings: Recordings, seed: int) -> None:
    backgrounds.background(recordings, seed, talk_clips=_SHIPPED_TALK_CLIPS).save()


def voiceprints(recordings: Recordings, seed: int) -> None:
    din = backgrounds.background(recordings, seed, talk_clips=_SHIPPED_TALK_CLIPS)
    start = load_arrays(voices.PATH)
    save_arrays(
        voices.PATH, fit_voiceprints(start, recordings, din, updates=_VOICEPRINT_UPDATES, seed=seed)
    )


def network(recordings: Recordings, seed: int) -> None:
    """The trunk and the shipped birds, which are trained together."""
    casts = Casts(recordings.folder, seed)
    din = backgrounds.background(recordings, seed, talk_clips=_ALL_TALK_CLIPS)
    start = {**load_arrays(shipped_network.PATH), **as_part(_birds_top(), "birds")}
    weights = fit_network(start, casts, din, updates=_NETWORK_UPDATES, seed=seed)
    shipped = {n: w for n, w in weights.items() if n.startswith(("trunk.", "top.", "note_"))}
    save_arrays(shipped_network.PATH, {n: w.astype(np.float16) for n, w in shipped.items()})
    stage = Stage(casts.birds, din, _OUTPUTS, seeded("last word", seed))
    _ship_birds(part_of(weights, "birds"), stage)
    CHECKPOINT.unlink()


def birds(recordings: Recordings, seed: int) -> None:
    """The birds' own blocks alone, so that every family's deck stays as it is."""
    din = backgrounds.background(recordings, seed, talk_clips=_ALL_TALK_CLIPS)
    rng = seeded("strangers", seed)
    strangers = [*chatter(seed), *(laugh(rng) for _ in range(_LAUGHS))]
    cast = bird_cast(bird_takes(recordings.folder, seed), partial(one_of, strangers), seed)
    stage, top = Stage(cast, din, _OUTPUTS, rng), _birds_top()
    with threadpool_limits(1), progress_bar("Tuning the birds") as on_progress:
        tune(top, [stage], _BIRDS_EFFORT, on_progress)
    _ship_birds(top, stage)


def audio(recordings: Recordings, seed: int) -> None:
    write_calls(AUDIO / "calls", seed)
    write_effects(AUDIO / "effects")
    write_pictures()


def _ship_birds(top: dict[str, Floats], stage: Stage) -> None:
    """The birds' deck keeps no takes, as it is always rebuilt with its trunk."""
    heads, nobody = top.pop("heads"), np.zeros((0, 0), np.float32)
    detector = Detector(tuple(TEXTS), top, heads, PackedTakes.of([]), nobody, thorough=True)
    save_deck(Deck(with_last_word(detector, stage, _LAST_WORD_ROUNDS)), MODELS)


def _birds_top() -> dict[str, Floats]:
    """As it ships. A new bird starts as the mean of the others."""
    deck = load_arrays(MODELS / FILE_NAME)
    notes, heads = np.split(deck["heads"], [NOTES], axis=1)
    known = dict(zip(stored_calls(deck), heads.T, strict=True))
    own = (known.get(call, heads.mean(axis=1)) for call in TEXTS)
    return part_of(deck, "top") | {"heads": np.column_stack([notes, *own])}
