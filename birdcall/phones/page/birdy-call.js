// Birdy Call: a hand to call from, and to answer with.

import { announce, buzz, toast } from "./cues.js";
import { art, h, typed } from "./dom.js";
import { TROUBLES } from "./listening.js";
import { badge, breakable, button, choose, countdown, moveButton, plural, tap } from "./parts.js";

// A family's own deck has birds that only their id names.
const MYSTERY = "cards/mystery-bird";
const faceOf = ({ faces, picture }, card) =>
  faces["birdy-call"]?.[card] ?? { name: "", text: card, art: picture.art?.[card] ?? MYSTERY };

/** A call breaks between its words, not at their hyphens. */
const lettered = (text) =>
  h(
    "span",
    {},
    text.split(" ").map((word) => [h("span.word", {}, word), " "]),
  );

const SQUAWK_REST_MS = 1500;
const TOUCH_MS = 1200;

let places = [];
let touched = null;
let untouching = 0;
let squawkedMs = -Infinity;

/** A drawn card takes the place of the one that left, so nothing moves under a finger. */
function keepPlaces(hand) {
  const left = [...hand];
  const stays = (card) => left.includes(card) && left.splice(left.indexOf(card), 1);
  places = places.map((card) => (stays(card) ? card : undefined));
  places = places.map((card) => (card === undefined ? left.shift() : card)).concat(left);
  return places;
}

const inWords = ({ name, text }) => (name ? `${name}: ${text}` : text);

/** The Swan and the Robin come in silence, so they are felt. */
function notice(app, before) {
  const { swan, robbed, calls, hand } = app.picture;
  if (swan?.binds && !before.swan?.binds) {
    app.sheet = null;
    buzz("swan");
    announce(`Mute Swan! Hush${swan.holding ? ", and lay your hand down" : ""}.`, true);
  }
  if (robbed && !before.robbed) {
    app.sheet = null;
    squawkedMs = -Infinity;
    buzz("robin");
    announce("A Robin has your egg! Squawk!", true);
  }
  if (app.picture.deal !== before.deal) places = [];
  if (app.picture.countdown && !before.countdown) announce("Get ready.");
  const drawn = hand.filter((card) => card && !before.hand?.includes(card));
  if (drawn.length) announce(`You have ${drawn.map((c) => inWords(faceOf(app, c))).join(". ")}.`);
  for (const { bird } of calls) {
    const fresh = bird && !before.calls?.some((call) => call.bird === bird);
    if (fresh) announce(`Called: ${faceOf(app, bird).text}.`);
  }
}

function board(app) {
  const { eggstras, swan, robbed, taps, open } = app.picture;
  if (app.picture.countdown) places = [];
  const hand = keepPlaces(app.picture.hand);
  const mostRows = taps && !open ? 2 : 3; // a Call button under each card takes a row’s worth of room
  const across = hand.length <= 4 ? 2 : hand.length <= 3 * mostRows ? 3 : 4;
  const [[layDown], [squawk]] = [app.moves("lay-down"), app.moves("squawk")];
  const imitations = app.moves("call").filter(({ cards }) => !hand.includes(cards[0]));
  return {
    middle: [nests(app), h("section.calls", { "aria-label": "Being called" }, stage(app))],
    own: h(
      "ul.hand",
      { "aria-label": "Your hand", style: `--across: ${across}` },
      hand.map((card) => cardIn(app, card && swan?.down ? null : card)),
    ),
    buttons: eggstras && [
      imitations.map((move) => moveButton(app, move, { primary: true })),
      button("Lay hand down", tap(app, layDown), { primary: swan?.holding }),
      button("Squawk!", squawk && (() => squawkOnce(app, squawk)), { primary: robbed }),
    ],
  };
}

/** The first squawk saves the egg, which would make the rest of a flurry false alarms. */
function squawkOnce(app, squawk) {
  const now = performance.now();
  if (now - squawkedMs >= SQUAWK_REST_MS && app.play(squawk)) squawkedMs = now;
}

function nests(app) {
  const { players, eggs, seat, supply } = app.picture;
  const nest = (picture, name, count, own) =>
    h(
      "li",
      { class: { own } },
      picture,
      h("span.unseen", {}, typed(name), `: ${plural(count, "egg")}`),
      h("b", { key: count, "aria-hidden": true }, count),
    );
  return h(
    "ul.nests",
    { "aria-label": "Eggs" },
    players.map((player, at) => nest(badge(player, at), player.name, eggs[at], at === seat)),
    nest(art("cards/egg"), "The supply", supply),
  );
}

function stage(app) {
  const { swan, robbed, calls } = app.picture;
  const banner = (kind, picture, words, count) =>
    h(`div.call.${kind}`, {}, art(picture), h("span", {}, words), h("b", {}, count));
  if (app.picture.countdown) return countdown(app.picture.countdown);
  if (swan) return banner("swan", "cards/mute-swan", "Mute Swan", swan.count);
  if (robbed) return banner("robin", "cards/robin", "A Robin has your egg!");
  const calm = app.picture.open ? "The big screen reads out your cards." : "Listen for your birds…";
  if (!calls.length) return h("p.aside", {}, TROUBLES[app.listening] ?? calm);
  return calls.slice(-3).map(({ id, bird, seconds, own }) => {
    const face = bird ? faceOf(app, bird) : { art: MYSTERY, text: "Whose call was that?" };
    const timer = h("i", { style: `--left: ${Math.min(1, (seconds - 1) / 3)}` });
    return h("div.call", { key: id, class: { own } }, art(face.art), lettered(face.text), timer);
  });
}

/** The game says nothing of a touch until it has heard the call. */
function showTouch(app, card) {
  touched = card;
  clearTimeout(untouching);
  untouching = setTimeout(() => {
    touched = null;
    app.set();
  }, TOUCH_MS);
  app.set();
}

function whyNot(app, eggstra) {
  const { calls, swan, open, prompt } = app.picture;
  if (eggstra && !swan) return "That must wait.";
  if (swan || open || calls.some(({ own, forward }) => own || forward)) return prompt;
  return calls.length ? "Just a moment." : "There is no call to answer.";
}

function cardIn(app, card) {
  if (card === undefined) return h("li.gap", { "aria-hidden": true });
  if (!card) return h("li.face-down", {}, art("cards/card-back", { alt: "Face down" }));
  const { taps, open, wordless, calls, players } = app.picture;
  const [face, eggstra] = [faceOf(app, card), card.startsWith("eggstra/")];
  const forward = calls.some((call) => call.forward === card);
  const plays = () => app.moves("play", card);
  const [[touch], [call]] = [app.moves("touch", card), app.moves("call", card)];
  const onclick = () => {
    if (touch) return app.play(touch) && showTouch(app, card);
    if (open && call) return app.play(call); // an open hand puts no card forward
    if (!plays().length) return toast(whyNot(app, eggstra));
    choose(app, face.name, plays, ({ victim }) => badge(players[victim], victim));
  };
  const worded = !wordless || face.art === MYSTERY;
  return h(
    "li",
    { key: card },
    h(
      "button.card",
      {
        onclick,
        "aria-label": `${inWords(face)}${forward ? ", put forward" : ""}`,
        class: { eggstra, lit: forward, instant: touch, touched: card === touched },
      },
      worded && h("small", {}, breakable(face.name)),
      h("span.window", {}, art(face.art)),
      worded && h("strong", {}, lettered(face.text)),
    ),
    taps &&
      !(open || eggstra) &&
      button("Call", tap(app, call), { "aria-label": `Call ${face.name || face.text}` }),
  );
}

export default { board, notice };
