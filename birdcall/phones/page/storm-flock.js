// Storm Flock: the storm, its three ways to win, and five birds to meet it with.

import { art, h, typed } from "./dom.js";
import { badge, button, choose, moveButton, tap } from "./parts.js";

const faceOf = (app, card) => app.faces["storm-flock"][card];

function board(app) {
  const { hands, seat, helpful } = app.picture;
  const selected = hands[seat].includes(app.selected) ? app.selected : null;
  const cards = hands[seat].map((card) => {
    const [lit, fits] = [card === selected, helpful.includes(card)];
    const onclick = () => app.set({ selected: lit ? null : card });
    const label = faceOf(app, card).label + (fits ? ", helps" : "");
    const props = { onclick, "aria-pressed": lit, "aria-label": label, class: { lit, fits } };
    return h("li", { key: card }, emblem(app, card, "button", props));
  });
  return [
    storm(app),
    h("div.across", {}, flock(app), score(app)),
    h("ul.emblems", { "aria-label": "Your hand" }, cards),
    h("footer", {}, buttons(app, selected)),
  ];
}

function emblem(app, card, tag, props) {
  const { name, place, year, marks, art: picture } = faceOf(app, card);
  const mark = (name, words) => h("span", {}, art(`marks/${name}`), words);
  return h(
    `${tag}.emblem`,
    props,
    h("span.window", {}, art(picture)),
    h("span.title", {}, h("strong", {}, name), h("small", {}, place)),
    h(
      "span.marks",
      {},
      Object.entries(marks).map(([kind, word]) => mark(`${kind}-${word.toLowerCase()}`, word)),
      h("span", {}, year),
    ),
  );
}

function storm(app) {
  const { storm } = app.picture;
  if (!storm) {
    return h(
      "section.storm",
      {},
      art("storms/unknown"),
      h("h2", {}, "Twelve storms are coming"),
      h("p", {}, "Beat seven, together."),
    );
  }
  const ways = storm.ways.map(({ kind, words, open }) =>
    h(
      "li",
      { class: { open } },
      art(`marks/way-${kind}`),
      words,
      open && h("span.unseen", {}, ", counts now"),
    ),
  );
  const laid = storm.laid.map((card) => {
    const { art: picture, label } = faceOf(app, card);
    return art(picture, { key: card, alt: `Played: ${label}` });
  });
  return h(
    "section.storm",
    { key: storm.name },
    art(storm.art),
    h(
      "header",
      {},
      h("h2", {}, storm.name, " ", h("small", {}, storm.phase)),
      h("div.laid", {}, laid),
    ),
    h("ul", { "aria-label": "Ways to win" }, ways),
  );
}

function flock(app) {
  const { players, seat, turn } = app.picture;
  const chips = players.map((player, at) => {
    const sheet = () => ({ title: typed(player.name), body: handOf(app, at) });
    const label = `${player.name}${at === turn ? ", playing now" : ""}`;
    const props = { onclick: () => app.set({ sheet }), "aria-label": label };
    return h(
      "button.friend",
      { ...props, class: { awaited: at === turn, own: at === seat } },
      badge(player, at),
    );
  });
  return h("section.flock", { "aria-label": "Hands" }, chips);
}

function handOf(app, seat) {
  const hand = app.picture.hands[seat];
  if (!hand) return h("p", {}, "This hand is hidden.");
  const cards = hand.map((card) => h("li", {}, emblem(app, card, "div", {})));
  const own = seat === app.picture.seat;
  return [
    h("ul.emblems", {}, cards),
    own && app.moves("hide").map((move) => moveButton(app, move)),
  ];
}

function score(app) {
  const { score, storms } = app.picture;
  const lost = score.filter((pile) => pile === "lost").length;
  const label = `${score.length - lost} storms beaten, ${lost} lost, ${storms - score.length} to go`;
  const pips = Array.from({ length: storms }, (_, at) =>
    score[at] ? art(`marks/pile-${score[at]}`) : h("i"),
  );
  return h("div.score", { role: "img", "aria-label": label }, pips);
}

function buttons(app, selected) {
  const plays = () => app.moves("play", selected);
  const winning = app.moves("pass").length > 0 && plays().length > 0;
  const play = () => choose(app, "Which birds?", plays);
  const plain = (kind, primary) =>
    app.moves(kind).map((move) => moveButton(app, move, { primary }));
  const sheet = () => ({
    title: "Ask the table",
    body: [
      h(
        "ul.history",
        { "aria-label": "Answers" },
        app.picture.answers.map((line) => h("li", {}, line)),
      ),
      h(
        "div.choices",
        {},
        app.moves("ask").map((move) => button(move.label, tap(app, move), { key: move.label })),
      ),
    ],
  });
  return [
    app.moves("ask").length > 0 && button("Ask", () => app.set({ sheet }), { key: "ask" }),
    ["pass", "stop", "go-alone"].map((kind) => plain(kind, false)),
    ["stay", "reveal"].map((kind) => plain(kind, true)),
    winning
      ? button("Play the win", play, { key: "play", primary: true })
      : !app.moves("pass").length &&
        app.moves("play").length > 0 &&
        button(selected ? "Play it" : "Pick a bird", selected && play, {
          key: "play",
          primary: true,
        }),
  ];
}

export default { board };
