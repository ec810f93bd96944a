// What the page knows, what it does with each message, and which screen that calls for.

import { keepAwake } from "./awake.js";
import birdyCall from "./birdy-call.js";
import chirpUp from "./chirp-up.js";
import { announce, buzz, moveCuesTo, toast } from "./cues.js";
import { fetchArt, h, patch } from "./dom.js";
import { Link } from "./link.js";
import { showLevel, TROUBLES } from "./listening.js";
import { Microphone } from "./microphone.js";
import { News } from "./news.js";
import * as posters from "./posters.js";
import * as screens from "./screens.js";
import stormFlock from "./storm-flock.js";
import { rememberLayout } from "./taps.js";

const GAMES = { "birdy-call": birdyCall, "chirp-up": chirpUp, "storm-flock": stormFlock };
const CHAT_KEPT = 50;
const READING_MS = 3000; // a result cannot be wiped sooner
const MUTED_MS = 2000;
const secret = location.pathname.split("/").pop();
const served = document.documentElement.dataset;
const [screen, sheet, linkDown] = ["screen", "sheet", "link-down"].map((id) =>
  document.getElementById(id),
);

/** Some browsers refuse storage. Then a seat survives a lost link, but not a reload. */
function storage(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}
const [store, tabStore] = ["localStorage", "sessionStorage"].map(storage);
const [tokenKey, draftKey, listenKey] = ["seat", "draft", "listen"].map(
  (what) => `birdcall-${what}-${secret}`,
);

/** Every screen is a function of this. */
const app = {
  online: served.site === "online",
  picture: null, // all that the server has shown this seat
  faces: {}, // by game, then by card
  name: store["birdcall-name"] ?? "",
  joining: false,
  trouble: "", // why joining failed
  closed: served.status === "404" ? "gone" : null, // why there is no room
  connected: true,
  selected: null,
  sheet: null, // gives the open sheet's title and body, or nothing once it has no point
  reading: false, // the result has only just come
  news: new News(() => change()),
  chat: [],
  unread: 0,
  unheard: "", // a line of chat on its way, to give back if it is refused
  spent: new Set(), // tickets on their way
  muted: false, // sound is being sent, and the game hears none

  get game() {
    return GAMES[app.picture.game];
  },
  get listening() {
    return microphone.state === "on" && app.muted ? "muted" : microphone.state;
  },
  get draft() {
    return tabStore[draftKey] ?? "";
  },
  set draft(text) {
    tabStore[draftKey] = text;
  },
  /** For what the player asked for. All else goes through `change`. */
  set(changes) {
    Object.assign(app, changes);
    render();
  },
  join() {
    app.set({ joining: true, trouble: "", closed: null });
    link.open();
  },
  retry() {
    toast("Trying…");
    link.open();
  },
  /** The choice outlasts a reload, but not the tab. */
  listen(wanted) {
    tabStore[listenKey] = wanted ? "yes" : "";
    microphone.want(wanted);
  },
  /** The secure page has storage of its own. What follows a "#" is never sent to a server. */
  moveToSecurePage() {
    app.set({ sheet: null });
    location.assign(`https://${location.host}${location.pathname}#${store[tokenKey]}`);
  },
  moves(kind, card) {
    const fits = (move) => move.kind === kind && (!card || move.cards?.includes(card));
    return app.picture.moves.filter(fits);
  },
  /** Whether it was sent. */
  play(move, text) {
    if (app.spent.has(move.ticket)) return false;
    if (!app.connected || !link.send({ move: move.ticket, text })) {
      toast("That was not sent: reconnecting…");
      return false;
    }
    app.spent.add(move.ticket);
    if (text === undefined) app.set({ selected: null, sheet: null });
    return true;
  },
};

const link = new Link({
  greeting: () => (store[tokenKey] ? { resume: store[tokenKey] } : { join: app.name }),
  onStatus(status) {
    const connected = status === "up";
    if (status === "gone") return leave(status);
    // After "over" the silence is expected, and has been explained.
    if (!connected && status !== "down" && app.closed !== "over") {
      change({ closed: status, sheet: null });
    }
    if (connected === app.connected) return;
    if (app.picture) announce(connected ? "Connected again." : "Reconnecting.");
    change({ connected });
  },
  onMessage(message) {
    if (!Object.keys(message).length) return;
    if (message.token) store[tokenKey] = message.token;
    if (message.token && microphone.state === "on") link.send({ listen: true });
    if (message.closed) return leave(message.closed);
    if (message.refused) refuse(message.refused);
    if (message.chat) hearChat(message);
    const before = app.picture ?? {};
    if (message.whole || message.parts) see(message.whole ?? { ...before, ...message.parts });
    if (message.news) hearNews(message.news);
    if (app.picture?.game && app.picture !== before) cue(before);
    change();
  },
});

const microphone = new Microphone({
  onState(state, before) {
    if ([state, before].includes("on") && app.picture) link.send({ listen: state === "on" });
    // Each tap tries an interrupted microphone again, and is not to be scolded for it.
    if (state in TROUBLES && (state !== "interrupted" || before === "on")) toast(TROUBLES[state]);
    if (["refused", "missing"].includes(state)) tabStore[listenKey] = "";
    change();
  },
  onSound(samples, first) {
    showLevel(samples);
    const wanted = ["wanted", "heard"].includes(app.picture?.microphone);
    if (wanted && app.connected) link.sendSound(samples, first);
  },
});

let doubting = 0;

/** The game takes a moment to hear a microphone that has just opened. */
function noteHearing(state) {
  clearTimeout(doubting);
  app.muted = false;
  if (state !== "wanted") return;
  doubting = setTimeout(() => {
    announce(TROUBLES.muted);
    change({ muted: true });
  }, MUTED_MS);
}

function see(picture) {
  const before = app.picture ?? {};
  if (picture.microphone !== before.microphone) noteHearing(picture.microphone);
  const onOffer = new Set(picture.moves.map((move) => move.ticket));
  app.spent = new Set([...app.spent].filter((ticket) => onOffer.has(ticket)));
  Object.assign(app, { picture, joining: false, closed: null });
  if (picture.you !== before.you) store["birdcall-name"] = app.name = picture.you;
  if (picture.deal !== before.deal || (picture.room.countdown && !before.room?.countdown)) {
    Object.assign(app, { selected: null, sheet: null });
    app.news.clear();
  }
  if (picture.room.countdown && !before.room?.countdown) announce("Get ready.", true);
  if (picture.game) loadFaces(picture.game);
  if (picture.art !== before.art) fetchArt(Object.values(picture.art ?? {}));
  if (picture.ending && !before.ending) {
    Object.assign(app, { sheet: null, reading: true });
    setTimeout(() => change({ reading: false }), READING_MS);
  }
}

/** Says and buzzes what has changed at the table. */
function cue(before) {
  const { picture } = app;
  if (picture.ending) return;
  if (before.game && picture.paused !== before.paused) {
    announce(picture.paused ? "Paused." : "Play on.");
  }
  if (picture.awaited && !before.awaited) buzz("turn");
  const game = GAMES[picture.game];
  if (game.notice) game.notice(app, before);
  else if (picture.prompt !== before.prompt) announce(picture.prompt);
}

async function loadFaces(game) {
  if (game in app.faces) return;
  app.faces[game] = null;
  try {
    app.faces[game] = await (await fetch(`faces/${game}.json`)).json();
  } catch {
    delete app.faces[game];
    return setTimeout(loadFaces, 1000, game);
  }
  fetchArt(Object.values(app.faces[game]).map((face) => face.art));
  change();
}

function hearNews(lines) {
  for (const line of lines) app.news.add(line);
  announce(lines.map((line) => line.text).join(" "));
}

/** A line with no name is the room's own. */
function hearChat({ chat, replay }) {
  app.chat = [...(replay ? [] : app.chat), ...chat].slice(-CHAT_KEPT);
  for (const { name, text } of replay ? [] : chat) {
    if (!name) {
      if (document.querySelector(".ticker") && !app.sheet) hearNews([{ text, urgent: true }]);
      else toast(text);
    } else if (name === app.picture?.you) {
      app.unheard = "";
    } else {
      announce(`${name} says: ${text}`);
      if (document.querySelector(".chat")) continue;
      app.unread += 1;
      app.news.add({ text: `${name}: ${text}`, chat: true });
    }
  }
}

function refuse(reason) {
  app.spent.clear();
  Object.assign(app, { draft: app.draft || app.unheard, unheard: "" });
  if (app.picture) return toast(reason);
  link.close();
  Object.assign(app, { joining: false, closed: null, trouble: reason });
  announce(reason, true);
}

function leave(reason) {
  if (["busy", "nameless"].includes(reason)) return; // the link tries again
  // After "over" it keeps trying too: the host's next game opens at the same address.
  if (reason !== "over") link.close();
  if (!["elsewhere", "over"].includes(reason)) delete store[tokenKey];
  const [closed, trouble] =
    reason === "stranger" ? [null, "You no longer have a seat here. Join again."] : [reason, ""];
  app.spent.clear();
  change({ picture: null, joining: false, sheet: null, connected: true, closed, trouble });
}

function currentScreen() {
  const { picture } = app;
  if (app.closed) return posters.closed(app);
  if (!secret) return posters.front(app);
  if (!picture) return posters.join(app);
  if (picture.room.countdown) return posters.getReady(picture.room.countdown);
  if (!picture.game) return screens.lobby(app);
  if (!app.faces[picture.game]) return h("p.curtain", {}, "Dealing…");
  if (picture.ending) return screens.ending(app);
  return screens.table(app, GAMES[picture.game].board(app));
}

let sheetShown = null;
let frame = 0;

/** For what the player did not ask for. A phone that wakes to a backlog draws it once. */
function change(changes) {
  Object.assign(app, changes);
  const picture = app.closed ? null : app.picture;
  microphone.need(Boolean(picture?.microphone));
  keepAwake(Boolean(picture?.game && !picture.ending) || microphone.state === "on");
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    rememberLayout();
    render();
  });
}

function render() {
  const [hadFocus, oldScreen] = [document.activeElement, screen.firstChild];
  patch(screen, [currentScreen()]);
  linkDown.hidden = app.connected || !app.picture || Boolean(app.closed);
  const content = app.sheet?.();
  if (!content) app.sheet = null;
  patch(sheet.firstChild, content ? screens.sheet(app, content) : []);
  if (Boolean(content) !== Boolean(sheetShown)) {
    moveCuesTo(content ? sheet : document.body);
    if (content) sheet.showModal();
    else sheet.close();
  }
  if (app.sheet !== sheetShown) sheet.scrollTo(0, 0);
  sheetShown = app.sheet;
  if (screen.firstChild !== oldScreen) scrollTo(0, 0);
  if (!hadFocus.isConnected || (!content && screen.firstChild !== oldScreen)) refocus(hadFocus);
}

/** Someone who was typing types on. Anyone else starts again from the heading, not from the top. */
function refocus(lost) {
  const within = sheetShown ? sheet : screen;
  const box = lost.name === "line" && within.querySelector("input[name=line]");
  (box || within.querySelector("h1, h2"))?.focus({ preventScroll: true });
  if (box) box.setSelectionRange(lost.selectionStart, lost.selectionEnd);
}

sheet.addEventListener("cancel", () => app.set({ sheet: null }));
sheet.addEventListener("click", (event) => event.target === sheet && app.set({ sheet: null }));

const carried = location.hash.slice(1);
if (/^[\w-]{32}$/.test(carried)) {
  [store[tokenKey], tabStore[listenKey]] = [carried, "yes"];
  history.replaceState(null, "", location.pathname);
}
microphone.want(Boolean(tabStore[listenKey]));
if (app.closed) delete store[tokenKey];
if (store[tokenKey]) app.join();
render();
