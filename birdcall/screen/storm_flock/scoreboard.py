"""The strip along the top: the twelve storms, the wins still needed, and the piles."""

from pygame import Rect

from birdcall.games.storm_flock.state import STORMS_A_GAME
from birdcall.games.storm_flock.view import View
from birdcall.screen import layout
from birdcall.screen.canvas import Canvas
from birdcall.screen.paint import shapes
from birdcall.screen.storm_flock.faces import BIRD_BACK, storm_art, storm_picture
from birdcall.screen.storm_flock.places import Places
from birdcall.screen.storm_flock.stage import Stage
from birdcall.screen.theme import BODY, SMALL, TINY, mix
from birdcall.screen.ui import Ui


def goal_in_words(view: View) -> str:
    needed = view.wins_needed
    if needed == 0:
        return "Victory is safe"
    if needed > STORMS_A_GAME - len(view.results):
        draw_is_open = needed - 1 == STORMS_A_GAME - len(view.results)
        return f"{needed - 1} more for a draw" if draw_is_open and needed > 1 else "No victory now"
    return f"{needed} more to win"


def compose_scoreboard(ui: Ui, places: Places, view: View, stage: Stage) -> None:
    _compose_goal(ui, places, view)
    for pile, place in places.piles.items():
        _counter(ui, place, f"marks/pile-{pile}", len(view.pile(pile)), pile.title(), places.roomy)
    _counter(ui, places.draw_pile, BIRD_BACK.art, view.draw_size, "To draw", places.roomy)
    if view.results and 0 < (share := ui.progress(stage.to_pile)) < 1:
        result = view.results[-1]
        start = layout.fit(layout.part(places.storm, 0.1, 0.03, 0.8, 0.4), 1.5)
        end = layout.fit(layout.part(places.piles[result.pile], 0.05, 0.2, 0.3, 0.6), 1.5)
        shown = layout.between(start, end, share)
        ui.on_top.append(lambda: ui.group(start, _thumbnail, storm_art(result.storm), shown=shown))


def _thumbnail(canvas: Canvas, art: str) -> None:
    canvas.paint(canvas.rect, storm_picture, art, canvas.px(14))


def _compose_goal(ui: Ui, places: Places, view: View) -> None:
    ui.panel(places.goal, ui.theme.felt, radius=16)
    inner = layout.inset(places.goal, ui.px(12), ui.px(3))
    track, words = layout.cut_bottom(inner, ui.px(22 if places.roomy else 0))
    number = max(1, STORMS_A_GAME - view.storms_to_come)
    count, goal = layout.columns(words, 2 if places.roomy else (2, 3), ui.px(6))
    said = f"Storm {number} of {STORMS_A_GAME}" if places.roomy else f"{number} of {STORMS_A_GAME}"
    ui.text(count, said, SMALL, align="left", lines=1)
    ui.text(goal, goal_in_words(view), SMALL, ui.theme.accent, align="right", bold=True, lines=1)
    for index, cell in enumerate(layout.columns(track, STORMS_A_GAME)):
        if index < len(view.results):
            ui.picture(layout.fit(cell), f"marks/pile-{view.results[index].pile}")
        else:
            now = index == len(view.results) and view.storm is not None
            dot = layout.inset(layout.fit(cell), ui.px(3 if now else 6))
            colour = ui.theme.accent if now else mix(ui.theme.felt, ui.theme.chalk, 0.3)
            ui.paint(dot, shapes.rounded, colour, dot.w)


def _counter(ui: Ui, place: Rect, art: str, count: int, label: str, labelled: bool) -> None:
    ui.panel(place, ui.theme.felt, radius=16)
    inner = layout.inset(place, ui.px(8), ui.px(5))
    mark, inner = layout.cut_left(inner, inner.h * 0.9, ui.px(2))
    ui.picture(mark, art)
    number, words = layout.cut_left(inner, ui.px(32) if labelled else inner.w, ui.px(5))
    ui.text(number, str(count), BODY + 2, bold=True, lines=1)
    if labelled:
        ui.text(words, label, TINY + 1, align="left", soft=True, lines=1)
