// Chirp Up: an Ecosystem to build, from a hand or from a solitaire layout.

import { announce, toast } from "./cues.js";
import { art, h, typed } from "./dom.js";
import { badge, button, choose, moveButton, plural, tap } from "./parts.js";

const NUMBERS = [0, 1, 2, 3, 4, 5];
const CARD_MOVES = ["place", "use", "discard", "keep"];

const faceOf = (app, card) => app.faces["chirp-up"][card];

function cardFace(app, card, props = {}, tag = "button") {
  const { name, label, habitat, number, art: picture } = faceOf(app, card);
  const kind = number < 0 ? "special" : number ? "bird" : "scene";
  return h(
    `${tag}.card.${habitat || "plain"}.${kind}`,
    { key: card, "aria-label": label, role: tag === "button" ? null : "img", ...props },
    h("span.window", {}, art(picture)),
    h("span.index", {}, number < 0 ? "★" : number, habitat && art(`chirp-up/${habitat}-mark`)),
    h("small", {}, name),
  );
}

/** `placings` light the spaces where a card may go. They repeat buttons that a screen reader has. */
function ecosystem(app, { rows, frozen, words }, placings = []) {
  const space = (habitat, number, side) => {
    const card = `${habitat}-${number}`;
    const move = placings.find((each) => each.cards[0] === card && each.side === side);
    return h("span.space", { class: { lit: move }, onclick: tap(app, move) }, number);
  };
  const row = ({ habitat, numbers = [], imperilled }, side) =>
    h(
      `div.row.${habitat}`,
      { key: habitat + (side ?? ""), class: { healthy: numbers.length === NUMBERS.length } },
      NUMBERS.map((number) =>
        numbers.includes(number)
          ? cardFace(app, `${habitat}-${number}`, {}, "span")
          : space(habitat, number, side),
      ),
      imperilled && art(`chirp-up/peril-${habitat}`, { class: { peril: true } }),
    );
  const fresh = (side) => {
    const { habitat } = placings.filter((move) => move.side === side).map((move) => faceOf(app, move.cards[0]))[0] ?? {};
    return habitat && !rows.some((each) => each.habitat === habitat) && row({ habitat }, side);
  };
  const all = [fresh("above"), ...rows.map((each) => row(each)), fresh(undefined), fresh("below")];
  const shown = all.filter(Boolean);
  return h(
    "div.ecosystem",
    { role: "img", "aria-label": `Ecosystem. ${words}`, style: `--rows: ${Math.max(3, shown.length)}` },
    shown.length ? shown : h("p.aside", {}, "Any Bird or Habitat starts an Ecosystem."),
    frozen > 0 && art("chirp-up/global-peril", { class: { peril: true } }),
  );
}

function pile(app, { card, count, label, onclick, lit }) {
  const props = { "aria-label": label, onclick, "aria-disabled": !onclick, class: { lit } };
  const top = card
    ? cardFace(app, card, props)
    : h("button.card.back", props, count > 0 && art("chirp-up/back"));
  return h("li.pile", {}, top, count > 0 && h("b", { "aria-hidden": true }, count));
}

/** Asks where a Special is aimed, with a row of victims for each Ecosystem. */
function aim(app, card, brought = false) {
  const uses = () => app.moves("use", card).filter((move) => move.brought === brought);
  const target = (whom, moves) => {
    if (!moves[0].victim) return button(typed(whom), tap(app, moves[0]), { "aria-label": moves[0].label });
    const victim = (move) => cardFace(app, move.victim, { onclick: tap(app, move), "aria-label": move.label });
    return [h("h3", {}, typed(whom)), h("div.victims", {}, moves.map(victim))];
  };
  const sheet = () => {
    const whoms = [...new Set(uses().map((move) => move.whom))];
    const targets = whoms.map((whom) => target(whom, uses().filter((move) => move.whom === whom)));
    const { name, text } = faceOf(app, card);
    return whoms.length && { title: name, body: [h("p", {}, text), h("div.choices", {}, targets)] };
  };
  app.set({ sheet });
}

// With hands

function table(app) {
  const { teams, team, hand, phase } = app.picture;
  if (phase === "bring") return bringing(app);
  const selected = hand.includes(app.selected?.card) ? app.selected : {};
  const cards = hand.map((card, at) => {
    const copy = at - hand.indexOf(card);
    const lit = selected.card === card && selected.copy === copy;
    const onclick = () => {
      app.set({ selected: lit ? null : { card, copy } });
      if (!lit) announce(aboutCard(app, card));
    };
    const fits = app.moves("place", card).length > 0;
    const label = faceOf(app, card).label + (fits ? ", fits" : "");
    const props = { onclick, "aria-pressed": lit, "aria-label": label, class: { lit, fits } };
    return h("li", { key: card }, cardFace(app, card, props));
  });
  return [
    h("div.across", {}, teamList(app), drawPiles(app)),
    ecosystem(app, teams[team], selected.card ? app.moves("place", selected.card) : []),
    h("ul.hand", { "aria-label": "Your hand", style: `--across: ${Math.max(4, Math.ceil(hand.length / 2))}` }, cards),
    h("p.about", { "aria-hidden": true }, selected.card && aboutCard(app, selected.card)),
    h("footer", {}, selected.card ? cardButtons(app, selected.card) : tableButtons(app)),
  ];
}

function aboutCard(app, card) {
  const { number, text } = faceOf(app, card);
  return (number >= 0 && app.picture.hindrances[card]) || text;
}

function teamList(app) {
  const { teams, players } = app.picture;
  const chips = teams.map(({ name, wins, rows, awaited }, at) => {
    const sheet = () => ({ title: typed(name), body: ecosystem(app, app.picture.teams[at]) });
    const pips = rows.map((row) =>
      h(`span.pips.${row.habitat}`, { class: { imperilled: row.imperilled } }, NUMBERS.map((n) => h("i", { class: { full: row.numbers.includes(n) } }))),
    );
    return h(
      "button.team",
      {
        onclick: () => app.set({ sheet }),
        "aria-label": `${name}, ${plural(wins, "round")} won. ${teams[at].words}`,
        class: { awaited },
      },
      h("span.named", {}, badge(players[at], at), typed(name), "★".repeat(wins)),
      h("span.rows", {}, pips),
    );
  });
  return h("section.teams", { "aria-label": "Ecosystems" }, chips);
}

function drawPiles(app) {
  const { draw, discard } = app.picture.piles;
  const [[drawing], [taking]] = [app.moves("draw"), app.moves("take")];
  const top = discard ? faceOf(app, discard).label : "empty";
  return h(
    "ul.piles",
    { "aria-label": "Piles" },
    pile(app, { count: draw, label: `Draw a card, ${draw} left`, onclick: tap(app, drawing), lit: drawing }),
    pile(app, { card: discard, label: `Take the discard: ${top}`, onclick: tap(app, taking), lit: taking }),
  );
}

function cardButtons(app, card) {
  const short = (words, move, primary) =>
    button(words, tap(app, move), { key: words, primary, "aria-label": move.label });
  const usable = app.moves("use", card).some((move) => !move.brought);
  return [
    app.moves("place", card).map((move) => short(`Place ${move.side ?? ""}`, move, true)),
    usable && button("Use", () => aim(app, card), { primary: true }),
    app.moves("keep", card).map((move) => short("Keep", move, true)),
    app.moves("discard", card).map((move) => short("Discard", move)),
  ];
}

function tableButtons(app) {
  const usable = (card) => app.moves("use", card).some((move) => move.brought);
  const special = (card) =>
    cardFace(app, card, {
      onclick: () => (usable(card) ? aim(app, card, true) : toast("That has no use just now.")),
      class: { fits: usable(card) },
    });
  const sheet = () => ({ title: "Your Special 6", body: h("div.specials", {}, app.picture.brought.map(special)) });
  const { length } = app.picture.brought;
  return [
    length > 0 && button(`Special 6 (${length})`, () => app.set({ sheet })),
    app.moves("undo").map((move) => moveButton(app, move)),
    app.moves("next-round").map((move) => moveButton(app, move, { primary: true })),
  ];
}

function bringing(app) {
  const offer = (kind, card) => {
    const [move] = app.moves(kind, card);
    return cardFace(app, card, { onclick: tap(app, move), ...(move && { "aria-label": move.label }) });
  };
  const choices = app.moves("bring").map((move) => {
    const [card] = move.cards;
    return h("li", { key: card }, offer("bring", card), h("span", {}, faceOf(app, card).text));
  });
  return [
    h("section.victims.brought", { "aria-label": "Your six" }, app.picture.brought.map((card) => offer("put-back", card))),
    h("ul.catalogue", { "aria-label": "Specials to choose from" }, choices),
  ];
}

// With layouts

function race(app) {
  const { layout } = app.picture;
  const playsOf = (card) => CARD_MOVES.flatMap((kind) => app.moves(kind, card));
  const play = (card) => () => choose(app, faceOf(app, card).name, () => playsOf(card));
  const exposed = layout.tops.map((card, at) => {
    const [lit, count] = [at === layout.due && playsOf(card).length > 0, layout.sizes[at]];
    const name = at < NUMBERS.length ? `Pile ${at + 1}` : "Waste";
    const label = `${name}: ${card ? faceOf(app, card).label : "empty"}${lit ? ", to play" : ""}`;
    return pile(app, { card, count, label, lit, onclick: lit ? play(card) : () => toast(app.picture.prompt) });
  });
  const [flip] = app.moves("draw");
  const stock = { count: layout.stock, label: `Flip three, ${layout.stock} left`, lit: flip };
  const offered = layout.offer.map((card) => {
    const lit = playsOf(card).length > 0;
    const label = faceOf(app, card).label + (lit ? ", to play" : "");
    return pile(app, { card, label, lit, onclick: lit ? play(card) : null });
  });
  const due = layout.tops[layout.due];
  return [
    racers(app),
    ecosystem(app, app.picture.ecosystem, app.moves("place")),
    offered.length
      ? h("ul.hand", { key: "offer", "aria-label": "The Love Bird’s cards", style: "--across: 3" }, offered)
      : h("ul.hand", { "aria-label": "Piles", style: "--across: 4" }, exposed, pile(app, { ...stock, onclick: tap(app, flip) })),
    h("p.about", {}, due && faceOf(app, due).alone),
    h("footer", {}, button("Undo", tap(app, app.moves("undo")[0]))),
  ];
}

function racers(app) {
  const { players, goal, seat } = app.picture;
  const lanes = app.picture.racers.map(({ cards, finished }, at) =>
    h(
      `li.seat-${at}`,
      { class: { finished, own: at === seat }, style: `--share: ${cards / goal}` },
      badge(players[at], at),
      typed(players[at].name),
      h("b", {}, `${cards}`, h("span.unseen", {}, ` of ${goal}${finished ? ", out of moves" : ""}`)),
    ),
  );
  return h("ul.racers", { "aria-label": "The race" }, lanes);
}

export default { board: (app) => (app.picture.layout ? race(app) : table(app)) };
