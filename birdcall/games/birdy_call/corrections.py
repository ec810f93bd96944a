"""The host's "That was wrong": take back the last verdict, or award a missed match."""

from birdcall.games.birdy_call.draft import Draft, without
from birdcall.games.birdy_call.events import Matched, TakenBack
from birdcall.games.birdy_call.state import State, Verdict


def awardable(state: State) -> list[str]:
    """Pairs that the room knows of: both cards face up, or the bird lately called."""
    chairs = state.options.chairs
    called = {state.missed, *(opening.bird for opening in state.openings)}
    return [
        bird
        for bird in state.options.birds
        if len(holders := state.holders(bird)) == 2
        and not state.is_mocked(bird)
        and (bird in called or all(chairs[seat].face_up for seat in holders))
    ]


def award(draft: Draft, bird: str) -> None:
    draft.pay_match(Matched(bird, draft.state.holders(bird)))


def take_back(draft: Draft, verdict: Verdict) -> None:
    """A pair that a refill completed stands: nobody misheard that."""
    draft.update(verdict=None)
    draft.tell(TakenBack(verdict.kind))
    if verdict.kind in ("mockingbird", "robin"):
        (payer, owed), (payee, _) = verdict.egg_changes
        if owed:
            draft.pass_egg(payer, payee)
        return
    for seat, eggs in verdict.egg_changes:
        draft.add_eggs(seat, min(eggs, max(draft.state.supply, 0)))
    if verdict.bird:
        _unmatch(draft, verdict, verdict.bird)


def _unmatch(draft: Draft, verdict: Verdict, bird: str) -> None:
    for seat, card in reversed(verdict.drawn):
        if card in (hand := draft.state.players[seat].hand):
            draft.update_player(seat, hand=without(hand, card))
            draft.update(deck=(card, *draft.state.deck))
    for seat, _ in verdict.egg_changes:
        player = draft.state.players[seat]
        draft.update_player(seat, hand=(*player.hand, bird), laid=without(player.laid, bird))
    draft.update(matches=draft.state.matches - 1, openings=())
