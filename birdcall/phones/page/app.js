// What the page knows, what it does with each message, and which screen that calls for.

import { h, patch } from "./dom.js";
import { announce, buzz, moveCuesTo, toast } from "./cues.js";
import { Link, roomIsGone } from "./link.js";
import * as screens from "./screens.js";
import birdyCall from "./birdy-call.js";
import chirpUp from "./chirp-up.js";
import stormFlock from "./storm-flock.js";

const GAMES = { "birdy-call": birdyCall, "chirp-up": chirpUp, "storm-flock": stormFlock };
const LINES_KEPT = 50;
const secret = location.pathname.split("/").pop();
const [screen, sheet] = ["screen", "sheet"].map((id) => document.getElementById(id));

// Some browsers refuse storage. Then a seat survives a lost link, but not a reload.
const store = (() => {
  try {
    return localStorage ?? {};
  } catch {
    return {};
  }
})();
const tokenKey = `birdcall-seat-${secret}`;

/** Every screen is a function of this. */
const app = {
  picture: null, // all that the server has shown this seat
  faces: {}, // by game, then by card
  name: store["birdcall-name"] ?? "",
  joining: false,
  trouble: "", // why joining failed
  closed: null, // why there is no room
  connected: true,
  selected: null,
  sheet: null, // gives the open sheet's title and body, or nothing once it has no point
  news: [],
  chat: [],
  unread: 0,
  spent: new Set(), // tickets on their way, so that a double tap is one move

  set(changes) {
    Object.assign(app, changes);
    render();
  },
  join(name) {
    store["birdcall-name"] = name;
    app.set({ name, joining: true, trouble: "", closed: null });
    link.open();
  },
  moves(kind, card) {
    const fits = (move) => move.kind === kind && (!card || move.cards?.includes(card));
    return app.picture.moves.filter(fits);
  },
  /** Whether it was sent. */
  play(move, text) {
    if (app.spent.has(move.ticket)) return false;
    if (!link.send({ move: move.ticket, text })) {
      toast("Reconnecting…");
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
    if (status === "gone") return leave("gone");
    if (app.picture && app.connected !== (status === "up")) {
      announce(status === "up" ? "Connected again." : "Reconnecting.");
    }
    app.set({ connected: status === "up" });
  },
  onMessage(message) {
    if (!Object.keys(message).length) return;
    if (message.token) store[tokenKey] = message.token;
    if (message.closed) return leave(message.closed);
    if (message.refused) refuse(message.refused);
    if (message.chat) hearChat(message);
    if (message.news) {
      app.news = [...app.news, ...message.news].slice(-LINES_KEPT);
      announce(message.news.join(" "));
    }
    if (message.whole || message.parts) see(message.whole ?? { ...app.picture, ...message.parts });
    renderSoon();
  },
});

function see(picture) {
  const before = app.picture ?? {};
  const onOffer = new Set(picture.moves.map((move) => move.ticket));
  app.spent = new Set([...app.spent].filter((ticket) => onOffer.has(ticket)));
  Object.assign(app, { picture, joining: false, closed: null });
  if (picture.game !== before.game) Object.assign(app, { selected: null, sheet: null, news: [] });
  if (!picture.game) {
    if (picture.room.countdown && !before.room?.countdown) announce("Get ready.", true);
    return;
  }
  loadFaces(picture.game);
  if (picture.ending) {
    if (!before.ending) app.sheet = null;
    return;
  }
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
  // All of them, so that a drawn card shows at once and no request says which it was.
  for (const face of Object.values(app.faces[game])) new Image().src = `art/${face.art}.svg`;
  render();
}

function hearChat({ chat, replay }) {
  app.chat = [...(replay ? [] : app.chat), ...chat].slice(-LINES_KEPT);
  for (const { name, text } of replay ? [] : chat) {
    if (name === app.picture?.you) continue;
    announce(`${name} says: ${text}`);
    if (document.querySelector(".chat")) continue;
    app.unread += 1;
    app.news = [...app.news, `${name}: ${text}`].slice(-LINES_KEPT);
  }
}

function refuse(reason) {
  app.spent.clear();
  if (app.picture) return toast(reason);
  link.close();
  Object.assign(app, { joining: false, trouble: reason });
  announce(reason, true);
}

function leave(reason) {
  if (["busy", "nameless"].includes(reason)) return; // the link tries again
  // After "over" it keeps trying too: the host's next game opens at the same address.
  if (reason !== "over") link.close();
  if (!["elsewhere", "over"].includes(reason)) delete store[tokenKey];
  const closed = reason === "stranger" ? null : reason;
  app.spent.clear();
  app.set({ picture: null, joining: false, sheet: null, connected: true, closed });
}

function currentScreen() {
  const { picture } = app;
  if (!secret) return screens.front(app);
  if (app.closed) return screens.closed(app);
  if (!picture) return screens.join(app);
  if (!picture.game) return screens.lobby(app);
  if (!app.faces[picture.game]) return h("p.curtain", {}, "Dealing…");
  if (picture.ending) return screens.ending(app);
  return screens.table(app, GAMES[picture.game].board(app));
}

let sheetShown = false;
let frame = 0;

/** A phone that wakes to a backlog draws it once. */
function renderSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(render);
}

function render() {
  const [hadFocus, oldScreen] = [document.activeElement, screen.firstChild];
  patch(screen, [currentScreen()]);
  const content = app.picture && app.sheet?.();
  if (!content) app.sheet = null;
  patch(sheet.firstChild, content ? screens.sheet(app, content) : []);
  if (Boolean(content) !== sheetShown) {
    sheetShown = Boolean(content);
    moveCuesTo(content ? sheet : document.body);
    if (content) sheet.showModal();
    else sheet.close();
  }
  // Whoever was on something that has gone starts again from the heading, not from the top.
  if (!content && (!hadFocus.isConnected || screen.firstChild !== oldScreen)) {
    screen.querySelector("h1")?.focus({ preventScroll: true });
  }
}

sheet.addEventListener("cancel", () => app.set({ sheet: null }));
sheet.addEventListener("click", (event) => event.target === sheet && app.set({ sheet: null }));

if (secret && store[tokenKey]) app.join(app.name);
else if (secret) roomIsGone().then((gone) => gone && leave("gone"));
render();
