"""What one seat, or the shared screen, may know. Times are in play time, like `now_ms`."""

from dataclasses import dataclass

from birdcall.games.birdy_call import alone, swan, turns
from birdcall.games.birdy_call.options import SWAN, Card, Chair
from birdcall.games.birdy_call.state import COUNTDOWN_MS, Mock, Opening, State, Swan, Theft
from birdcall.games.protocol import Seat


@dataclass(frozen=True)
class SeatView:
    chair: Chair
    hand: tuple[Card | None, ...]  # None is a card face down
    eggs: int
    laid: tuple[Card | None, ...]
    returning: bool  # a mismatched card is on its way back


@dataclass(frozen=True)
class OpenCall:
    bird: str
    since_ms: int
    until_ms: int
    hint_ms: int  # a screen names the bird from then on; sooner, it must be known by ear
    echoed: bool
    for_bots: bool  # a person called it, and it is plain that no other person can answer
    forward: tuple[Seat, ...]  # who has put a card forward
    own_card: Card | None  # the one that the viewer put forward
    aloud: bool  # a person's voice, not the speakers
    own: bool  # plainly the viewer's; among several people's voices, to know would give hands away


@dataclass(frozen=True)
class SwanView:
    owner: Seat
    count: int  # from ten down to zero
    elapsed_ms: int
    count_ms: int
    holding: tuple[Seat, ...]
    down: tuple[Seat, ...]
    noisy: bool
    loud: tuple[Seat, ...]  # by their own microphones
    nameable: tuple[Seat, ...]  # not empty while the table is asked to name someone


@dataclass(frozen=True)
class View:
    seat: Seat | None
    now_ms: int
    countdown_ms: int  # left before anyone may look; zero in play
    seats: tuple[SeatView, ...]
    supply: int
    deck: int
    eggstras: bool
    openings: tuple[OpenCall, ...]
    unanswered: tuple[str, ...]  # the birds that wait for an answer, or lately got none
    turn: Seat | None
    turn_until_ms: int
    mocks: tuple[Mock, ...]
    robins: tuple[Seat, ...]  # whose Robin lies face up
    thefts: tuple[Theft, ...]  # eggs on the move
    defenceless: bool
    swan: SwanView | None
    called: tuple[str, ...]  # the viewer's own calls through the speakers, the latest last
    called_ms: int
    verdict: str | None  # the kind that the host could take back
    breath_ms: int  # until a lone viewer may start another call by tap
    little_birds: bool


def view(state: State, seat: Seat | None) -> View:
    own = None if seat is None else state.players[seat]
    return View(
        seat=seat,
        now_ms=state.now_ms,
        countdown_ms=0 if state.started else max(COUNTDOWN_MS - state.clock_ms, 1),
        seats=tuple(_seat_view(state, other, seat) for other in state.options.seats),
        supply=max(state.supply, 0),
        deck=len(state.deck),
        eggstras=state.options.eggstras,
        openings=tuple(_open_call(state, opening, seat) for opening in state.openings),
        unanswered=state.unanswered,
        turn=turns.whose(state),
        turn_until_ms=state.turn_until_ms,
        mocks=state.mocks,
        robins=tuple(theft.thief for theft in state.thefts),
        thefts=tuple(theft for theft in state.thefts if theft.creeping),
        defenceless=state.is_defenceless(seat, state.now_ms),
        swan=_swan_view(state, state.swan) if state.swan else None,
        called=own.called if own else (),
        called_ms=own.called_ms if own else 0,
        verdict=state.verdict.kind if state.verdict else None,
        breath_ms=0 if seat is None else alone.breath_ms(state, seat),
        little_birds=state.options.little_birds,
    )


def _seat_view(state: State, seat: Seat, viewer: Seat | None) -> SeatView:
    chair, player = state.options.chairs[seat], state.players[seat]
    shown = state.started and (seat == viewer or chair.face_up)
    return SeatView(
        chair,
        hand=tuple(card if shown else None for card in player.hand),
        eggs=player.eggs,
        laid=tuple(None if card == SWAN else card for card in player.laid),
        returning=player.returning_ms is not None,
    )


def _open_call(state: State, opening: Opening, viewer: Seat | None) -> OpenCall:
    forward = {claim.seat: claim.card for claim in opening.claims if not claim.inferred}
    people = state.options.people

    def may_answer(seat: Seat) -> bool:
        if state.options.keeps_secrets:
            return len(people) > 1
        return seat != opening.caller and opening.bird in state.players[seat].hand

    return OpenCall(
        opening.bird,
        opening.since_ms,
        opening.until_ms,
        hint_ms=opening.since_ms + (turns.HINT_MS if state.options.take_turns else 0),
        echoed=opening.echoed,
        for_bots=opening.caller in people and not any(map(may_answer, people)),
        forward=tuple(forward),
        own_card=None if viewer is None else forward.get(viewer),
        aloud=not opening.by_speakers,
        own=viewer is not None
        and opening.caller == viewer
        and (opening.by_speakers or opening.named or people == [viewer]),
    )


def _swan_view(state: State, out: Swan) -> SwanView:
    naming_ms = out.naming_until_ms
    elapsed_ms = (
        state.clock_ms if naming_ms is None else naming_ms - swan.NAMING_MS
    ) - out.since_ms
    return SwanView(
        out.owner,
        count=max(swan.COUNTS - elapsed_ms // out.count_ms, 0),
        elapsed_ms=elapsed_ms,
        count_ms=out.count_ms,
        holding=out.holding,
        down=tuple(seat for seat, _ in out.down),
        noisy=out.noisy,
        loud=out.loud,
        nameable=swan.nameable(state, out),
    )
