"""Fits the classifier: a rehearsal shows what each call is, and the background what it is not."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from birdcall.hearing import Floats
from birdcall.hearing.classifier import PAST_STEPS, Classifier, Evidence
from birdcall.hearing.encoder import LOUDNESS
from birdcall.hearing.examples import Example
from birdcall.hearing.matching import EARS, Matcher
from birdcall.hearing.recogniser import Recogniser
from birdcall.hearing.rehearsal import Mark, Tape
from birdcall.hearing.takes import Take

_COMMON_AND_RARE = (0.9, 0.999)  # quantiles of an example's matches with the background
_DROWNED_BELOW = -0.2  # a rehearsed call that the room swallowed teaches nothing
_FADING_STEPS = 20  # for this long after a call, hearing it is no mistake
_NEAR_MISSES = 1500
_RIVAL_SCALE = 0.3  # smaller inputs are held back harder, which keeps rivals' weights modest
_USUAL_WEIGHTS = np.array([2, 1]) / 3
_ODDS_A_UNIT = 8.0

# A call's odds are first set so that one step of the background in 2,000 reaches these.
_ANCHOR_QUANTILE, _ANCHOR_LOGIT = 0.9995, -4.1
_LENIENCY, _USUAL_REHEARSED_LOGIT = 0.3, 2.4
_LEAST_HEARD_SHARE = 0.3  # of its rehearsals, even if that makes it a common false call


def fit_recogniser(
    examples: Sequence[Example], tape: Tape, background: Floats, takes: Sequence[Take]
) -> Recogniser:
    """A call's examples must be together. `takes` are only kept."""
    vectors = np.concatenate([tape.vectors[:PAST_STEPS], tape.vectors, background])
    matches = Matcher([each.vectors for each in examples]).feed(vectors)
    common_and_rare = np.quantile(matches[-len(background) :], _COMMON_AND_RARE, axis=0)
    common_and_rare = common_and_rare.astype(np.float32)
    own, recent = Evidence(examples, common_and_rare).of(matches, vectors[:, LOUDNESS])

    outputs = []
    for index, call in enumerate(dict.fromkeys(each.call for each in examples)):
        rivals = _RIVAL_SCALE * recent
        rivals[:, index] = 0
        marks = [mark for mark in tape.marks if mark.call == call]
        outputs.append(_fit_call(np.hstack([own[..., index], rivals]), marks, len(background)))
    weights = np.stack(outputs, axis=1, dtype=np.float32)
    classifier = Classifier(weights[:EARS], _RIVAL_SCALE * weights[EARS:-1], weights[-1])
    return Recogniser(tuple(examples), common_and_rare, classifier, tuple(takes))


def _fit_call(inputs: Floats, marks: Sequence[Mark], background_steps: int) -> Floats:
    """A weight for each input, and then the bias."""
    strength = inputs[:, :EARS] @ _USUAL_WEIGHTS
    endings = np.array([_ending(mark, strength) for mark in marks])
    audible = endings[strength[endings] >= min(_DROWNED_BELOW, np.median(strength[endings]))]
    for mark in marks:
        strength[mark.first_step : mark.last_step + _FADING_STEPS] = -np.inf
    near_misses = np.argsort(strength)[-_NEAR_MISSES:]

    steps = np.concatenate([audible, near_misses])
    regression = LogisticRegression().fit(inputs[steps], np.arange(len(steps)) < len(audible))
    weights = regression.coef_[0]
    # Neither ear is ever silenced: a rehearsal of the examples' own takes flatters the plain one.
    weights[:EARS] = np.maximum(weights[:EARS], 0) + 3 * _USUAL_WEIGHTS
    weights *= _ODDS_A_UNIT / weights[:EARS].sum()

    logits = inputs @ weights
    return np.append(weights, _bias(logits[-background_steps:], logits[endings]))


def _bias(background: Floats, rehearsed: Floats) -> float:
    """A short call is easily missed, so it gets more of the deck's false calls than a long one."""
    even = _ANCHOR_LOGIT - np.quantile(background, _ANCHOR_QUANTILE)
    leniency = np.clip(_LENIENCY * (_USUAL_REHEARSED_LOGIT - np.median(rehearsed) - even), -1, 1)
    return float(max(even + leniency, -np.quantile(rehearsed, 1 - _LEAST_HEARD_SHARE)))


def _ending(mark: Mark, strength: NDArray[np.floating]) -> int:
    """The step, near the mark's end, at which it matches best."""
    first = mark.last_step - 3
    return first + int(strength[first : mark.last_step + PAST_STEPS + 4].argmax())
