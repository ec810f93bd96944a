"""What a card looks like, on the table and on paper."""

from dataclasses import dataclass, field
from typing import Protocol

from birdcall.ui import layout
from birdcall.ui.canvas import Canvas
from birdcall.ui.theme import Colour, mix

CORNER = 0.08  # of a card's width
LEGIBLE = 12  # units, or 18 px at 1080p: the least for a word or a mark that is read from a sofa


class Face(Protocol):
    """One side of a card: any frozen dataclass that can fill a canvas of any size."""

    def __hash__(self) -> int: ...

    def draw(self, canvas: Canvas) -> None: ...


def card_stock(canvas: Canvas, fill: Colour | None = None) -> float:
    """Paint a blank card. Returns a hundredth of its width in units, for sizing its type."""
    width = canvas.rect.w / canvas.unit
    fill = fill or canvas.theme.paper
    canvas.panel(canvas.rect, fill, radius=width * CORNER)
    canvas.outline(canvas.rect, mix(fill, "#5a3a1a", 0.3), radius=width * CORNER, width=width / 120)
    return width / 100


@dataclass(frozen=True)
class Back:
    """A card's back: a square drawing with the card upright in its middle."""

    art: str = "cards/card-back"

    def draw(self, canvas: Canvas) -> None:
        canvas.picture(layout.centred(canvas.rect, canvas.rect.h, canvas.rect.h), self.art)


@dataclass(frozen=True)
class Printable:
    name: str  # of its file
    face: Face
    copies: int = 1  # in the printed deck
    back: Face = field(default_factory=Back)


def draw_face(canvas: Canvas, face: Face) -> None:
    face.draw(canvas)
