"""Rows that change a value with one tap."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from pygame import Rect

from birdcall.screen import layout
from birdcall.screen.paint import shapes
from birdcall.screen.theme import SMALL, TINY
from birdcall.screen.ui import Ui

T = TypeVar("T")


def row_height(ui: Ui, *, explained: bool = False) -> int:
    return max(ui.px(56), ui.line(SMALL + 2) + ui.px(16) + explained * ui.line(TINY + 1))


def toggle(
    ui: Ui,
    name: str,
    rect: Rect,
    label: str,
    on: bool,
    change: Callable[[bool], object],
    about: str = "",
) -> None:
    said = f"{label}, {'on' if on else 'off'}. {about}"
    face = ui.tile(name, rect, lambda: change(not on), said)
    place, words = layout.cut_right(layout.inset(face, ui.px(14), ui.px(3)), ui.px(62), ui.gap)
    _label(ui, words, label, about)
    track = layout.centred(place, place.w, ui.px(34))
    ui.paint(track, shapes.rounded, ui.theme.accent if on else ui.theme.felt, track.h)
    ui.outline(track, ui.theme.ink if on else ui.theme.chalk_soft, radius=17, width=1.5)
    knob = layout.inset((layout.cut_right if on else layout.cut_left)(track, track.h)[0], ui.px(4))
    ui.paint(knob, shapes.rounded, ui.theme.ink if on else ui.theme.chalk_soft, knob.h)
    if on:
        ui.icon(layout.inset(knob, ui.px(4)), "tick", ui.theme.accent)


def choice(
    ui: Ui,
    name: str,
    rect: Rect,
    label: str,
    value: T,
    choices: Mapping[T, str],
    change: Callable[[T], object],
    about: str = "",
) -> None:
    """The row steps forward through the choices, and `<name>-less` steps back."""
    values = list(choices)
    at = values.index(value) if value in values else 0
    shown = choices.get(value, str(value))
    following, previous = values[(at + 1) % len(values)], values[at - 1]
    face = ui.tile(name, rect, lambda: change(following), f"{label}, {shown}. {about}")
    widest = max(ui.text_width(text, SMALL + 2) for text in (shown, *choices.values()))
    arrow = ui.px(40)
    inner = layout.inset(face, ui.px(6), ui.px(3))
    stepper, words = layout.cut_right(inner, min(widest + 2 * arrow + ui.gap, inner.w * 0.55))
    _label(ui, layout.inset(words, ui.px(8), 0), label, about)
    less, stepper = layout.cut_left(stepper, arrow)
    more, middle = layout.cut_right(stepper, arrow)
    ui.icon(layout.inset(less, ui.px(9)), "back")
    ui.icon(layout.inset(more, ui.px(9)), "forward")
    ui.text(middle, shown, SMALL + 2, elide=True)
    # The row is one slab with two targets: its left, as far as the arrow, steps back.
    whole = ui.targets.pop()
    back, forward = layout.cut_left(rect, middle.left - rect.left)
    back = layout.cut_right(back, arrow + ui.px(8))[0]
    ui.target(f"{name}-less", back, lambda: change(previous), f"{label}, {shown}. Previous")
    ui.target(name, forward, whole.on_tap, whole.label)


def _label(ui: Ui, rect: Rect, label: str, about: str) -> None:
    if about:
        rect, below = layout.rows(rect, (SMALL + 2, TINY + 1))
        ui.text(below, about, TINY + 1, align="left", valign="top", soft=True)
    ui.text(rect, label, SMALL + 2, align="left", valign="bottom" if about else "middle")
