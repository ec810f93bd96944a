// Describes elements, and patches the page to match. Elements are kept rather than rebuilt, so a
// finger or a screen reader does not lose its place. A string only ever becomes a text node.

/**
 * An element is kept for as long as its `key` is the same, so a control's key is its meaning.
 * `h("button.card", { key, onclick, class: { lit }, "aria-label": "…" }, child, …)`
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { class: switches = {}, ...rest } = props ?? {};
  classes.push(...Object.keys(switches).filter((name) => switches[name]));
  return { tag, props: { ...rest, class: classes.join(" ") || null }, children };
}

/** A drawing has a name, and a family's photo a whole address. */
const sourceOf = (name) => (name.endsWith(".jpg") ? name : `art/${name}.svg`);

export const art = (name, props) => h("img", { src: sourceOf(name), alt: "", ...props });

/** All of a deck's, so that a drawn card shows at once and no request says which it was. */
export function fetchArt(names) {
  for (const name of names) new Image().src = sourceOf(name);
}

/** Typed text, whose direction must not spill into the words around it. */
export const typed = (text) => h("bdi", {}, text);

export function patch(parent, children) {
  const spare = new Map();
  for (const node of [...parent.childNodes]) {
    if (node.key) spare.set(node.key, node);
    else node.remove();
  }
  const counts = {};
  const wanted = children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => {
      const kind = `${child.tag ?? "text"}:${child.props?.key ?? child.props?.class?.split(" ")[0]}`;
      const key = `${kind}:${(counts[kind] = (counts[kind] ?? 0) + 1)}`;
      const node = spare.get(key) ?? (child.tag ? document.createElement(child.tag) : new Text());
      spare.delete(key);
      node.key = key;
      if (child.tag) update(node, child);
      else if (node.data !== String(child)) node.data = child;
      return node;
    });
  for (const node of spare.values()) node.remove();
  wanted.forEach((node, index) => {
    const there = parent.childNodes[index];
    if (there !== node) parent.insertBefore(node, there ?? null);
  });
}

function update(element, { props, children }) {
  const before = element.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "value") {
      if (element.value !== value) element.value = value; // which would disturb the caret
      continue;
    }
    if (name === "key" || value === before[name]) continue;
    if (name.startsWith("on")) element[name] = value ?? null;
    else if (name === "style") element.style.cssText = value ?? "";
    else if (value == null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  element.props = props;
  patch(element, children);
}
