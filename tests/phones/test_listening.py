"""The page's microphone, which Chromium feeds from a recording, and its screen kept awake."""

import time
from dataclasses import replace

import numpy as np
import pytest

from birdcall.birds import BIRDS
from birdcall.hearing import RATE_HZ
from birdcall.hearing.heard import Heard
from birdcall.sound.seat_microphones import SeatMicrophones
from tests.phones import browser, drivers, scenes
from tests.phones.rig import HOST, gather_at

pytestmark = pytest.mark.skipif(drivers.BROWSER != "chromium", reason="it needs Chromium's flags")

_RESAMPLE = """async (sampleRate, frequency) => {
    const context = new OfflineAudioContext(1, 0.5 * sampleRate, sampleRate);
    await context.audioWorklet.addModule("page/capture.js");
    const tone = new OscillatorNode(context, { frequency });
    const capture = new AudioWorkletNode(context, "capture");
    tone.connect(new GainNode(context, { gain: 0.5 })).connect(capture);
    capture.connect(context.destination);
    tone.start();
    context.startRendering();
    const samples = [];
    return new Promise((resolve) => {
      capture.port.onmessage = ({ data }) => samples.push(...data) >= 3200 && resolve(samples);
    });
}"""


def hide(page, hidden):
    page.run(f"""{{
        Object.defineProperty(document, "hidden", {{ value: {int(hidden)}, configurable: true }});
        document.dispatchEvent(new Event("visibilitychange"));
    }}""")


def keep_time_by_the_sound(app, monkeypatch):
    """And only as fast as it is listened to, so that a starved machine misses nothing."""
    feed = SeatMicrophones.feed

    def timely_feed(microphones, seat, samples, first_sample):
        app.now_s += len(samples) / RATE_HZ
        feed(microphones, seat, samples, first_sample)
        for _ in range(200):
            if app.now_s - microphones.heard_until_s > 0.5:
                time.sleep(0.01)

    monkeypatch.setattr(SeatMicrophones, "feed", timely_feed)


def test_a_guest_moves_to_the_secure_page_with_their_seat_and_wins_an_egg_by_voice_alone(
    app, living_room, page, monkeypatch
):
    url = gather_at(app, "birdy-call", "beginners", players=3, bots=0)
    ana = page.open(url.replace(HOST, drivers.INSECURE_HOST)).join("Ana")
    living_room.until(lambda: "Ana" in app.text)
    app.click("play")
    app.wait_until(lambda: app.scene.session.referee.state.started, step_ms=1000)
    hand = living_room.until(ana.hand)
    ana.tap("Microphone")
    assert ana.run("[isSecureContext, 'wakeLock' in navigator]") == [False, False]
    living_room.until(lambda: ana.run("probe.film.currentTime > 0"))
    assert ana.run("[probe.film.muted, probe.film.loop, probe.film.videoWidth]") == [0, 0, 64]
    ana.tap("Let this phone listen")
    assert ana.texts(".steps span") == ["Advanced", "Proceed to…", "Allow"]

    browser.block_sockets(monkeypatch)
    ana.tap("Go to the secure page")
    ana.see("Microphone: listening", "button")
    assert (ana.hand(), ana.run("location.protocol + location.hash")) == (hand, "https:")
    assert ana.run("probe.socket instanceof EventSource && probe.locks > 0")
    settings = ana.run("probe.track.getSettings()")
    assert not any(settings[n] for n in ("autoGainControl", "noiseSuppression", "echoCancellation"))
    level = "document.querySelector('.meter').style.getPropertyValue('--level') > 0.5"
    living_room.until(lambda: ana.run(level))

    referee = app.scene.session.referee
    hands = ((drivers.RECORDED_BIRD, "crow"), (drivers.RECORDED_BIRD, "cuckoo"), ("towhee",))
    players = zip(referee.state.players, hands, strict=True)
    referee.state = replace(referee.state, players=tuple(replace(p, hand=h) for p, h in players))
    keep_time_by_the_sound(app, monkeypatch)
    ana.see(BIRDS[drivers.RECORDED_BIRD].call, ".call.own")

    def echoed():
        app.scene.session.hear(Heard(drivers.RECORDED_BIRD, app.now_s - 0.1, app.now_s, 1), 1)
        return ana.shows("an egg each", "#news p")

    living_room.until(echoed)

    app.leave()
    living_room.until(lambda: ana.run("probe.track.readyState") == "ended")


def test_any_rate_becomes_16_khz_with_nothing_folded_down(host):
    for rate_hz, tone_hz, level in (
        *((8000, 1000, 0.5), (16_000, 3000, 0.5), (44_100, 6000, 0.5), (48_000, 1000, 0.5)),
        *((44_100, 9000, 0), (96_000, 15_000, 0)),
    ):
        samples = np.array(host.run(f"({_RESAMPLE})({rate_hz}, {tone_hz})")[1600:3200]) / 32768
        levels = abs(np.fft.rfft(samples)) / 800  # one for each 10 Hz
        expected = level * (np.arange(len(levels)) == tone_hz // 10)
        assert levels == pytest.approx(expected, abs=0.005), (rate_hz, tone_hz)


@pytest.mark.parametrize(("trouble", "skipped_ms"), [("loss", 300), ("stall", 0)])
def test_the_numbers_skip_sound_that_was_lost_and_not_sound_that_waited(host, trouble, skipped_ms):
    on_time_ms = 40 * np.arange(150)
    troubled_ms = on_time_ms + 300 if trouble == "loss" else on_time_ms.clip(4000)
    came_ms = np.where(on_time_ms < 2000, on_time_ms, troubled_ms)
    firsts = host.run(f"""import("./page/clock.js").then(({{ SampleClock }}) => {{
        const clock = new SampleClock();
        return {came_ms.tolist()}.map((nowMs) => clock.number(640, nowMs));
    }})""")
    assert firsts[-1] == 16 * (on_time_ms[-1] + skipped_ms)


def test_each_trouble_with_the_microphone_is_told_and_leaves_touching(host):
    table = scenes.pictured("birdy-call", scenes.birdy_call(taps=False))
    host.probe("hear", table)

    def listens():
        return [message["listen"] for message in host.noted("sent") if "listen" in message]

    def is_told(words):
        host.see(words, ".calls p")
        assert any(words in line and "Touch each card" in line for line in host.spoken())

    def recovers():
        host.see("Microphone: listening", "button")
        assert (listens()[-1], host.run("probe.track.readyState")) == (True, "live")

    host.run("void (probe.socket.send = (message) => probe.sent.push(probe.plain(message)))")
    for name in ("Microphone", "Let this phone listen", "Close"):
        host.tap(name)
    recovers()

    host.probe("hear", {"parts": {"microphone": "wanted"}})
    host.until(lambda: host.wait(500) or host.shows("muted", ".calls p"))
    is_told("seems to be muted")
    host.probe("hear", {"parts": {"microphone": "heard"}})
    recovers()

    host.run("probe.track.stop(), probe.track.onended()")  # a phone call takes it
    is_told("was interrupted")
    assert listens()[-1] is False
    host.tap("Rooster")
    assert host.moves_sent() == 1
    recovers()

    host.run("probe.refusing = true")
    hide(host, True)
    is_told("was interrupted")
    assert host.run("probe.track.readyState") == "ended"
    hide(host, False)
    is_told("may not use the microphone")


def test_a_touch_counts_once_as_the_finger_lands(host):
    host.probe("hear", scenes.pictured("birdy-call", scenes.birdy_call(taps=False)))
    x, y = host.place_of("Rooster")
    landing = f"new PointerEvent('pointerdown', {{ bubbles: true, clientX: {x}, clientY: {y} }})"
    host.run(f"probe.controls('^Rooster')[0].dispatchEvent({landing})")
    assert (host.moves_sent(), len(host.texts(".touched"))) == (1, 1)
    host.probe("hear", {"refused": "So the ticket may be used again."})
    host.wait(900)
    host.run("probe.controls('^Rooster')[0].dispatchEvent(new MouseEvent('click', { detail: 1 }))")
    assert host.moves_sent() == 1
