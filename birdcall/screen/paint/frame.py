"""A frame is a stack of sprites. Only what differs from the last frame is painted again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import pygame
from pygame import Rect, Surface

from birdcall.screen.theme import Colour

Box: TypeAlias = tuple[int, int, int, int]

_LEAST_BUDGET_BYTES = 96 << 20
_SCREENS_CACHED = 6
_MOST_PATCHES = 24


class Words(NamedTuple):
    """What a sprite says, for reading aloud and for the tests."""

    text: str
    colour: Colour
    size_px: int
    clipped: bool


@dataclass(frozen=True, eq=False)
class Image:
    surface: Surface
    words: Words | None = None
    parts: tuple["Sprite", ...] = ()  # what was flattened into it


class Sprite(NamedTuple):
    image: Image
    box: Box
    alpha: int = 255


class ImageCache:
    """Forgets the least recently used images once they pass a budget of memory."""

    def __init__(self) -> None:
        self._images: OrderedDict[Hashable, Image] = OrderedDict()
        self._moving: dict[Hashable, Image] = {}
        self._moved: dict[Hashable, Image] = {}
        self._bytes = 0
        self._budget_bytes = _LEAST_BUDGET_BYTES

    def transformed(self, source: Surface, size: tuple[int, int], degrees: int) -> Image:
        """Kept for two frames unless it is used again, so that motion evicts nothing else."""
        key = (source, size, degrees)
        image = self._moving.get(key) or self._moved.get(key)
        self._moving[key] = image = image or Image(_transform(source, size, degrees))
        return image

    def begin_frame(self) -> None:
        self._moved, self._moving = self._moving, {}

    def resize_for(self, screen: Surface) -> None:
        self._images.clear()
        self._bytes = 0
        self._budget_bytes = max(_LEAST_BUDGET_BYTES, _SCREENS_CACHED * _bytes_of(screen))

    def get(self, key: Hashable, make: Callable[[], Image]) -> Image:
        if image := self._images.get(key):
            self._images.move_to_end(key)
            return image
        image = self._images[key] = make()
        self._bytes += _bytes_of(image.surface)
        while self._bytes > self._budget_bytes and len(self._images) > 1:
            self._bytes -= _bytes_of(self._images.popitem(last=False)[1].surface)
        return image


def stack(surface: Surface, sprites: Sequence[Sprite]) -> None:
    for image, box, alpha in sprites:
        if alpha == 255:
            surface.blit(image.surface, box)
        else:
            image.surface.set_alpha(alpha)
            surface.blit(image.surface, box)
            image.surface.set_alpha(255)


def repaint(surface: Surface, before: Sequence[Sprite], after: Sequence[Sprite]) -> list[Rect]:
    """Turn a surface that shows `before` into one that shows `after`. Returns what changed."""
    if before == after:
        return []
    changed = set(before).symmetric_difference(after)
    kept_before, kept_after = ([s for s in frame if s not in changed] for frame in (before, after))
    if len(kept_before) == len(kept_after):
        for pair in zip(kept_before, kept_after, strict=True):
            if pair[0] != pair[1]:  # they have changed places in the stack
                changed.update(pair)
    else:
        changed.update(after)
    patches = _merged([Rect(sprite.box).clip(surface.get_rect()) for sprite in changed])
    boxes = [sprite.box for sprite in after]
    for patch in patches:
        surface.set_clip(patch)
        stack(surface, [after[index] for index in patch.collidelistall(boxes)])
    surface.set_clip(None)
    return patches


def _merged(rects: list[Rect]) -> list[Rect]:
    patches: list[Rect] = []
    for rect in filter(None, rects):
        while (index := rect.collidelist(patches)) >= 0:
            rect = rect.union(patches.pop(index))
        patches.append(rect)
    return patches if len(patches) <= _MOST_PATCHES else [patches[0].unionall(patches)]


def _transform(source: Surface, size: tuple[int, int], degrees: int) -> Surface:
    if 0 in size:
        return Surface(size)
    scaled = source if size == source.size else pygame.transform.smoothscale(source, size)
    return pygame.transform.rotozoom(scaled, degrees, 1) if degrees else scaled


def _bytes_of(surface: Surface) -> int:
    return 4 * surface.width * surface.height + 1024
