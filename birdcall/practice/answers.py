"""One answer in a lesson, and what a list of them says about a person."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

_RECENT = 300  # answers; a mix-up older than these has been outgrown


class Exercise(StrEnum):
    HEAR = "hear"
    SEE = "see"
    SAY = "say"
    REAL = "real"


@dataclass(frozen=True)
class Answer:
    at: datetime
    exercise: Exercise
    stage: int
    bird: str  # a bird's id, or the name of an imported species that has no card
    correct: bool
    chosen: str | None = None  # when naming
    score: int | None = None  # when imitating


@dataclass(frozen=True)
class Day:
    date: date
    correct: int
    asked: int


def confused_pairs(answers: Sequence[Answer]) -> list[tuple[tuple[str, str], int]]:
    """Birds lately taken for each other, in either direction, the most often first."""
    pairs = Counter(
        (min(answer.bird, answer.chosen), max(answer.bird, answer.chosen))
        for answer in reversed(answers[-_RECENT:])
        if answer.chosen and not answer.correct
    )
    return pairs.most_common()


def days(answers: Iterable[Answer]) -> list[Day]:
    """Each day with any practice, by the local calendar, oldest first."""
    marks: defaultdict[date, list[bool]] = defaultdict(list)
    for answer in answers:
        marks[answer.at.astimezone().date()].append(answer.correct)
    return [Day(day, sum(marks[day]), len(marks[day])) for day in sorted(marks)]
