"""Two ways to put hearing right: correct a verdict, or teach the listener a call."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from birdcall.games.birdy_call.actions import Award, TakeBack
from birdcall.games.birdy_call.options import EGGSTRAS, Card
from birdcall.screen import routes
from birdcall.screen.birdy_call.faces import printed
from birdcall.screen.birdy_call.table import BirdyTable
from birdcall.screen.scene import Scene
from birdcall.ui import layout
from birdcall.ui.input.targets import Tap
from birdcall.ui.theme import LARGE, SMALL
from birdcall.ui.widgets import Ui

_VERDICTS = {"match": "match", "mockingbird": "Mockingbird", "swan": "Swan", "robin": "Robin"}


@dataclass(frozen=True)
class _Choice:
    bird: Card
    whose: str
    on_tap: Tap


class BirdPicker(Scene):
    """Any choice closes it first, so that the game is running again when it takes effect."""

    overlay = True

    def __init__(
        self,
        table: BirdyTable,
        title: str,
        question: str,
        choices: Sequence[_Choice],
        other: tuple[str, Tap] | None = None,
    ) -> None:
        super().__init__(table.ctx)
        self._faces = table.faces
        self.title = title
        self._question, self._choices, self._other = question, choices, other

    def compose(self, ui: Ui) -> None:
        across = 3 if ui.text_scale < 1.5 else 2
        height = 2 * ui.line(SMALL) + ui.px(30)
        rows = -(-len(self._choices) // across)
        fixed = ui.line(LARGE) + ui.line() + ui.control_height + ui.px(90)
        room = ui.dialog(ui.px(960 * ui.text_scale), fixed + rows * (height + ui.gap))
        heading, room = layout.cut_top(room, ui.line(LARGE))
        question, room = layout.cut_top(room, ui.line(), ui.gap)
        foot, room = layout.cut_bottom(room, ui.control_height, ui.gap)
        ui.text(heading, self.title, LARGE, bold=True)
        ui.text(question, self._question, soft=True)
        for (index, choice), cell in ui.paged(
            "birds", room, [*enumerate(self._choices)], height, across
        ):
            call, choose = printed(choice.bird).call, partial(self._choose, choice.on_tap)
            face = ui.tile(f"bird-{index}", cell, choose, f"{call}, {choice.whose}")
            picture, words = layout.cut_left(layout.inset(face, ui.px(6)), face.h * 0.85, ui.px(6))
            ui.picture(picture, self._faces.art(choice.bird))
            above, below = layout.rows(words, 2)
            ui.text(above, call, SMALL + 2, bold=True, align="left", lines=1, elide=True)
            ui.text(below, choice.whose, SMALL - 2, align="left", lines=1, elide=True)
        if self._other:
            cell, foot = layout.columns(foot, (1.6, 1), ui.gap)
            label, action = self._other
            ui.button(
                "other", cell, label, partial(self._choose, action), icon="undo", primary=True
            )
        ui.button(
            "close",
            foot if self._other else layout.fit(foot, 5),
            "Play on",
            self.close,
            primary=not self._other,
        )

    def _choose(self, action: Tap) -> None:
        self.close()
        action()


def that_was_wrong(table: BirdyTable) -> BirdPicker:
    legal, verdict = table.session.legal_actions(None), table.session.view(None).verdict
    choices = [
        _Choice(award.bird, _holders_on_show(table, award.bird), partial(table.correct, award))
        for award in legal
        if isinstance(award, Award)
    ]
    other = None
    if verdict and TakeBack() in legal:
        other = f"Take back the {_VERDICTS[verdict]}", partial(table.correct, TakeBack())
    question = "Was a match missed? Award it:" if choices else "There is no missed match to award."
    return BirdPicker(table, "That was wrong", question, choices, other)


def _holders_on_show(table: BirdyTable, bird: str) -> str:
    names = [table.name(seat) for seat in table.holders(bird)]
    return " & ".join(names) if len(names) == 2 else "Just called"


def offer_lesson(table: BirdyTable) -> None:
    """Birds that lately went unanswered come first."""
    ctx, session, players = table.ctx, table.session, table.setup.players
    choices = [
        _Choice(bird, table.name(seat), partial(ctx.go, routes.TeachCall(players[seat], bird)))
        for seat in session.judge.missed
        for bird in table.view.seats[seat].hand
        if bird and bird not in EGGSTRAS
    ]
    choices.sort(key=lambda choice: choice.bird not in table.view.unanswered)
    session.judge.forget_misses()
    ctx.scenes.push(BirdPicker(table, "Teach me yours", "Which call did I miss?", choices))
