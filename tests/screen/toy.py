"""The smallest whole game, for testing the shared screens without the real games' rules."""

from functools import partial

from birdcall.errors import BirdcallError
from birdcall.household.players import Player
from birdcall.household.setup import Setup, plain_setup
from birdcall.phones.presenters import Presenter
from birdcall.phones.presenters.catalog import PRESENTERS
from birdcall.screen import routes
from birdcall.screen.birdy_call.faces import CardFace
from birdcall.screen.catalog import GAME_SCREENS
from birdcall.screen.game import GameScreens, Mode, RulesPage, TableOption
from birdcall.screen.starting import start_game
from birdcall.screen.table import Table
from birdcall.session.awards import Award
from birdcall.session.catalog import SESSIONS
from birdcall.session.listening import ListeningSession
from birdcall.session.scores import Score
from birdcall.ui import layout
from birdcall.ui.cards import Printable
from birdcall.ui.coach import Tip
from tests.games.high_card import CARDS, HighCard


class Toy(HighCard):
    title = "High Card"
    modes = ("plain", "party")

    def options(self, players, mode, bots):
        if players < 2 or (mode == "plain" and players > 2):
            raise BirdcallError("Not for that many.")


def face(card):
    return CardFace(card, picture="birds/mallard")


class ToySession(ListeningSession):
    game = Toy()
    awards = (Award("Quickest hand", lambda event: [(0, 1)], lambda cards: f"{cards:.0f} cards"),)

    def __init__(self, *args):
        super().__init__(*args)
        self.heard = []

    @staticmethod
    def options_for(setup):
        return None

    @staticmethod
    def scores_in(view):
        return [Score(3, "3 cards")] * 2

    def listen(self, ears, load_deck):
        if self.setup.options.hush_meter:
            super().listen(ears, load_deck)

    def _judge(self, heard, source):
        self.heard.append(heard.call)


class ToyTable(Table):
    briefed = False

    def compose_table(self, ui, area, bar):
        seat = self.revealed or 0
        view, legal = self.session.view(seat), self.session.legal_actions(seat)
        ui.news(bar, f"{len(view.played)} played")
        cells = layout.pack(layout.inset(area, ui.px(20)), len(view.hand), gap=ui.px(20))
        for card, cell in zip(view.hand, cells, strict=True):
            play = partial(self.act, seat, card) if legal else None
            ui.card(cell, face(card), name=f"card-{card}", on_tap=play, label=card)

    def update_table(self):
        if self.setup.options.take_turns and not self.session.outcome:
            self.hand_over(len(self.session.view(None).played) % 2)

    def tip(self):
        if self.briefed:
            return Tip("Tap any card.")
        return Tip("The highest card wins.", on_next=lambda: setattr(self, "briefed", True))


def open_guide(ctx):
    bot = plain_setup(Toy.id, "plain", 2, 1).players[1]
    setup = Setup(Toy.id, "plain", (Player("You"), bot), guided=True)
    start_game(ctx, setup, seed=1)


SCREENS = GameScreens(
    game=ToySession.game,
    blurb="Take turns to play a card. The highest wins.",
    modes=(Mode("plain", "Plain", "For two"), Mode("party", "Party", "For up to six")),
    rules=(
        RulesPage(
            "The deal", "Each player gets three cards.", lambda ui, at: ui.bird(at, "mallard")
        ),
        RulesPage("Winning", "The highest card wins, whenever it was played. " * 9),
    ),
    table=ToyTable,
    guided=open_guide,
    printables=lambda: [Printable(card, face(card), copies=2) for card in CARDS[:5]],
    table_options=(
        TableOption("take_turns", "Take turns", "Pass the screen between turns"),
        TableOption("hush_meter", "Listen"),
        TableOption("hands", "Hands", "Who may look", {"open": "Open", "silent": "Silent"}),
    ),
    helps=("gentle_judging", "longer_timers", "calls_by_tap", "exempt_from_silent"),
)

SESSIONS[Toy.id], GAME_SCREENS[Toy.id], PRESENTERS[Toy.id] = ToySession, SCREENS, Presenter


def seats(app):
    app.ctx.go(routes.Seats(Toy.id))
    app.step()
    return app.scene


def deal(app, bots=1, listening=False, **options):
    setup = plain_setup(Toy.id, "plain", 2, bots).choosing(hush_meter=listening, **options)
    table = start_game(app.ctx, setup, seed=1)
    app.step()
    return table


def cards(app):
    return [name for name in app.targets if name.startswith("card-")]


def play_out(app, tap):
    while isinstance(app.scene, ToyTable):
        tap(cards(app)[0]) if cards(app) else app.step(500)
