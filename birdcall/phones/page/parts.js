// Pieces that several screens use.

import { art, h, typed } from "./dom.js";

export const heading = (...words) => h("h1", { tabindex: -1 }, words);

/** With no `onclick` it is dimmed, but stays where a screen reader can find it. */
export function button(label, onclick, { primary, ...props } = {}) {
  const how = { type: "button", onclick, "aria-disabled": !onclick, ...props };
  return h("button.button", { ...how, class: { primary, ...props.class } }, label);
}

export const tap = (app, move) => move && (() => app.play(move));

export function moveButton(app, move, props) {
  return button(move.label, tap(app, move), { key: move.kind, ...props });
}

/** A player's bird, on their seat's colour. */
export const badge = (player, seat) => h(`span.badge.seat-${seat}`, {}, art(player.art));

export const countdown = (count) => h("p.countdown", { key: count }, count);

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Makes the move if there is only one, and otherwise asks which. */
export function choose(app, title, findMoves, picture = () => null) {
  if (findMoves().length === 1) return app.play(findMoves()[0]);
  const choice = (move) => button([picture(move), move.label], tap(app, move), { key: move.label });
  const sheet = () =>
    findMoves().length && { title, body: h("div.choices", {}, findMoves().map(choice)) };
  app.set({ sheet });
}

const STATUSES = {
  here: "",
  away: "Away",
  bot: "Bot",
  "stand-in": "A bot is standing in",
  screen: "On the big screen",
};

export function people(app) {
  const { room, you } = app.picture;
  const about = (kind, name) => app.moves(kind).find((move) => move.name === name);
  const small = (words, move) =>
    move && button(words, tap(app, move), { key: words, "aria-label": move.label });
  const rows = room.people.map((person, seat) => {
    const notes = [person.name === you && "You", person.name === room.host && "Host"];
    return h(
      "li",
      { key: person.name },
      badge(person, seat),
      h(
        "span.who",
        {},
        typed(person.name),
        h("small", {}, [...notes, STATUSES[person.status]].filter(Boolean).join(" · ")),
      ),
      small("Bot", about("stand-in", person.name)),
      small("Remove", about("remove", person.name)),
    );
  });
  return h("ul.people", { "aria-label": "Players" }, rows);
}

export function chat(app) {
  app.unread = 0;
  const onsubmit = (event) => {
    event.preventDefault();
    const [say, box] = [app.moves("say")[0], event.target.elements.line];
    if (box.value.trim() && app.play(say, box.value)) box.value = "";
  };
  const lines = app.chat.map(({ name, text }) =>
    h("p", { class: { own: name === app.picture.you } }, h("b", {}, typed(name)), " ", typed(text)),
  );
  return h(
    "section.chat",
    { "aria-label": "Chat" },
    h(
      "div.lines",
      { tabindex: lines.length ? 0 : null, style: `--lines: ${lines.length}` },
      h("div", {}, lines),
    ),
    h(
      "form",
      { onsubmit },
      h("input", {
        name: "line",
        "aria-label": "Message",
        placeholder: "Say something",
        maxlength: 200,
        autocomplete: "off",
        enterkeyhint: "send",
      }),
      h("button.button", {}, "Send"),
    ),
  );
}
