"""A first launch."""

from dataclasses import replace

from birdcall.screen.scenes.welcome import Welcome
from tests.screen.catalogue import AWKWARD_NAMES


def how_many(app):
    app.open(Welcome(app.ctx))


def six(app):
    how_many(app)
    app.click("people-6")
    people = zip(app.scene._people, AWKWARD_NAMES, strict=True)
    app.scene._people = [replace(person, name=name, id=name) for person, name in people]
    app.step()


def roll_call_for_six(app):
    six(app)
    app.click("play")
    app.click("skip")


def lesson_for_six(app):
    roll_call_for_six(app)
    app.click("skip-all")
    app.wait(24_000, step_ms=8000)


def two(app):
    how_many(app)
    app.click("people-2")


def roll_call_for_two(app):
    two(app)
    app.click("play")


def lesson_for_two(app):
    roll_call_for_two(app)
    app.click("skip-all")
    app.wait(24_000, step_ms=8000)
