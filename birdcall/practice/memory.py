"""How well a person remembers each bird, by spaced repetition."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from fsrs import Card, Rating, Scheduler

from birdcall.practice.answers import Answer

_SCHEDULER = Scheduler(enable_fuzzing=False)
# Days for which a bird is expected to stay remembered, to earn each star.
_STAR_STABILITY_DAYS = (1, 7, 21)
MOST_STARS = len(_STAR_STABILITY_DAYS)


class Memory:
    """One exercise's cards. They are replayed from the answers, so nothing of fsrs is stored."""

    def __init__(self) -> None:
        self._cards: dict[str, Card] = {}

    def review(self, answer: Answer) -> None:
        card = self._cards.get(answer.bird) or Card(card_id=len(self._cards))
        rating = Rating.Good if answer.correct else Rating.Again
        self._cards[answer.bird], _ = _SCHEDULER.review_card(
            card, rating, answer.at.astimezone(UTC)
        )

    def has_met(self, bird: str) -> bool:
        return bird in self._cards

    def stars(self, bird: str) -> int:
        stability = self._cards[bird].stability if self.has_met(bird) else None
        return sum((stability or 0) >= days for days in _STAR_STABILITY_DAYS)

    def due(self, birds: Iterable[str], now: datetime) -> list[str]:
        """The birds whose review has come round, the likeliest to be forgotten first."""
        due = [bird for bird in birds if self.has_met(bird) and self._cards[bird].due <= now]
        return sorted(
            due, key=lambda bird: _SCHEDULER.get_card_retrievability(self._cards[bird], now)
        )

    def to_study(
        self, birds: Sequence[str], now: datetime, *, count: int, most_new: int
    ) -> list[str]:
        """Up to `count` birds: those due, then a few new ones, then those due soonest."""
        due = self.due(birds, now)
        new = [bird for bird in birds if not self.has_met(bird)]
        early = [bird for bird in birds if self.has_met(bird) and bird not in due]
        early.sort(key=lambda bird: self._cards[bird].due)
        return [*due, *new[:most_new], *early][:count]
