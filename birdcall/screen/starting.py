"""Putting a game on the table: a new one, or a saved one."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from birdcall.errors import BirdcallError
from birdcall.games.protocol import Level
from birdcall.referee import AnyReferee, Referee, Snapshot
from birdcall.screen.context import Context
from birdcall.storage.players import Player, Setup
from birdcall.storage.saves import SaveSlot

if TYPE_CHECKING:
    from birdcall.screen.table import AnyTable

BADGE_BIRDS = (
    *("Mallard", "Barred Owl", "Black-capped Chickadee", "Rooster", "Blue Jay", "Wild Turkey"),
    *("Northern Cardinal", "Common Cuckoo", "Eastern Towhee", "Mountain Bluebird"),
    *("Baltimore Oriole", "American Robin"),
)
_BOT_NAMES = ("Pip", "Hoot", "Wren", "Rusty", "Twig", "Puff", "Dot")


def newcomer(seated: Sequence[Player], level: Level | None = None) -> Player:
    """A bot, or a person with no name yet, unlike anyone already at the table."""
    numbered = (f"Player {number}" for number in range(1, len(seated) + 2))
    names, birds = {player.name for player in seated}, {player.bird for player in seated}
    name = next(name for name in (*(_BOT_NAMES if level else ()), *numbered) if name not in names)
    return Player(name, next((b for b in BADGE_BIRDS if b not in birds), BADGE_BIRDS[0]), level)


def plain_setup(
    game: str, mode: str, players: int, bots: int, level: Level = Level.MEDIUM
) -> Setup:
    """People in the first seats, and bots in the rest."""
    seated: list[Player] = []
    for seat in range(players):
        seated.append(newcomer(seated, level if seat >= players - bots else None))
    return Setup(game, mode, tuple(seated))


def begin_game(ctx: Context, setup: Setup) -> None:
    """What Play and Rematch do: the game may first choose its deal."""
    ctx.kit(setup.game).start(ctx, setup, lambda seed: start_game(ctx, setup, seed))


def start_game(ctx: Context, setup: Setup, seed: int | None = None) -> "AnyTable":
    kit = ctx.kit(setup.game)
    seed = secrets.randbits(48) if seed is None else seed
    referee = Referee.deal(kit.game, kit.options(setup), seed, setup.bots, ctx.clock_s)
    table = kit.table(ctx, setup, referee)
    ctx.open_over_menu(table)
    return table


def resume_game(ctx: Context, path: Path) -> None:
    slot = SaveSlot(ctx.store, path)
    try:
        if not (slot.claim() and (saved := slot.read())):
            raise BirdcallError("That game is no longer here, or is open in another window.")
        kit = ctx.kit(saved.setup.game)
        referee: AnyReferee = Referee(Snapshot.from_plain(saved.snapshot, kit.game), ctx.clock_s)
    except BirdcallError as error:
        if error.__cause__:  # it did not parse, which a save from a newer release is never asked to
            with suppress(OSError):
                ctx.store.set_aside(path)
        else:
            ctx.toast(str(error))
        slot.release()
        ctx.scene.on_show()  # the list of saved games may have changed
        return
    table = kit.table(ctx, saved.setup, referee)
    table.record.resume(slot, saved)
    ctx.open_over_menu(table)
    table.pause()
    if any(player.on_phone for player in saved.setup.players):
        ctx.toast("Tap Phones to bring the guests back.")
