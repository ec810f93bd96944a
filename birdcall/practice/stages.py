"""The ladder that a naming exercise climbs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from birdcall.practice.answers import Answer, Exercise

_JUDGED_ON = 10  # answers
_UP_FROM = 8
_DOWN_FROM = 4


@dataclass(frozen=True)
class Stage:
    title: str
    choices: int
    mix_ups: bool = False
    snr_db: float | None = None


# Answers store a position in this list, so add stages only at its end.
_STAGES = (
    *(Stage(f"{choices} birds", choices) for choices in range(2, 7)),
    Stage("Your mix-ups", 6, mix_ups=True),
    Stage("In a breeze", 6, mix_ups=True, snr_db=10),
    Stage("In the rain", 6, mix_ups=True, snr_db=3),
    Stage("In a storm", 6, mix_ups=True, snr_db=-3),
)


def stages(exercise: Exercise) -> Sequence[Stage]:
    if exercise is Exercise.SAY:
        return [Stage("Say it", choices=0)]
    if exercise is Exercise.SEE:
        return [stage for stage in _STAGES if stage.snr_db is None]
    return _STAGES


def next_stage(answers: Sequence[Answer], exercise: Exercise) -> int:
    """Where to carry on: a step up after a good run at the last stage, or down after a poor one."""
    latest_first = [answer for answer in reversed(answers) if answer.exercise is exercise]
    if not latest_first:
        return 0
    stage = latest_first[0].stage
    run = list(takewhile(lambda answer: answer.stage == stage, latest_first[:_JUDGED_ON]))
    if len(run) == _JUDGED_ON:
        correct = sum(answer.correct for answer in run)
        stage += (correct >= _UP_FROM) - (correct <= _DOWN_FROM)
    return max(0, min(stage, len(stages(exercise)) - 1))
