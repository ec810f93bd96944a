"""The options on the seats screen, and the way from there to a deal."""

from functools import partial

from birdcall.household.setup import Setup
from birdcall.screen import routes
from birdcall.screen.birdy_call.inputs import InputsScene
from birdcall.screen.birdy_call.roll_call import RollCallScene
from birdcall.screen.context import Context
from birdcall.screen.game import TableOption
from birdcall.session.birdy_call.chairs import is_solo
from birdcall.session.birdy_call.input_claims import claimants
from birdcall.session.birdy_call.roll_call import callers_at, unknown_at
from birdcall.session.birdy_call.session import with_deck


def _is_full(setup: Setup) -> bool:
    return setup.mode == "full"


TABLE_OPTIONS = (
    TableOption(
        "secret_hands", "Secret hands", "Echo the call, then put your card forward", applies=is_solo
    ),
    TableOption(
        "take_turns", "Take turns", "One caller at a time, for small children or a loud room"
    ),
    TableOption(
        "roll_call",
        "Roll call",
        "Learn each voice, so that only a bird’s holders can match it",
        {True: "On", False: "Off"},
        applies=lambda setup: bool(callers_at(setup)),
    ),
    TableOption(
        "wired",
        "A microphone each",
        "With a karaoke set or an audio interface",
        applies=lambda setup: len(claimants(setup)) > 1,
    ),
    TableOption("taps", "Calling by tap or key", "For every seat, as well as by voice"),
    TableOption(
        "hands_free",
        "Hands-free Eggstras",
        "They always play themselves, even for seats with a key",
        applies=_is_full,
    ),
    TableOption(
        "rumble", "Controller cues", "A rumble warns of the silent Swan and Robin", applies=_is_full
    ),
    TableOption(
        "corrections",
        "“That was wrong”",
        "The host may take back a verdict or award a missed match",
        {True: "On", False: "Off"},
    ),
)


def start(ctx: Context, setup: Setup) -> None:
    """A family's own deck must be read before its birds can be dealt."""
    if ctx.settings.deck is None or setup.options.birds:
        _call_the_roll(ctx, setup)
    else:
        ctx.background.run(ctx.load_deck, lambda deck: _call_the_roll(ctx, with_deck(setup, deck)))


def _call_the_roll(ctx: Context, setup: Setup) -> None:
    listening = [guest.key for guest in ctx.party.guests if guest.listens] if ctx.party else []
    if setup.options.wired and setup.options.inputs is None and len(claimants(setup)) > 1:
        ctx.scenes.push(InputsScene(ctx, setup, partial(_call_the_roll, ctx)))
    elif people := unknown_at(setup, ctx.household, listening):
        ctx.scenes.push(RollCallScene(ctx, setup, people, lambda s: ctx.go(routes.Deal(s))))
    else:
        ctx.go(routes.Deal(setup))
