"""The mouse and any number of fingers."""

from collections.abc import Iterator
from math import dist

import pygame

from birdcall.screen.input.targets import Point, Target, Touch, named, under
from birdcall.screen.ui import Ui

_DRAG_FROM_UNITS = 14
_DOWN = (pygame.MOUSEBUTTONDOWN, pygame.FINGERDOWN)
_MOVE = (pygame.MOUSEMOTION, pygame.FINGERMOTION)
_UP = (pygame.MOUSEBUTTONUP, pygame.FINGERUP)
_FINGERS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
_SDL_MOUSE_AS_FINGER = -1

POINTER_EVENTS = (*_DOWN, *_MOVE, *_UP)


def taps_from(event: pygame.Event, ui: Ui, window_size: Point) -> Iterator[Target]:
    """The targets that a pointer event taps. `window_size` is in the mouse's coordinates."""
    if event.type in _FINGERS:
        if event.touch_id == _SDL_MOUSE_AS_FINGER:
            return
        pointer: object = (event.touch_id, event.finger_id)
        x, y = event.x, event.y
    else:
        # SDL reports the first finger a second time, as a mouse.
        if getattr(event, "touch", False) or getattr(event, "button", 1) != pygame.BUTTON_LEFT:
            return
        pointer = "mouse"
        x, y = event.pos[0] / window_size[0], event.pos[1] / window_size[1]
    point = (round(x * ui.rect.w), round(y * ui.rect.h))
    if pointer == "mouse":
        hovered = under(ui.targets, point)
        ui.attention.hover = hovered.name if hovered else None
    if event.type in _DOWN:
        yield from _press(ui, pointer, point)
    elif touch := ui.attention.touches.get(pointer):
        touch.at = point
        if event.type in _MOVE:
            yield from _move(ui, touch)
        else:
            del ui.attention.touches[pointer]
            yield from _release(ui, touch)


def _press(ui: Ui, pointer: object, point: Point) -> Iterator[Target]:
    target = under(ui.targets, point)
    if target and not ui.attention.touch_on(target.name):
        ui.attention.touches[pointer] = Touch(target.name, point, point)
        if target.instant:
            yield target


def _move(ui: Ui, touch: Touch) -> Iterator[Target]:
    target = named(ui.targets, touch.name)
    far = dist(touch.start, touch.at) > ui.px(_DRAG_FROM_UNITS)
    if target and target.drag and far and not touch.lifted:
        touch.lifted = True
        if not (target.selected or target.instant):
            yield target


def _release(ui: Ui, touch: Touch) -> Iterator[Target]:
    if target := under(ui.targets, touch.at):
        same = target.name == touch.name
        if (target.drop and not same) if touch.lifted else (same and not target.instant):
            yield target
