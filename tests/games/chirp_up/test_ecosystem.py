from collections import Counter

from birdcall.games.chirp_up.cards import DECK, FACES, ROW_CARDS, Kind
from birdcall.games.chirp_up.ecosystem import Ecosystem, Side
from tests.games.chirp_up.rig import ecosystem


def robbed(home, card):
    return home.struck_by("kleptoparasite", card)


def test_the_deck_has_three_of_each_bird_and_habitat_and_eighteen_specials():
    assert Counter(FACES[card].kind for card in DECK) == {
        Kind.HABITAT: 9,
        Kind.BIRD: 45,
        Kind.PERIL: 3,
        Kind.REMEDY: 5,
        Kind.GLOBAL_PERIL: 1,
        Kind.KLEPTOPARASITE: 3,
        Kind.LOVE_BIRD: 4,
        Kind.MIGRATION: 2,
    }


def test_each_of_three_habitats_has_five_species_each_with_its_own_fact():
    assert list(ROW_CARDS) == ["aquatic", "shrubbery", "forest"]
    birds = [FACES[card] for cards in ROW_CARDS.values() for card in cards[1:]]
    assert len({bird.name for bird in birds}) == len({bird.text for bird in birds}) == 15


def test_any_bird_or_habitat_starts_an_ecosystem_but_no_special():
    assert set(Ecosystem().places) == {card for cards in ROW_CARDS.values() for card in cards}
    assert "Special" in Ecosystem().refusal("remedy")


def test_a_card_must_touch_its_neighbour_in_the_row_or_its_number_in_the_next_row():
    assert ecosystem("forest 2").places == {
        "forest-1": (Side.IN_ROW,),
        "forest-3": (Side.IN_ROW,),
        "aquatic-2": (Side.ABOVE, Side.BELOW),
        "shrubbery-2": (Side.ABOVE, Side.BELOW),
    }
    assert "must touch a card: Forest 3 or 5" in ecosystem("forest 2").refusal("forest-4")


def test_five_and_zero_are_neighbours():
    assert {"forest-5", "forest-1"} <= set(ecosystem("forest 0").places)
    assert "forest-0" in ecosystem("forest 5").places


def test_vertical_contact_is_enough_but_diagonal_is_not():
    home = ecosystem("forest 1 2 3 4", "aquatic 1")
    assert "aquatic-4" in home.places
    assert "aquatic-5" not in home.places


def test_the_top_and_bottom_of_three_rows_do_not_touch():
    assert "shrubbery-3" not in ecosystem("forest 1 2 3", "aquatic 1", "shrubbery 1").places


def test_a_new_row_starts_only_on_the_side_where_it_touches():
    home = ecosystem("forest 1 2", "aquatic 0 1")
    assert home.places["shrubbery-2"] == (Side.ABOVE,)
    assert "just above or below" in home.refusal("shrubbery-2", Side.BELOW)
    above = home.with_card("shrubbery-2", Side.ABOVE)
    assert above == ecosystem("shrubbery 2", "forest 1 2", "aquatic 0 1")


def test_a_habitat_has_one_row_and_a_space_one_card():
    home = ecosystem("forest 1", "aquatic 1 2")
    assert "one row" in home.refusal("forest-2", Side.BELOW)
    assert "one card to a space" in home.refusal("forest-1")


def test_stranded_cards_stay_and_still_anchor():
    home = robbed(ecosystem("forest 1 2 3"), "forest-2")
    assert home == ecosystem("forest 1 3")
    assert {"forest-0", "forest-4"} <= set(home.places)


def test_an_emptied_outer_row_disappears_unless_imperilled():
    assert robbed(ecosystem("forest 1", "aquatic 1"), "forest-1") == ecosystem("aquatic 1")
    held = robbed(ecosystem("forest 1 !", "aquatic 1"), "forest-1")
    assert held == ecosystem("forest !", "aquatic 1")
    assert held.struck_by("remedy", "peril-forest") == ecosystem("aquatic 1")


def test_an_emptied_middle_row_keeps_its_place_until_it_is_outermost():
    home = robbed(ecosystem("forest 1", "aquatic 1", "shrubbery 1"), "aquatic-1")
    assert home == ecosystem("forest 1", "aquatic", "shrubbery 1")
    assert home.places["aquatic-1"] == (Side.IN_ROW,)
    assert robbed(home, "forest-1") == ecosystem("shrubbery 1")


def test_an_emptied_ecosystem_starts_again_even_beside_a_peril():
    assert robbed(ecosystem("forest 1"), "forest-1") == Ecosystem()
    home = ecosystem("forest !")
    assert "aquatic-4" in home.places
    assert "Remedy" in home.refusal("forest-1")
