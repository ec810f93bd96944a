"""A family's own cards on a phone."""

from io import BytesIO

from PIL import Image

from birdcall.birds import BIRDS
from tests.phones.rig import Phone, gather_at

OWN = ("Granny", "Our dog", "Blue Jay", *(f"Cat {number}" for number in range(5)))
FETCHED = "performance.getEntriesByType('resource').map((each) => each.name)"
SHOWN = "[...document.querySelectorAll('.hand .window img')].map((each) => each.naturalWidth)"


def keep_a_photo(household, call):
    Image.new("RGB", (640, 480), "tomato").save(jpeg := BytesIO(), "JPEG")
    household.choose_picture(call, name := household.photos.keep(jpeg.getvalue()))
    return name


def test_a_photo_is_shown_only_at_the_table_and_only_during_its_game(app, living_room, page):
    granny, undealt = (keep_a_photo(app.ctx.household, call) for call in ("Granny", "Grandad"))
    birds = (*OWN, *list(BIRDS)[len(OWN) :])
    url = gather_at(app, "birdy-call", "little-birds", players=2, bots=1, seed=10, birds=birds)
    page.open(url).join("Ana")
    living_room.until(lambda: app.ctx.party.session)
    app.wait(4000, step_ms=1000)
    assert "Granny" in app.scene.view.seats[0].hand
    living_room.until(lambda: 640 in page.run(SHOWN))
    wanted = (f"{url}/photos/{granny}", "animals/dog.svg")  # whether or not they are in the hand
    living_room.until(lambda: all(each in " ".join(page.run(FETCHED)) for each in wanted))

    assert Phone.joining(living_room, url, "Stranger").picture["art"] == {}
    assert living_room.status(f"{url}/photos/{undealt}") == 404
    assert living_room.status(f"{url}x/photos/{granny}") == 404
    app.ctx.scenes.to_menu()
    assert living_room.status(f"{url}/photos/{granny}") == 404
