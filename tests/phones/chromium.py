"""Chromium as a phone. It is worked as a screen reader works it: by roles and names."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.phones.rig import PATIENCE_S

_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)  # the lightest that is here
SMALL, LARGE = (360, 640), (430, 932)

_FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)
_WATCH = """
    Object.assign(window, { heard: 0, buzzes: [] });
    navigator.vibrate = (rhythm) => buzzes.push(rhythm);
    // A starved server is not a lost link, so the page's patience runs out only when a test says.
    const setTimer = setTimeout;
    window.setTimeout = (callback, ms, ...rest) =>
      ms > 10_000 ? void (window.losePatience = callback) : setTimer(callback, ms, ...rest);
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        Object.assign(window, { heard: 0, socket: this });
        this.addEventListener("message", () => (heard += 1));
      }
    };
"""
_MESSAGES_SHOWN = """async () => {
    const count = heard;
    await new Promise(requestAnimationFrame);
    return document.querySelector(".curtain") ? -1 : count;
}"""
_FAULTS = """() => {
    const root = document.querySelector("dialog[open]") ?? document.querySelector("main");
    const { scrollWidth, scrollHeight } = document.documentElement;
    const faults = scrollWidth > innerWidth ? ["wider than the window"] : [];
    if (root.querySelector(".table") && scrollHeight > innerHeight) faults.push("it scrolls");
    for (const control of root.querySelectorAll("button, input")) {
      const name = control.ariaLabel || control.labels[0]?.textContent || control.textContent;
      if (!name) faults.push(`${control.outerHTML} has no name`);
      if (Math.min(control.offsetWidth, control.offsetHeight) < 40) faults.push(`${name} is small`);
    }
    for (const image of root.querySelectorAll("img")) {
      if (image.complete && !image.naturalWidth) faults.push(`${image.src} is missing`);
    }
    for (const picture of root.querySelectorAll(".hand .window")) {
      if (picture.offsetHeight < 24) faults.push(`${picture.parentNode.ariaLabel} is squashed`);
    }
    return faults;
}"""


@contextmanager
def launch():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


class Page:
    def __init__(self, browser, url, size=SMALL):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(1000 * PATIENCE_S)
        self.received, self.errors = [], []
        self.page = self.context.new_page()
        self.page.add_init_script(_WATCH)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on(
            "websocket", lambda s: s.on("framereceived", lambda f: self.received.append(f))
        )
        self.page.goto(url)

    def join(self, name):
        self.name = name
        self.page.get_by_label("Your name").fill(name)
        self.tap("Join")
        return self

    def button(self, name):
        """The first whose name starts with these words, or matches this pattern."""
        pattern = re.compile(f"^{re.escape(name)}") if isinstance(name, str) else name
        within = self.page.locator("dialog[open], main:not(:has(~ dialog[open]))")
        return within.get_by_role("button", name=pattern, disabled=False).first

    def tap(self, name):
        self.button(name).tap(force=True)

    def messages_shown(self):
        return self.page.evaluate(_MESSAGES_SHOWN)

    def shows(self, text):
        return text in self.page.locator("main").text_content()

    def hand(self):
        """What a screen reader would say of it, in any order: a reload closes up the gaps."""
        cards = self.page.get_by_role("list", name=re.compile("Your hand|Piles")).last
        return sorted(cards.aria_snapshot().splitlines())

    def spoken(self):
        return self.page.locator("#news p, #alert p").all_text_contents()

    def faults(self):
        return self.errors + self.page.evaluate(_FAULTS)
