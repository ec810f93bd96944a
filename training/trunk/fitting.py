"""The trunk's training loop. It carries on from its last checkpoint if it was stopped."""

from collections.abc import Sequence

import joblib
import numpy as np
from numpy.random import Generator
from scipy.special import expit
from tqdm import trange

from birdcall.atomic import replacing
from birdcall.hearing import Floats
from birdcall.hearing.arrays import Arrays
from birdcall.hearing.background import Background
from birdcall.hearing.cast import Cast
from birdcall.hearing.descent import Descent
from birdcall.hearing.detector import NOTES
from birdcall.hearing.lessons import marks_of
from birdcall.hearing.network import (
    CHANNELS,
    Trunk,
    Working,
    as_part,
    part_of,
)
from birdcall.hearing.scrums import Scrum, scrum
from birdcall.hearing.slopes import LastLayer, through_blocks
from birdcall.hearing.tuning import top_slopes
from training.birds import TEXTS
from training.cache import FOLDER, seeded
from training.trunk import spelling
from training.trunk.cast import Casts

_RATE = 0.015
_TEACHERS_RATE, _TEACHERS_UPDATES = 0.5, 250
_WORD_CALLERS = (None,) * 8
_BIRD_CALLERS = (None,) * 6 + (0,) * 2
_PHONE_WEIGHT = 0.1
_USUAL_ODDS = -8
_CHECKPOINT_EVERY = 200
CHECKPOINT = FOLDER / "trunk.joblib"

Slopes = dict[str, Floats]


def fit_network(
    start: Arrays, casts: Casts, background: Background, *, updates: int, seed: int
) -> dict[str, Floats]:
    """`start` has a `trunk`, the `top` that decks start from, and the `birds`' top, as parts.

    The trunk learns under both tops at once. `signs` and `phones` only teach, and do not ship.
    """
    weights: dict[str, Floats]
    if CHECKPOINT.exists():
        weights, descent, done = joblib.load(CHECKPOINT)
    else:
        weights = {name: each.copy() for name, each in start.items()}
        weights |= _teachers(start, casts.words, background, seeded("teachers", seed))
        descent, done = Descent(weights, _RATE), 0
    losses = []
    for update in (bar := trange(done, updates, desc="Training the trunk", mininterval=10)):
        rng = seeded("batch", update, seed)
        words = [scrum(casts.words, background, rng, count) for count in _WORD_CALLERS]
        birds = [scrum(casts.birds, background, rng, count) for count in _BIRD_CALLERS]
        loss, slopes = _slopes(weights, words, birds, rng)
        descent.step(slopes, update / updates)
        losses.append(loss)
        if (update + 1) % _CHECKPOINT_EVERY == 0:
            bar.write(f"{update + 1}: loss on words, birds {np.mean(losses, axis=0)}")
            losses.clear()
            with replacing(CHECKPOINT) as file:
                joblib.dump((weights, descent, update + 1), file)
    return weights


def _teachers(start: Arrays, cast: Cast, background: Background, rng: Generator) -> Slopes:
    """Fitted to the network as it is, which would otherwise unlearn much to suit random ones."""
    teachers = {
        "signs": rng.normal(0, 0.03, (spelling.FEATURES, CHANNELS + 1)).astype(np.float32),
        "phones": rng.normal(0, 0.03, (CHANNELS + 1, len(spelling.PHONES))).astype(np.float32),
    }
    trunk, descent = Trunk(part_of(start, "trunk")), Descent(teachers, _TEACHERS_RATE)
    for update in trange(_TEACHERS_UPDATES, desc="Fitting the teachers", mininterval=10):
        scrums = [scrum(cast, background, rng, count) for count in _WORD_CALLERS]
        middle = trunk.hear(np.stack([each.mfccs for each in scrums], axis=1))
        _, slopes, _ = _word_slopes({**start, **teachers}, middle, scrums, rng)
        descent.step({name: slopes[name] for name in teachers}, update / _TEACHERS_UPDATES)
    return teachers


def _slopes(
    weights: Arrays, words: Sequence[Scrum], birds: Sequence[Scrum], rng: Generator
) -> tuple[tuple[float, float], Slopes]:
    trunk, mfccs = (
        Trunk(part_of(weights, "trunk")),
        np.stack([s.mfccs for s in (*words, *birds)], 1),
    )
    workings: list[Working] = []
    of_words, of_birds = np.split(trunk.hear(mfccs, workings=workings), [len(words)], axis=1)
    word_loss, slopes, by_words = _word_slopes(weights, of_words, words, rng)
    marks = list(marks_of(birds, {call: number for number, call in enumerate(TEXTS)}))
    bird_loss, bird_slopes, by_birds = top_slopes(part_of(weights, "birds"), of_birds, marks)

    share = len(words) / len(birds)  # so that every scrum counts the same
    slope = np.concatenate([by_words * share, by_birds], axis=1)
    trunk_slopes, slope = through_blocks(trunk, workings, slope)
    rows = slope.reshape(-1, CHANNELS)
    trunk_slopes["in"] = trunk.inputs(mfccs).reshape(len(rows), -1).T @ rows
    trunk_slopes["in_bias"] = rows.sum(axis=0)
    slopes |= as_part(bird_slopes, "birds") | as_part(trunk_slopes, "trunk")
    return (word_loss, bird_loss), slopes


def _word_slopes(
    weights: Arrays, middle: Floats, scrums: Sequence[Scrum], rng: Generator
) -> tuple[float, Slopes, Floats]:
    """The top must know each call from its spelling, and the trunk every phone being said."""
    made = sorted({entry.call for each in scrums for entry in each.entries})
    calls = sorted({*made, *(spelling.near_miss(call, rng) for call in made * 2)})
    features = spelling.features(calls)
    heads = np.hstack([weights["note_heads"], (features @ weights["signs"]).T])
    heads[-1, NOTES:] += _USUAL_ODDS
    marks = list(marks_of(scrums, {call: number for number, call in enumerate(calls)}))
    loss, slopes, by_middle = top_slopes(part_of(weights, "top") | {"heads": heads}, middle, marks)
    by_notes, by_calls = np.split(slopes.pop("heads"), [NOTES], axis=1)

    phones = LastLayer(middle, weights["phones"])
    said = np.stack([spelling.phones_in(each) for each in scrums], axis=1)
    errors = expit(phones.outputs - 3) - said
    by_phones, also_by_middle = phones.back(errors * (_PHONE_WEIGHT / len(scrums)))
    own = {"note_heads": by_notes, "signs": features.T @ by_calls.T, "phones": by_phones}
    return loss, as_part(slopes, "top") | own, by_middle + also_by_middle
